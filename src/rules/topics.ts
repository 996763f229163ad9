import type { Rules } from './rule.js';

export const topicRules = {} satisfies Rules;
