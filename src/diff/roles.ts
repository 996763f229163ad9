// The roles that a change needs to know beyond those of its own contracts.
import type { Contract } from '../formats/format.js';
import type { Sides } from '../model/contract-index.js';
import { isFixtureFile } from '../model/fixtures.js';
import { keyOf } from '../model/identity.js';
import { Repository } from '../model/repository.js';
import { withUsers } from '../model/users.js';
import { groupBy, unique } from '../support/collections.js';
import type { Role } from '../support/vocabulary.js';
import type { AffectedFile } from './affected.js';
import type { Pair } from './change.js';
import { findRecordChanges } from './records.js';

export type Repositories = Record<keyof Sides, Repository>;

/** Both sides, opened on these files with all their users and records, which is what a role depends on. */
export async function openAround(
  sides: Sides,
  paths: readonly string[],
  changedPaths: readonly string[],
): Promise<Repositories> {
  const [before, after] = await Promise.all([withUsers(sides.base, paths), withUsers(sides.head, paths)]);
  const records = await findRecordChanges(sides, changedPaths, [...before, ...after]);
  const open = (side: keyof Sides, contracts: Contract[]): Promise<Repository> =>
    Repository.open(sides[side], { contracts, records: records[side], references: records.references });
  const [base, head] = await Promise.all([open('base', before), open('head', after)]);
  return { base, head };
}

/** An event's next version is judged as an event, whatever uses it. */
export async function rolesOfPredecessors(pairs: readonly Pair[], known: Repositories): Promise<Map<Pair, Role>> {
  const lighter = pairs.flatMap((pair) =>
    pair.relation === 'next-version' && known.head.resourceOf(pair.after).role !== 'event' ? pair : [],
  );
  if (lighter.length === 0) return new Map();
  const sides = { base: known.base.index, head: known.head.index };
  const { base } = await openAround(sides, unique(lighter.map(({ before }) => before.path)), []);
  const olds = groupBy(base.names.contracts, keyOf);
  return new Map(
    lighter.flatMap((pair) => (olds.get(keyOf(pair.before)) ?? []).map((old) => [pair, base.resourceOf(old).role])),
  );
}

export async function fixturesAmong(
  files: readonly AffectedFile[],
  { base, head }: Repositories,
): Promise<Set<string>> {
  const holdsOnlyFixtures = (repository: Repository, contracts: readonly Contract[]): boolean =>
    contracts.every((contract) => repository.resourceOf(contract).role === 'fixture');
  const answers = await Promise.all(
    files.map(({ path, format, before, after }) => {
      if (!holdsOnlyFixtures(base, before.contracts) || !holdsOnlyFixtures(head, after.contracts)) return false;
      if (after.problems.length === 0 && before.contracts.length + after.contracts.length > 0) return true;
      return isFixtureFile((after.problems.length > 0 ? head : base).index, { path, format });
    }),
  );
  const others = new Set(files.flatMap(({ path }, at) => (answers[at] ? [] : path)));
  return new Set(files.flatMap(({ path }) => (others.has(path) ? [] : path)));
}
