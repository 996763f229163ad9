import { cached } from '../../support/collections.js';
import { sha256 } from '../../support/sha256.js';
import { type Answer, DIRECTIONS, type Direction } from '../../support/vocabulary.js';
import { code, simpleName } from '../../support/words.js';
import type { Document } from '../documents/document.js';
import type { Change } from '../format.js';
import { Budget, OverBudget, STEPS } from './budget.js';
import type { AvroContract } from './contract.js';
import { type Both, type Comparison, type Difference, joined, type Link, roles, type Step } from './difference.js';
import { locationOf, type Type } from './model.js';
import { compareNamed } from './named.js';
import { compareTypes } from './types.js';
import { unresolvedChanges } from './unresolved.js';

/** A comparison, as one contract reaches it by its shortest way. */
interface Visit {
  comparison: Comparison;
  directions: readonly Direction[];
  path: string;
  depth: number;
  from?: { visit: Visit; link: Link };
}

/** Comparisons with no difference in them or anywhere below, which no later contract needs to walk. */
const quiet = new WeakSet<Comparison>();

/** The contracts of one file share their budgets: each can reach all the others, so work could grow as a square. */
const budgets = new WeakMap<Document, WeakMap<Document, Budgets>>();

interface Budgets {
  comparison: Budget;
  messages: Budget;
}

/** Absent where there are no messages, as for a protocol. */
interface Proof {
  roots: Both<Type>;
  budget: Budget;
}

const STEPS_OF_A_CHANGE = 100;
const STEPS_OF_A_LINK = 6;
/** Named types between a contract and a change. Names let types nest without the file doing so. */
const MOST_LEVELS = 100;

export function compareContracts(before: AvroContract, after: AvroContract): Change[] {
  if (before.type === after.type || (before.isList && after.isList)) return [];
  const withBefore = cached(budgets, after.site.document, () => new WeakMap<Document, Budgets>());
  const budget = cached(withBefore, before.site.document, () => ({
    comparison: new Budget(STEPS.comparison),
    messages: new Budget(STEPS.messages),
  }));
  try {
    const changes = changesWithin(before, after, budget);
    return [...changes, ...unresolvedChanges({ before, after }, changes, budget.comparison)];
  } catch (error) {
    if (error instanceof OverBudget) return [pastLimit(after, error)];
    throw error;
  }
}

function changesWithin(before: AvroContract, after: AvroContract, budget: Budgets): Change[] {
  const whole = { before: before.type, after: after.type };
  const root: Comparison = { differences: [], links: [] };
  compareTypes(
    whole,
    { before: [], after: [] },
    { origin: after.name, site: after.site, whole, directions: DIRECTIONS },
    root,
  );
  const proof = after.kind === 'service' ? undefined : { roots: whole, budget: budget.messages };
  const changes = new Map<string, Change>();
  for (const visit of visitsFrom(root, budget.comparison)) {
    budget.comparison.spend(visit.comparison.differences.length * STEPS_OF_A_CHANGE);
    for (const difference of visit.comparison.differences) {
      if (visit.depth > MOST_LEVELS) throw new OverBudget(`the limit of ${MOST_LEVELS} levels`);
      // A new branch that old readers take for another is no later version of that other: only its faults count.
      if (!visit.directions.includes('backward') && !difference.forward) continue;
      const { rule, origin, facts } = difference;
      const answers = DIRECTIONS.map((direction) => answerOf(difference, visit, direction));
      const change = (): Change => changeOf(difference, visit, proof);
      cached(changes, JSON.stringify([rule, origin, facts, answers]), change);
    }
  }
  return [...changes.values()];
}

const digests = new WeakMap<Document, string>();

/** What went unchecked is unknown, so an override holds for this very text. */
function pastLimit({ path, site }: AvroContract, { message }: OverBudget): Change {
  return {
    rule: 'limit-exceeded',
    origin: path,
    facts: {
      content: cached(digests, site.document, () => sha256(site.document.file.text)),
    },
    at: { path },
    message: `${code(path)} was not checked in full. Comparing its types takes more than ${message}.`,
    fix: 'Split the file, or make the change in smaller steps.',
    backward: 'unknown',
    forward: 'unknown',
  };
}

function visitsFrom(root: Comparison, budget: Budget): Visit[] {
  const visits: Visit[] = [{ comparison: root, directions: DIRECTIONS, path: '', depth: 0 }];
  const seen = new Map<Comparison, { directions: Set<Direction>; users: Comparison[] }>();
  for (const visit of visits) {
    budget.spend(visit.comparison.links.length * STEPS_OF_A_LINK);
    for (const link of visit.comparison.links) {
      const comparison = link.before === link.after ? undefined : compareNamed(link);
      if (!comparison || quiet.has(comparison)) continue;
      const known = cached(seen, comparison, () => ({ directions: new Set<Direction>(), users: [] as Comparison[] }));
      known.users.push(visit.comparison);
      const directions = visit.directions.filter((direction) => link.directions.includes(direction));
      if (directions.every((direction) => known.directions.has(direction))) continue;
      for (const direction of directions) known.directions.add(direction);
      visits.push({
        comparison,
        directions,
        path: joined(visit.path, link.holder?.after.name),
        depth: visit.depth + 1,
        from: { visit, link },
      });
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

function answerOf(difference: Difference, { directions }: Visit, direction: Direction): Answer {
  return (directions.includes(direction) && difference[direction]?.answer) || 'compatible';
}

/** Positions wait until they are read: most comparisons with earlier versions are never shown. */
function changeOf(difference: Difference, visit: Visit, proof?: Proof): Change {
  const { rule, origin, facts, renamedFrom, replacedBy, site } = difference;
  const path = joined(visit.path, difference.field);
  const wording = difference.word({ path, holder: visit.from?.link.holder });
  const branch = difference.field && branchTaken(visit);
  return {
    rule,
    field: path || undefined,
    origin,
    facts,
    renamedFrom,
    replacedBy,
    ...wording,
    message: branch
      ? `In the branch ${code(branch)}, ${wording.message[0]?.toLowerCase()}${wording.message.slice(1)}`
      : wording.message,
    get at() {
      return locationOf(site);
    },
    edit: difference.edit,
    restore: difference.restore,
    backward: answerOf(difference, visit, 'backward'),
    forward: answerOf(difference, visit, 'forward'),
    async prove(direction) {
      const fault = difference[direction];
      if (!fault || !proof) return undefined;
      const steps = [...stepsTo(visit, direction), ...fault.steps];
      return (await import('./witness.js')).witnessOf(direction, proof.roots, { ...fault, steps }, path, proof.budget);
    },
  };
}

/** A union adds no step to a path, so the fields of two records in it can have the same one. */
function branchTaken(visit: Visit): string | undefined {
  for (let { from } = visit; from; { from } = from.visit) {
    const isChoice = (step: Step): boolean =>
      'union' in step && step.union.branches.filter(({ kind }) => kind === 'record').length > 1;
    if (from.link.steps.after.some(isChoice)) return simpleName(from.link.after.name);
  }
  return undefined;
}

function stepsTo(visit: Visit, direction: Direction): Step[] {
  const legs: (readonly Step[])[] = [];
  for (let { from } = visit; from; { from } = from.visit) legs.push(roles(direction, from.link.steps).writer);
  return legs.reverse().flat();
}
