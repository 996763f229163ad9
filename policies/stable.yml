# The defaults: old events must always replay, and what can hurt needs a review.
enforce: true
compatibility:
  schema: backward-transitive
  semanticReviewRequired: true
  kafkaContractReviewRequired: true
  jsonSchema: declared
  protobuf: binary
records:
  required: false
deprecation:
  required: true
  minimumNoticeDays: 90
dualPublish:
  maximumDays: 366
override:
  label: contract-override
  approvalLabel: contract-approved
  approvers: []
  allowSelfApproval: admins
reminders:
  daysBefore: [60, 30, 7]
repositories: []
ignore: []
rules: {}
contracts: []
topicFiles: []
