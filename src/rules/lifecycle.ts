import type { Rules } from './rule.js';

export const lifecycleRules = {} satisfies Rules;
