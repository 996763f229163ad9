import experimental from '../../policies/experimental.yml';
import relaxed from '../../policies/relaxed.yml';
import stable from '../../policies/stable.yml';
import strict from '../../policies/strict.yml';
import { isObject } from '../support/collections.js';
import type { Policy } from './policy.js';

export type Layer = Record<string, unknown> & {
  extends?: string | { repository: string; path?: string; ref?: string };
  locked?: boolean;
};

export const presets = new Map(Object.entries({ stable, relaxed, strict, experimental }) as [string, Layer][]);

export const defaultPolicy = stable as Policy;

const ADDING = ['ignore', 'contracts', 'topicFiles', 'repositories'];

/** Maps merge key by key. The lists in `ADDING` add to what they extend; any other list replaces it. */
export function layered<Value extends object>(under: Value, over: object): Value {
  const merged = { ...under } as Record<string, unknown>;
  for (const [key, value] of Object.entries(over)) {
    const old = merged[key];
    if (isObject(old) && isObject(value)) merged[key] = layered(old, value);
    else if (Array.isArray(old) && ADDING.includes(key)) merged[key] = [...old, ...value];
    else merged[key] = value;
  }
  return merged as Value;
}
