# Breaks still block; dangerous changes only warn.
extends: stable
compatibility:
  semanticReviewRequired: false
  kafkaContractReviewRequired: false
