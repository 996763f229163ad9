# Every version reads every other, and each new event has a record with an owner.
extends: stable
compatibility:
  schema: full-transitive
records:
  required: true
