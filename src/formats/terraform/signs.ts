// What a quick look tells of a Terraform file.

export const TERRAFORM_INPUTS = /^[ \t]*(locals|variable)\b/m;
export const LOCAL_MODULE = /\bsource\s*=\s*"(\.\.?(?:\/[^"\n]*)?)"/g;
export const REFACTORING = /^[ \t]*(moved|removed)\s*\{/m;
