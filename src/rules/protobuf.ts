import type { Rules } from './rule.js';

export const protobufRules = {} satisfies Rules;
