import { CONTRACT_EXTENSIONS } from '../model/contract-index.js';
import { lastValid } from '../model/history/last-valid.js';
import type { History } from '../sources/comparison.js';
import {
  addressOf,
  isSameRepository,
  keyOf,
  type Link,
  NO_REPOSITORIES,
  type Repositories,
} from '../sources/linked.js';
import { readAll, type Snapshot } from '../sources/snapshot.js';
import { groupBy } from '../support/collections.js';
import { extensionOf } from '../support/paths.js';
import { applied } from './applied.js';
import type { Held } from './lock.js';
import type { ParsedPolicy } from './parse.js';
import { POLICY_PATHS, type Policy } from './policy.js';
import { defaultPolicy } from './presets.js';
import { isSameAddress, type PolicySource } from './shared.js';

/** A snapshot's policy, held to the locked policies that it extends. */
export interface PolicyInForce extends ParsedPolicy, Held {
  /** Those of `repositories`, each once, without the repository itself. */
  links: Link[];
  source: PolicySource;
  /** For a linked repository's own policy. It opens only the shared policies that this one extends. */
  forLinked: PolicySource;
}

/**
 * An invalid policy keeps its problems, and has the settings of its last valid state, or else the defaults.
 * It throws when a shared policy cannot be read.
 */
export async function readPolicy(
  snapshot: Snapshot,
  history?: History,
  source: PolicySource = NO_REPOSITORIES,
): Promise<PolicyInForce> {
  const parsed = await parsedIn(snapshot, source);
  const { files, problems } = parsed;
  const groups = problems.length > 0 ? [files.map(({ path }) => path)] : [];
  const [last] = await lastValid(history, groups, async ({ whole }) => {
    const earlier = await parsedIn(whole, source);
    return earlier.problems.length === 0 ? earlier : undefined;
  });
  const { policy, shared, locks } = last?.state ?? parsed;
  const written = applied(policy);
  const held: Held =
    locks.length > 0
      ? await (await import('./lock.js')).heldTo(locks, written, snapshot)
      : { ...written, breaches: async () => [] };
  const forLinked: PolicySource = {
    ...source,
    self: async () => undefined,
    mayRead: (address) => shared.some((each) => isSameAddress(each.address, address)),
  };
  return { ...held, files, problems, shared, locks, source, forLinked, links: await linksOf(policy, source) };
}

async function parsedIn(snapshot: Snapshot, source: PolicySource): Promise<ParsedPolicy> {
  const [file] = await readAll(snapshot, POLICY_PATHS);
  return file
    ? (await import('./parse.js')).parsePolicy(snapshot, file, source)
    : { policy: defaultPolicy, files: [], shared: [], locks: [], problems: [] };
}

/** Where a linked repository can hold contracts, records, catalogs and owners. Vendored folders count, since copies are kept there. */
function isLikely(path: string): boolean {
  return CONTRACT_EXTENSIONS.includes(extensionOf(path));
}

async function linksOf({ repositories: labels }: Policy, repositories: Repositories): Promise<Link[]> {
  const self = labels.length > 0 ? await repositories.self() : undefined;
  const others = labels.map(addressOf).filter(({ name }) => !isSameRepository(name, self));
  return Array.from(groupBy(others, keyOf).values(), ([address]) => ({
    ...address,
    open: () => repositories.open(address, { isLikely }),
  }));
}
