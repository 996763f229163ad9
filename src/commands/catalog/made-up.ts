// A valid message that shows much of an event, and is still short enough to read.
import type { Part, Structure } from '../../formats/structure.js';
import { isObject } from '../../support/collections.js';
import { plausibleValues } from './plausible.js';

/** How deep optional fields go, and how many values that may take. The first that fits counts. */
const ATTEMPTS = [
  { depth: 5, most: 60 },
  { depth: 3, most: 80 },
  { depth: 2, most: 100 },
  { depth: 1, most: 400 },
  { depth: 0, most: 2000 },
];
const DEEPEST = 40;
const ALTERNATIVES_TRIED = 4;

const sizeOf = ({ structure }: Part): number => structure.parts?.().length ?? 0;
const isUnset = (value: unknown): boolean => value === 0 || /unspecified|unknown/i.test(String(value));

class TooLong extends Error {}

/** Undefined where none was found. */
export function madeUp(root: Structure): unknown {
  for (const { depth, most } of ATTEMPTS) {
    try {
      return new Maker(depth, most).valueOf(root, '', 0);
    } catch (error) {
      if (!(error instanceof TooLong)) throw error;
    }
  }
  return undefined;
}

class Maker {
  private readonly inside = new Set<unknown>();

  constructor(
    private readonly fullDepth: number,
    private left: number,
  ) {}

  /** `depth` counts the fields on the way to it. */
  valueOf(structure: Structure, name: string, depth: number): unknown {
    if (this.left-- === 0) throw new TooLong();
    const { identity = structure, accepts, parts } = structure;
    if (structure.isUnresolved && !parts) return undefined;
    if (parts && (this.inside.has(identity) || this.inside.size > DEEPEST)) return undefined;
    if (parts) this.inside.add(identity);
    try {
      for (const value of this.candidates(structure, name, depth))
        if (value !== undefined && (accepts?.(value) ?? true)) return value;
      return structure.solve?.();
    } finally {
      if (parts) this.inside.delete(identity);
    }
  }

  /** The best first. */
  private *candidates(structure: Structure, name: string, depth: number): Generator<unknown> {
    const { kind, values, examples = [] } = structure;
    yield* values ? examples.toSorted((a, b) => Number(isUnset(a)) - Number(isUnset(b))) : examples;
    const parts = structure.parts?.() ?? [];
    const ofRole = (...roles: Part['role'][]): Part[] => parts.filter(({ role }) => roles.includes(role));
    const [members, items] = [ofRole('field', 'oneof'), ofRole('item')];
    const objects = this.objects(members, ofRole('entry'), name, depth);
    const hasMembers = members.length > 0 || kind === 'object' || kind === 'map';
    // An alternative with more parts shows more.
    const alternatives = ofRole('alternative').sort((a, b) => sizeOf(b) - sizeOf(a));
    const common = hasMembers ? objects.next().value : undefined;
    for (const each of alternatives.slice(0, ALTERNATIVES_TRIED)) {
      const own = this.valueOf(each.structure, name, depth);
      if (common && isObject(own)) yield* [{ ...common, ...own }, withOnly(common, members, own)];
      yield own;
    }
    if (hasMembers) {
      yield common;
      for (const each of common ? ofRole('condition') : [])
        yield { ...common, ...(this.valueOf(each.structure, name, depth) as object) };
      yield* objects;
      // The solver knows which fields go together, and writes values that say nothing.
      const solved = common && structure.solve?.();
      if (isObject(solved))
        yield Object.fromEntries(
          Object.entries(solved).map(([key, value]) => [
            key,
            common && Object.hasOwn(common, key) ? common[key] : value,
          ]),
        );
    } else if (kind === 'list' || items.length > 0) {
      const isFilled = depth <= this.fullDepth || structure.accepts?.([]) === false;
      const list = isFilled ? items.map((item) => this.valueOf(item.structure, name, depth)) : [];
      if (!list.includes(undefined)) yield* [list, [...list, ...list]];
      yield [];
    } else if (!values && alternatives.length === 0) yield* plausibleValues(structure, name);
  }

  /** With its optional fields, and then without. */
  private *objects(
    members: readonly Part[],
    entries: readonly Part[],
    name: string,
    depth: number,
  ): Generator<Record<string, unknown> | undefined, undefined> {
    const isFull = depth < this.fullDepth;
    const filled: [string, unknown][] = [];
    for (const member of members) {
      const [part = member] = member.role === 'oneof' ? (member.structure.parts?.() ?? []) : [];
      const isRequired = part.presence === 'required';
      if (!isRequired && !isFull) continue;
      const found = this.valueOf(part.structure, part.name, depth + 1);
      const value = found === undefined && isRequired && part.structure.isNullable ? null : found;
      if (value !== undefined) filled.push([part.name, value]);
      else if (isRequired) return;
    }
    const [entry] = members.length === 0 && depth <= this.fullDepth ? entries : [];
    const held = entry && this.valueOf(entry.structure, name, depth);
    if (held !== undefined) filled.push([entry?.key ?? 'key', held]);
    const full = Object.fromEntries(filled);
    yield full;
    yield withOnly(full, members, {});
  }
}

/** The required members of `all`, and `own`. */
function withOnly(all: Record<string, unknown>, members: readonly Part[], own: object): Record<string, unknown> {
  const required = members.filter(({ presence }) => presence === 'required');
  return { ...Object.fromEntries(required.map(({ name }) => [name, all[name]])), ...own };
}
