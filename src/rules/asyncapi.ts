import type { Rules } from './rule.js';

export const asyncApiRules = {} satisfies Rules;
