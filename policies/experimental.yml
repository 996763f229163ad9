# For contracts that nobody relies on yet: schema changes are reported and pass.
extends: relaxed
compatibility:
  schema: none
deprecation:
  required: false
