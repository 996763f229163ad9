import { printable } from './plain.js';

/** JSON that is also safe to print in a terminal or a workflow log. Parsed, it gives the same value. */
export function renderJson(value: unknown): string {
  return printable(JSON.stringify(value, null, 2)).replace(/#(?=\p{Cf}*#)/gu, '\\u0023');
}
