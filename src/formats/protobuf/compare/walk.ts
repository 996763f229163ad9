// From one contract, collects the differences of all that it reaches, each by its shortest path.
import { cached } from '../../../support/collections.js';
import { DIRECTIONS, type Direction, fails } from '../../../support/vocabulary.js';
import { code, count } from '../../../support/words.js';
import type { Change, CompareOptions } from '../../format.js';
import { referencesOf } from '../model/references.js';
import { type Root, shortName, type Type } from '../model/types.js';
import {
  COMPATIBLE,
  type Difference,
  isCompatible,
  type Link,
  type Sides,
  worst,
  writerAndReader,
} from './difference.js';
import { type Graph, graphFor, type Node, pastLimit } from './graph.js';
import { renaming } from './names.js';

/** How a pair of types was reached. */
export interface Trail {
  types: Sides<Root>;
  path?: string;
  /** Absent at the start. */
  from?: { trail: Trail; link: Link };
}

interface Found {
  difference: Difference;
  trail: Trail;
  /** What to prove it by, where that lies deeper. */
  causes?: Partial<Record<Direction, Found>>;
}

export function changesBetween(before: Root, after: Root, options: CompareOptions): Change[] {
  const types = { before, after };
  const graph = graphFor(types, options.protobuf === 'json');
  const found: Found[] = before.name === after.name ? [] : [{ difference: renaming(types), trail: { types } }];
  const seen = new Set<Node>();
  // Nested types come last, so that those which a field leads to are told by that field's path.
  for (const start of withNested({ types }, found)) {
    const node = graph.nodeOf(start.types);
    if (node.changed && !seen.has(node)) collect(node, start, seen, found, graph);
  }
  return onceEach(found).map(changeOf);
}

/** The contract, then the types declared inside it. Those that went unused are noted in `found`. */
function withNested(root: Trail, found: Found[]): Trail[] {
  const trails = [root];
  let used: Set<Type> | undefined;
  for (const trail of trails) {
    const { before, after } = trail.types;
    if (before.kind !== 'message' || after.kind !== 'message' || before.nested.length === 0) continue;
    const successors = new Map(after.nested.map((type) => [type.declaration.name, type]));
    for (const old of before.nested) {
      const next = successors.get(old.declaration.name);
      if (next?.kind === old.kind)
        trails.push({ types: { before: old, after: next }, path: joined(trail.path, old.declaration.name) });
      else {
        used ??= new Set(referencesOf(root.types.before).map(({ type }) => type));
        if (!used.has(old)) found.push({ difference: removalOf(old, after), trail: root });
      }
    }
  }
  return trails;
}

function removalOf(type: Root, holder: Root): Difference {
  const at = holder.unit.locate(holder.declaration.start);
  const message = `Type ${code(shortName(type))} was removed.`;
  return { rule: 'type-removed', origin: type.name, facts: {}, at, message, ...COMPATIBLE };
}

/** Breadth first. With no graph, it is inside a replaced type, where further replacements are only passed through. */
function collect(start: Node, trail: Trail, seen: Set<Node>, found: Found[], graph?: Graph): void {
  const queue = [{ node: start, trail }];
  seen.add(start);
  for (const { node, trail } of queue) {
    for (const difference of node.differences) found.push({ difference: asHeldBy(difference, trail), trail });
    for (const { link, node: next } of node.edges) {
      // An enum is a leaf, and what it does to a reader depends on the field that holds it.
      if (!(link.swap && graph) && seen.has(next) && next.types.after.kind !== 'enum') continue;
      const onward = { types: next.types, path: joined(trail.path, link.step), from: { trail, link } };
      if (link.swap && graph) found.push(...folded(link.swap, next, onward, graph));
      else {
        seen.add(next);
        queue.push({ node: next, trail: onward });
      }
    }
  }
}

/** A required field whose closed enum drops a value is missing, and so the whole message fails. */
function asHeldBy(difference: Difference, { from }: Trail): Difference {
  const { drops } = difference;
  const reader = drops && from?.link.fields && writerAndReader(from.link.fields, drops)[1].at(-1);
  return drops && reader?.presence === 'required' ? { ...difference, [drops]: 'incompatible' } : difference;
}

const insides = new WeakMap<Node, Found[]>();

