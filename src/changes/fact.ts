import type { Change } from '../formats/format.js';
import { compareText, groupBy } from '../support/collections.js';
import type { Answer } from '../support/vocabulary.js';
import type { Pair } from './pairs.js';

/** One thing that a pull request does, before the policy has judged it. */
export interface Fact extends Omit<Change, 'backward' | 'forward'> {
  /** The name of what it is about. */
  contract: string;
  /** The contracts that it touches. Empty for what is about a file or a record alone. */
  reaches: Reach[];
  /** The earlier version that it breaks, when that is not the base's. */
  version?: string;
  /** The events that it hits, where they are not those that it reaches: an envelope carries events that never name it. */
  events?: string[];
  record?: { path: string; text: string };
  checklist?: { item: string; done: boolean }[];
}

/** How a fact looks from one contract. */
export interface Reach {
  pair: Pair;
  field?: string;
  backward?: Answer;
  forward?: Answer;
}

export function factOf(pair: Pair, { backward, forward, ...change }: Change): Fact {
  return { ...change, contract: pair.contract.name, reaches: [{ pair, field: change.field, backward, forward }] };
}

/** One cause gives one fact, told from the contract nearest to it and proved with a message of a real event. */
export function mergeAlike(facts: readonly Fact[]): Fact[] {
  const groups = groupBy(facts, ({ rule, origin, facts }) => JSON.stringify([rule, origin, facts]));
  return Array.from(groups.values(), (group) => {
    if (group.length === 1) return group[0];
    const [nearest] = group.sort(byDistance);
    const proven = group.filter(({ version }) => version);
    const provers = proven.length > 0 ? proven : group;
    const { prove, version } = provers.find(({ reaches }) => reaches[0]?.pair.isEvent) ?? provers[0] ?? nearest;
    return { ...nearest, prove, version, reaches: group.flatMap(({ reaches }) => reaches) };
  });
}

function byDistance(a: Fact, b: Fact): number {
  const depth = ({ field }: Fact): number => (field ? field.split('.').length : 0);
  const elsewhere = ({ at, reaches }: Fact): number => Number(reaches[0]?.pair.contract.path !== at.path);
  return (
    elsewhere(a) - elsewhere(b) ||
    depth(a) - depth(b) ||
    compareText(a.contract, b.contract) ||
    compareText(a.at.path, b.at.path)
  );
}
