// What a quick look tells of a Terraform file.

export const TERRAFORM_CODE = /\.tf(\.json)?$/i;
export const TERRAFORM_VARIABLES = /\.tfvars(\.json)?$/i;
export const TERRAFORM_INPUTS = /^[ \t]*(locals|variable)\b|"(locals|variable)"\s*:/m;
export const LOCAL_MODULE = /\bsource(?:\s*=|"\s*:)\s*"(\.\.?(?:\/[^"\n]*)?)"/g;
export const REFACTORING = /^[ \t]*(moved|removed)\s*\{|"(moved|removed)"\s*:/m;
export const SCHEMA_TYPES = [
  'confluent_schema',
  'aws_glue_schema',
  'aws_schemas_schema',
  'google_pubsub_schema',
] as const;
/** Also where a Pub/Sub topic is given one. */
export const SCHEMA_RESOURCE = new RegExp(
  `\\bresource\\s+"?(${SCHEMA_TYPES.join('|')})\\b|"(${SCHEMA_TYPES.join('|')})"\\s*:\\s*[{[]|\\bschema_settings\\b`,
);