/** Nobody edited the type that took another's place, so how the two differ is told as the one edit to the field. */
function folded(swap: Difference, node: Node, trail: Trail, graph: Graph): Found[] {
  const inside = cached(insides, node, () => {
    const found: Found[] = [];
    const start = { types: node.types };
    if (graph.spend(1)) collect(node, start, new Set(), found);
    return graph.spend(found.length) ? found : [{ difference: pastLimit(node.types.after), trail: start }];
  }).map((each) => rebased(each, trail));
  const holder = trail.from?.trail ?? trail;
  const refusal = inside.find(({ difference }) => difference.rule === 'limit-exceeded');
  if (refusal) return [{ ...refusal, trail: holder }];

  const breaks = inside.filter(({ difference }) => !isCompatible(difference));
  const difference = { ...swap };
  const causes: Found['causes'] = {};
  for (const direction of DIRECTIONS) {
    difference[direction] = breaks.reduce((answer, each) => worst(answer, each.difference[direction]), swap[direction]);
    causes[direction] = breaks.find((each) => fails(each.difference[direction]) && hasEvidence(each.difference));
  }
  const [first] = breaks;
  if (first) {
    const more = breaks.length > 1 ? ` They differ in ${count(breaks.length - 1, 'more way')}.` : '';
    difference.rule = 'type-changed';
    difference.message += ` It is as if: ${first.difference.message}${more}`;
  }
  // What the new type lacks is gone for consumers, unless the whole field is lost to them anyway.
  const removals = inside
    .filter(
      (each) => each.difference.rule === 'field-removed' && !(fails(difference.backward) && fails(difference.forward)),
    )
    .map((each) => ({ ...each, difference: lacking(each, swap) }));
  return [{ difference, trail: holder, causes }, ...removals];
}

function lacking({ difference, trail }: Found, swap: Difference): Difference {
  const message = `Field ${code(difference.step ?? '')} is missing from ${code(shortName(trail.types.after))}, which took the place of ${code(shortName(trail.types.before))}.`;
  return {
    ...difference,
    ...COMPATIBLE,
    at: swap.at,
    message,
    fix: swap.fix,
    facts: { ...difference.facts, ...swap.facts },
  };
}

function hasEvidence({ evidence, evidenceFor }: Difference): boolean {
  return evidence !== undefined || evidenceFor !== undefined;
}

/** What was found from a pair of types, as it looks from further out. */
function rebased({ difference, trail }: Found, start: Trail): Found {
  const steps: Trail[] = [];
  for (let step = trail; step.from; step = step.from.trail) steps.push(step);
  const moved = steps.reduceRight((outer: Trail, { types, from }) => {
    const link = from?.link as Link;
    return { types, path: joined(outer.path, link.step), from: { trail: outer, link } };
  }, start);
  return { difference: asHeldBy(difference, moved), trail: moved };
}

function joined(path: string | undefined, step: string | undefined): string | undefined {
  return path && step ? `${path}.${step}` : (path ?? step);
}

/** Of the ways to one change, the first, unless a later one fares worse. */
function onceEach(found: Found[]): Found[] {
  if (found.length < 2) return found;
  const once = new Map<string, Found>();
  for (const each of found) {
    const { rule, origin, facts } = each.difference;
    const key = JSON.stringify([rule, origin, facts]);
    const known = once.get(key)?.difference;
    const isWorse = (direction: Direction): boolean =>
      known?.[direction] !== worst(known?.[direction] ?? 'compatible', each.difference[direction]);
    if (!known || DIRECTIONS.some(isWorse)) once.set(key, each);
  }
  return [...once.values()];
}

function changeOf({ difference, trail, causes }: Found): Change {
  const { rule, origin, facts, at, message, fix, edit, backward, forward, step, asReuse } = difference;
  const change: Change & { asReuse?: Change } = {
    rule,
    field: joined(trail.path, step),
    origin,
    facts,
    at,
    message,
    fix,
    edit,
    backward,
    forward,
  };
  if (asReuse) change.asReuse = changeOf({ difference: asReuse, trail });
  if (!fails(backward) && !fails(forward)) return change;
  change.prove = async (direction) => {
    const cause = causes?.[direction] ?? { difference, trail };
    const evidence = cause.difference.evidenceFor?.[direction] ?? cause.difference.evidence;
    if (!evidence) return undefined;
    const encoding = cause.difference.jsonOnly?.includes(direction) ? 'json' : 'binary';
    return (await import('../codec/witness.js')).witnessOf(cause.trail, evidence, direction, encoding);
  };
  return change;
}
