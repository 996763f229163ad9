import { type Link, labelOf, readLinked } from '../../sources/linked.js';
import type { Snapshot } from '../../sources/snapshot.js';
import { cached, unique } from '../../support/collections.js';
import { ContractIndex } from '../contract-index.js';
import type { Scope } from '../scope.js';
import { excerptOf, type Search, searchFor } from './excerpt.js';
import type { Linked, Links, Unchecked } from './linked.js';
import { Neighbour, underKnownName } from './neighbour.js';

/** The linked repositories that could be read, and the others. */
export interface Neighbourhood {
  neighbours: Neighbour[];
  unread: Unchecked[];
}

/** `scopeOf` gives a linked repository's own settings. */
export function openLinks(links: readonly Link[], scopeOf: (snapshot: Snapshot) => Promise<Scope>): Links {
  const indexes = new Map<Link, Promise<ContractIndex>>();
  const open = async (search: Search): Promise<Linked> => {
    const { read, unread } = await readLinked(links, async ({ snapshot, confidential }, link) => {
      const index = await cached(indexes, link, async () => new ContractIndex(snapshot, await scopeOf(snapshot)));
      return new Neighbour({ repository: labelOf(link), confidential }, await excerptOf(index, search));
    });
    return linkedAmong({
      neighbours: read.map(({ value }) => value),
      unread: unread.map(({ address, message, fix }) => ({ repository: labelOf(address), message, fix })),
    });
  };
  let last: { search: Search; linked: Promise<Linked> } | undefined;
  return (wanted) => {
    const search = joined(searchFor(wanted), last?.search);
    if (!last || sizeOf(search) > sizeOf(last.search)) last = { search, linked: open(search) };
    return last.linked;
  };
}

function joined(a: Search, b = a): Search {
  const both = (key: keyof Search): string[] => unique([...a[key], ...b[key]]);
  return { events: both('events'), topics: both('topics'), extensions: both('extensions') };
}

function sizeOf({ events, topics, extensions }: Search): number {
  return events.length + topics.length + extensions.length;
}

export function linkedAmong({ neighbours, unread }: Neighbourhood): Linked {
  return {
    homesOf: (contract) => neighbours.flatMap((each) => each.homesOf(contract)),
    readersOf(consumed, known) {
      const all = neighbours.flatMap((each) => each.readersOf(consumed));
      const names = [...known, ...all.map(({ name }) => name)];
      return all.map((each) => underKnownName(each, names));
    },
    uncheckedFor: (consumed) => [...unread, ...neighbours.flatMap((each) => each.uncheckedFor(consumed))],
    named: (name) => neighbours.flatMap((each) => each.named(name)),
    hasTopic: (name) => neighbours.some((each) => each.hasTopic(name)),
    unread,
  };
}
