import type { Rules } from './rule.js';

export const adviceRules = {} satisfies Rules;
