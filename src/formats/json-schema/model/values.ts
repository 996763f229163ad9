import { compareText } from '../../../support/collections.js';
import { Decimal, type Numeric } from './decimal.js';

/** Stands for a value that exists but is too large to write out. */
export const UNBUILT = Symbol('unbuilt');

export type Value = null | boolean | Numeric | string | symbol | readonly Value[] | Members;
export interface Members {
  readonly [name: string]: Value;
}

/** In the order in which they make a good example. */
export const JSON_TYPES = ['string', 'number', 'boolean', 'object', 'array', 'null'] as const;
export type JsonType = (typeof JSON_TYPES)[number];

export function typeOf(value: Value): JsonType {
  if (value === null) return 'null';
  if (value instanceof Decimal) return 'number';
  return Array.isArray(value) ? 'array' : (typeof value as JsonType);
}

export function isComposite(value: Value): value is readonly Value[] | Members {
  return typeof value === 'object' && value !== null && !(value instanceof Decimal);
}

/** As JSON, alike for equal values. */
export function textOf(value: Value): string {
  if (!isComposite(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(textOf).join(',')}]`;
  const members = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${textOf(member)}`).join(',')}}`;
}

/** Whether it is plain JSON of about `most` characters or fewer. Parts can be shared, so it counts as it goes. */
export function isShowable(value: Value, most: number): boolean {
  let left = most;
  const fits = (part: Value): boolean => {
    left -= typeof part === 'string' ? part.length + 2 : 2;
    if (left < 0 || part === UNBUILT || part instanceof Decimal) return false;
    return !isComposite(part) || Object.values(part).every(fits);
  };
  return fits(value);
}
