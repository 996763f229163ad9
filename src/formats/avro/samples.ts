// Small valid values, in Avro's JSON encoding. Undefined where a type has none.

import type { Budget } from './budget.js';
import type { Step } from './difference.js';
import { logicalSample } from './logical.js';
import {
  type Branch,
  branchesOf,
  isCollection,
  type Named,
  type RecordField,
  type RecordType,
  type Type,
} from './model.js';
import { wrapped } from './values.js';

const MOST_VARIANTS = 500;
const PLAIN: Partial<Record<Branch['kind'], unknown>> = {
  null: null,
  boolean: true,
  int: 1,
  long: 1,
  float: 1.5,
  double: 1.5,
  bytes: 'a',
  string: 'a',
};

export class Sampler {
  private readonly inside = new Set<RecordType>();
  private readonly filled = new Set<RecordType>();

  constructor(private readonly budget: Budget) {}

  /** The least value; or the fullest, which fills each record once. */
  of(type: Type, full = false): unknown {
    this.budget.spend(type.kind === 'fixed' ? type.size : branchesOf(type).length);
    if (type.kind === 'union') {
      const rank = ({ kind }: Branch): number => (kind === 'null' ? (full ? 2 : -1) : Number(kind === 'record'));
      for (const branch of type.branches.toSorted((a, b) => rank(a) - rank(b))) {
        const value = this.of(branch, full);
        if (value !== undefined) return wrapped(branch, value);
      }
      return undefined;
    }
    if (isCollection(type)) {
      const item = full ? this.of(type.element, full) : undefined;
      if (item !== undefined) return holding(type, item);
      return type.kind === 'array' ? [] : {};
    }
    if (type.kind === 'record') {
      const isFirst = full && !this.filled.has(type) && Boolean(this.filled.add(type));
      return this.inside.has(type) ? undefined : this.record(type, isFirst);
    }
    if (type.kind === 'enum') return type.symbols.values().next().value;
    if (type.kind === 'reference') return undefined;
    return logicalSample(type) ?? (type.kind === 'fixed' ? 'a'.repeat(type.size) : PLAIN[type.kind]);
  }

  /** The least value that holds `leaf` at the end of the steps. */
  along(steps: readonly Step[], leaf: unknown): unknown {
    return steps.reduceRight((value, step) => {
      if (value === undefined) return undefined;
      if ('union' in step) return wrapped(step.branch, value);
      return 'list' in step ? holding(step.list, value) : this.record(step.record, false, { field: step.field, value });
    }, leaf);
  }

  private record(type: RecordType, full: boolean, given?: { field: RecordField; value: unknown }): unknown {
    if (!given) this.inside.add(type);
    const entries = type.fields.map((field) => [
      field.name,
      field === given?.field ? given.value : this.of(field.type, full),
    ]);
    this.inside.delete(type);
    return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
  }
}

function holding({ kind }: Type, item: unknown): unknown {
  return kind === 'array' ? [item] : { key: item };
}

/** The least, the fullest, and one for each enum symbol and union branch. */
export function sampleMakers(root: Type, budget: Budget): (() => unknown)[] {
  const makers = [() => new Sampler(budget).of(root), () => new Sampler(budget).of(root, true)];
  const places: { type: Type; steps: Step[] }[] = [{ type: root, steps: [] }];
  const seen = new Set<Named>();
  for (const { type, steps } of places) {
    if (makers.length > MOST_VARIANTS) break;
    if (isCollection(type)) places.push({ type: type.element, steps: [...steps, { list: type }] });
    for (const branch of type.kind === 'union' ? type.branches : []) {
      const inside = [...steps, { union: type, branch } as Step];
      places.push({ type: branch, steps: inside });
      makers.push(() => new Sampler(budget).along(inside, new Sampler(budget).of(branch)));
    }
    if ((type.kind !== 'record' && type.kind !== 'enum') || seen.has(type)) continue;
    seen.add(type);
    if (type.kind === 'enum')
      for (const symbol of type.symbols) makers.push(() => new Sampler(budget).along(steps, symbol));
    else for (const field of type.fields) places.push({ type: field.type, steps: [...steps, { record: type, field }] });
  }
  return makers.slice(0, MOST_VARIANTS);
}
