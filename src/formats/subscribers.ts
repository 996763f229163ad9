// The consumers that a broker's own rules name.
import type { Snapshot } from '../sources/snapshot.js';
import { routeOf } from './embedded/routes.js';
import type { Contract, Receiver } from './format.js';

export type FindSubscribers = (contract: Contract) => Receiver[];

/** Undefined, and nothing is read, unless one of the contracts says what rules would know it by. */
export async function openSubscribers(
  snapshot: Snapshot,
  contracts: readonly Contract[],
  isJudged: (path: string) => boolean,
): Promise<FindSubscribers | undefined> {
  if (!contracts.some((each) => routeOf(each.payload ?? each))) return undefined;
  const matching = await (await import('./embedded/subscribers.js')).openRules(snapshot, isJudged);
  return (contract) => {
    const route = routeOf(contract.payload ?? contract);
    return route ? matching(route) : [];
  };
}
