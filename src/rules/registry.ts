import type { Rules } from './rule.js';

export const registryRules = {} satisfies Rules;
