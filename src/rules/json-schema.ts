import type { Rules } from './rule.js';

export const jsonSchemaRules = {} satisfies Rules;
