import { cached } from '../../support/collections.js';
import { type Answer, DIRECTIONS, type Direction } from '../../support/vocabulary.js';
import { code } from '../../support/words.js';
import type { Change } from '../format.js';
import { type AvroContract, unresolvedIn } from './contract.js';
import {
  type Both,
  type Comparison,
  type Difference,
  joined,
  type Link,
  roles,
  type Step,
  subjectOf,
} from './difference.js';
import { locationOf, type Type } from './model.js';
import { compareNamed } from './named.js';
import { compareTypes } from './types.js';

/** A comparison, as one contract reaches it by its shortest way. */
interface Visit {
  comparison: Comparison;
  directions: readonly Direction[];
  path: string;
  from?: { visit: Visit; link: Link };
}

/** Comparisons with no difference in them or anywhere below, which no later contract needs to walk. */
const quiet = new WeakSet<Comparison>();

export function compareContracts(before: AvroContract, after: AvroContract): Change[] {
  if (before.type === after.type || (before.isList && after.isList)) return [];
  const whole = { before: before.type, after: after.type };
  const root: Comparison = { differences: [], links: [] };
  compareTypes(whole, { before: [], after: [] }, { origin: after.name, site: after.site, whole }, root);

  const changes = new Map<string, Change>();
  for (const visit of visitsFrom(root)) {
    for (const difference of visit.comparison.differences) {
      const { rule, origin, facts } = difference;
      const key = JSON.stringify([rule, origin, facts, visit.directions]);
      cached(changes, key, () => changeOf(difference, visit, after.kind === 'service' ? undefined : whole));
    }
  }
  const found = [...changes.values()];
  return [...found, ...newlyUnresolved(before, after, found)];
}

function visitsFrom(root: Comparison): Visit[] {
  const visits: Visit[] = [{ comparison: root, directions: DIRECTIONS, path: '' }];
  const seen = new Map<Comparison, { directions: Set<Direction>; users: Comparison[] }>();
  for (const visit of visits) {
    for (const link of visit.comparison.links) {
      const comparison = link.before === link.after ? undefined : compareNamed(link);
      if (!comparison || quiet.has(comparison)) continue;
      const known = cached(seen, comparison, () => ({ directions: new Set<Direction>(), users: [] as Comparison[] }));
      known.users.push(visit.comparison);
      const directions = visit.directions.filter((direction) => link.directions.includes(direction));
      if (directions.every((direction) => known.directions.has(direction))) continue;
      for (const direction of directions) known.directions.add(direction);
      visits.push({ comparison, directions, path: joined(visit.path, link.holder?.after.name), from: { visit, link } });
    }
  }
  const loud = new Set(
    [...seen]
      .filter(([each, { directions }]) => each.differences.length > 0 || directions.size === 0)
      .map(([each]) => each),
  );
  for (const comparison of loud) for (const user of seen.get(comparison)?.users ?? []) loud.add(user);
  for (const comparison of seen.keys()) if (!loud.has(comparison)) quiet.add(comparison);
  return visits;
}

/** `roots` is absent where there are no messages to prove anything with. */
function changeOf(difference: Difference, visit: Visit, roots?: Both<Type>): Change {
  const { rule, origin, facts, site } = difference;
  const path = joined(visit.path, difference.field);
  const answer = (direction: Direction): Answer =>
    (visit.directions.includes(direction) && difference[direction]?.answer) || 'compatible';
  return {
    rule,
    field: path || undefined,
    origin,
    facts,
    at: locationOf(site),
    ...difference.word({ path, holder: visit.from?.link.holder }),
    backward: answer('backward'),
    forward: answer('forward'),
    async prove(direction) {
      const fault = difference[direction];
      if (!fault || !roots) return undefined;
      const steps = [...stepsTo(visit, direction), ...fault.steps];
      return (await import('./witness.js')).witnessOf(direction, roots, { ...fault, steps }, path);
    },
  };
}

function stepsTo(visit: Visit, direction: Direction): Step[] {
  const legs: (readonly Step[])[] = [];
  for (let { from } = visit; from; { from } = from.visit) legs.push(roles(direction, from.link.steps).writer);
  return legs.reverse().flat();
}

/** A name that has always led outside the repository is nobody's fault. One that starts to may be a typo or a deletion. */
function newlyUnresolved(before: AvroContract, after: AvroContract, told: readonly Change[]): Change[] {
  const missing = unresolvedIn(after.type).filter(({ reference }) => !reference.broken);
  if (missing.length === 0) return [];
  const known = new Set(unresolvedIn(before.type).map(({ reference }) => reference.name));
  const retyped = new Set(told.filter(({ rule }) => rule === 'reference-unresolved').map(({ field = '' }) => field));
  return missing
    .filter(({ reference, path }) => !known.has(reference.name) && !retyped.has(path))
    .map(({ reference, path }) => ({
      rule: 'reference-unresolved',
      field: path || undefined,
      origin: reference.name,
      facts: { name: reference.name },
      at: locationOf(reference),
      message: `${subjectOf(path)} now refers to ${code(reference.name)}, which no file in the repository defines.`,
      fix: 'Correct the name, or restore the definition. If it lives elsewhere, commit a copy of it or review the change yourself.',
      backward: 'unknown',
      forward: 'unknown',
    }));
}
