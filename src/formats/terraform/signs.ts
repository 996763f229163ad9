// What a quick look tells of a Terraform file.

export const TERRAFORM_CODE = /\.tf(\.json)?$/i;
export const TERRAFORM_VARIABLES = /\.tfvars(\.json)?$/i;
export const TERRAFORM_INPUTS = /^[ \t]*(locals|variable)\b|"(locals|variable)"\s*:/m;
export const LOCAL_MODULE = /\bsource(?:\s*=|"\s*:)\s*"(\.\.?(?:\/[^"\n]*)?)"/g;
export const REFACTORING = /^[ \t]*(moved|removed)\s*\{|"(moved|removed)"\s*:/m;
