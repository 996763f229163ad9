import type { Rules } from './rule.js';

export const avroRules = {} satisfies Rules;
