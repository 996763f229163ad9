import { valueAt } from '../formats/documents/document.js';
import { isObject } from '../support/collections.js';

/** One edit to a message. Paths are dotted, and a list on the way stands for each of its items. */
export type Step =
  | { move: { from: string; to: string } }
  | { copy: { from: string; to: string } }
  | { drop: string | { field: string } }
  | { map: { field: string; values: Readonly<Record<string, unknown>> } }
  | { set: { field: string; value: unknown; synthetic?: boolean } };

type Holder = Record<string, unknown>;

/** The message after the steps, as a copy. It takes and gives plain values, with Avro's unions unwrapped. */
export function upcast(message: unknown, steps: readonly Step[]): unknown {
  const result = copyOf(message);
  for (const step of steps) apply(result, step);
  return result;
}

/** The path that a step takes its value from, and the path that it changes. */
export function pathsOf(step: Step): { source?: string; target: string } {
  if ('move' in step) return { source: step.move.from, target: step.move.to };
  if ('copy' in step) return { source: step.copy.from, target: step.copy.to };
  if ('map' in step) return { source: step.map.field, target: step.map.field };
  if ('set' in step) return { target: step.set.field };
  if (!('drop' in step)) throw new TypeError('A step is one of `move`, `copy`, `drop`, `map` and `set`.');
  const field = typeof step.drop === 'string' ? step.drop : step.drop.field;
  return { source: field, target: field };
}

function apply(message: unknown, step: Step): void {
  const { source, target } = pathsOf(step);
  const to = target.split('.');
  const key = to.at(-1) as string;
  if ('move' in step || 'copy' in step) {
    transfer(message, (source as string).split('.'), to, 'move' in step);
    return;
  }
  for (const holder of holdersAt(message, to.slice(0, -1), 'set' in step)) {
    const value = valueAt(holder, [key]);
    if ('set' in step) put(holder, key, value ?? copyOf(step.set.value));
    else if ('drop' in step) delete holder[key];
    else if (value !== undefined) put(holder, key, mapped(value, step.map.values));
  }
}

/** Works below what the two paths share, so that `items.sku` to `items.code` stays within each item. */
function transfer(message: unknown, from: string[], to: string[], removes: boolean): void {
  let shared = 0;
  while (shared < Math.min(from.length, to.length) - 1 && from[shared] === to[shared]) shared++;
  const [oldKey, newKey] = [from.at(-1) as string, to.at(-1) as string];
  for (const root of holdersAt(message, from.slice(0, shared), false)) {
    const holder = valueAt(root, from.slice(shared, -1));
    const value = valueAt(holder, [oldKey]);
    if (value === undefined || !isObject(holder)) continue;
    if (removes) delete holder[oldKey];
    for (const target of holdersAt(root, to.slice(shared, -1), true, true)) put(target, newKey, copyOf(value));
  }
}

/** The objects at a path. A null on the way says that there is no such object, unless a value must land there. */
function holdersAt(value: unknown, path: readonly string[], creates: boolean, replacesNull = false): Holder[] {
  if (Array.isArray(value)) return value.flatMap((item) => holdersAt(item, path, creates, replacesNull));
  if (!isObject(value)) return [];
  const [key, ...rest] = path;
  if (key === undefined) return [value];
  const next = valueAt(value, [key]);
  if (creates && (next === undefined || (replacesNull && next === null))) put(value, key, {});
  return holdersAt(valueAt(value, [key]), rest, creates, replacesNull);
}

function mapped(value: unknown, values: Readonly<Holder>): unknown {
  if (Array.isArray(value)) return value.map((item) => mapped(item, values));
  return !isObject(value) && Object.hasOwn(values, String(value)) ? copyOf(values[String(value)]) : value;
}

/** Assignment would take `__proto__` for the prototype. */
function put(holder: Holder, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Bytes and dates are values that no step looks into, so they are kept as they are. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isObject(value) || ArrayBuffer.isView(value) || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}
