import { posix } from 'node:path';
import type { Change, CompareOptions, Contract, ContractRef, Problem } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import type { Comparison } from '../snapshots/comparison.js';
import { groupBy, unique } from '../support/collections.js';
import { type AffectedFile, findAffectedFiles } from './affected.js';
import { ContractIndex, type Sides, simpleName } from './contract-index.js';
import { matchContracts } from './matching.js';
import { governingPath, identityOf, type Pair } from './pairs.js';
import type { Scope } from './scope.js';
import { counterpart, isMajorStep, predecessorsByName, seriesAround, versionOfPath } from './series.js';
import { withStreamPairs } from './stream-pairs.js';

/** What a pull request does to contracts. */
export interface ChangeSet {
  sides: Sides;
  /** The contracts of every affected file, also those that came out the same. */
  pairs: Pair[];
  /** The contract files whose own text changed. */
  editedPaths: ReadonlySet<string>;
  /** What the pull request left or made broken. */
  problems: Problem[];
  repairedPaths: string[];
}

export async function findChanges(comparison: Comparison, scope: Scope): Promise<ChangeSet> {
  const sides = { base: new ContractIndex(comparison.base, scope), head: new ContractIndex(comparison.head, scope) };
  const files = await findAffectedFiles(sides, comparison.changedPaths);
  const broken = (file: AffectedFile): boolean => file.after.problems.length > 0;
  const wasBroken = (file: AffectedFile): boolean => file.before.problems.length > 0;
  const pairs = await pairUp(
    sides,
    files.filter((file) => !broken(file)),
    usedContracts(files),
  );
  await Promise.all(
    pairs.map(async (pair) => {
      if (pair.before && pair.after) pair.changes = await changesBetween(pair.before, pair.after, scope, pair);
    }),
  );
  return {
    sides,
    pairs,
    editedPaths: new Set(files.filter(({ edited }) => edited).map(({ path }) => path)),
    problems: [
      ...files.filter((file) => file.edited || !wasBroken(file)).flatMap(({ after }) => after.problems),
      ...(await newFlaws(sides, files, pairs)),
    ],
    repairedPaths: unique(files.filter((file) => wasBroken(file) && !broken(file)).map(({ path }) => path)),
  };
}

/** A flaw that a moved file or a new version inherits is not this pull request's. */
async function newFlaws({ base }: Sides, files: readonly AffectedFile[], pairs: readonly Pair[]): Promise<Problem[]> {
  const flaws = files.flatMap(({ after }) => after.flaws ?? []);
  if (flaws.length === 0) return [];
  const predecessors = await base.load(pairs.flatMap(({ before }) => before ?? []));
  const known = [...files.map(({ before }) => before), ...predecessors].flatMap((loaded) => loaded.flaws ?? []);
  const messages = new Set(known.map(({ message }) => message));
  return flaws.filter(({ message }) => !messages.has(message));
}

export async function changesBetween(
  before: Contract,
  after: Contract,
  scope: Scope,
  pair: Pair,
  options?: Partial<CompareOptions>,
): Promise<Change[]> {
  const engine = await recognisers[before.format].engine();
  // A registry holds only the payload of an AsyncAPI message.
  const like = after.format === before.format ? after : after.payload;
  return like?.format === before.format
    ? engine.compare(before, like, { ...scope(governingPath(pair)).options, ...options })
    : [];
}

/** The contracts that another one on their own side refers to. */
function usedContracts(files: readonly AffectedFile[]): Set<Contract> {
  const used = new Set<Contract>();
  for (const side of ['before', 'after'] as const) {
    for (const contract of usedAmong(files.flatMap((file) => file[side].contracts))) used.add(contract);
  }
  return used;
}

const VERSION_FILE = /(?:^|\/)(?:v?\d[\d._-]*|current|latest)(?:\.[a-z]+)?$/i;

/** Alike for the versions and copies of a type that share a folder, of which a reference reaches only one. */
function placeOf({ path, name }: ContractRef): string {
  return `${VERSION_FILE.test(path) ? posix.dirname(path) : path}\0${name}`;
}

/** Types that only refer to each other have no root, so none of them counts as used. */
export function usedAmong(contracts: readonly Contract[]): Set<Contract> {
  const byRef = groupBy(contracts, placeOf);
  const usedBy = (user: Contract): Contract[] =>
    user
      .uses()
      .filter((reference) => placeOf(reference) !== placeOf(user))
      .flatMap((reference) => byRef.get(placeOf(reference)) ?? []);
  const referred = new Set(contracts.flatMap(usedBy));
  const used = new Set(contracts.filter((contract) => !referred.has(contract)).flatMap(usedBy));
  for (const contract of used) for (const next of usedBy(contract)) used.add(next);
  return used;
}

/** A shared type's new version has no users yet: they still name the old one, and so are not among the affected. */
async function usedInOtherVersions(head: ContractIndex, contracts: readonly Contract[]): Promise<Contract[]> {
  const versions = contracts.filter(({ format, path }) => format === 'json-schema' && VERSION_FILE.test(path));
  const folders = unique(versions.map(({ path }) => `${posix.basename(posix.dirname(path))}/`));
  const used = usedAmong([...versions, ...(await head.mentioning(folders, recognisers['json-schema'].extensions))]);
  return versions.filter((each) => used.has(each));
}

export function isEvent(contract: Contract, used: ReadonlySet<Contract>): boolean {
  return contract.kind === 'event' || (contract.kind === 'message' && !used.has(contract));
}

async function pairUp(sides: Sides, files: readonly AffectedFile[], used: Set<Contract>): Promise<Pair[]> {
  const texts = await textsOfMovedFiles(sides, files);
  const { matched, removed, added } = await matchContracts(
    files.flatMap(({ before }) => before.contracts),
    files.flatMap(({ after }) => after.contracts),
    (contract) => texts.get(contract),
  );
  const pair = (relation: Pair['relation'], contract: Contract, before?: Contract): Pair => {
    const after = relation === 'removed' || relation === 'version-removed' ? undefined : contract;
    const event = isEvent(contract, used) || (relation === 'edited' && before !== undefined && isEvent(before, used));
    return { relation, before, after, contract, isEvent: event, changes: [] };
  };
  const [predecessors, gone] = await Promise.all([
    predecessorsOf(sides.head, added),
    withoutCopies(sides.head, removed),
  ]);
  const relationOf = (contract: Contract, previous?: Contract): Pair['relation'] => {
    if (!previous) return 'added';
    return isMajorStep(previous, contract, sides.head.scope(contract.path).versioning) ? 'next-major' : 'next-version';
  };
  const majors = added.filter((each) => relationOf(each, predecessors.get(each)) === 'next-major' && !used.has(each));
  for (const type of await usedInOtherVersions(sides.head, majors)) used.add(type);
  const toldByAnother = await goneWithAnother(sides.base, gone);
  const removals = gone.map(async (each) => {
    if (await isCarriedOn(sides.head, each)) return [pair('version-removed', each, each)];
    return toldByAnother.has(each) ? [] : [pair('removed', each, each)];
  });
  return withStreamPairs(sides, [
    ...Array.from(matched, ([before, after]) => pair('edited', after, before)),
    ...added.map((each) => pair(relationOf(each, predecessors.get(each)), each, predecessors.get(each))),
    ...(await Promise.all(removals)).flat(),
  ]);
}

async function textsOfMovedFiles(
  { base, head }: Sides,
  files: readonly AffectedFile[],
): Promise<Map<Contract, string | undefined>> {
  const texts = new Map<Contract, string | undefined>();
  const oneSided = files.filter(({ before, after }) => before.contracts.length === 0 || after.contracts.length === 0);
  await Promise.all(
    oneSided.map(async ({ path, before, after }) => {
      const file = await (before.contracts.length > 0 ? base : head).snapshot.read(path);
      for (const contract of [...before.contracts, ...after.contracts]) texts.set(contract, file?.text);
    }),
  );
  return texts;
}

async function counterpartIn(
  index: ContractIndex,
  contract: Contract,
  paths: readonly string[],
  alone: boolean,
): Promise<Contract | undefined> {
  for (const path of paths) {
    const found = counterpart(contract, await index.inFiles([path]), alone);
    if (found) return found;
  }
  return undefined;
}

async function predecessorsOf(head: ContractIndex, added: readonly Contract[]): Promise<Map<Contract, Contract>> {
  const inFile = groupBy(added, ({ path }) => path);
  const found = new Map<Contract, Contract>();
  await Promise.all(
    added.map(async (contract) => {
      const { earlier } = await seriesAround(head, contract);
      const previous = await counterpartIn(head, contract, earlier, inFile.get(contract.path)?.length === 1);
      if (previous) found.set(contract, previous);
    }),
  );
  return new Map([
    ...found,
    ...(await predecessorsByName(
      head,
      added.filter((contract) => !found.has(contract)),
    )),
  ]);
}

/** Whether a neighbour in its series is a version of the same event. */
async function isCarriedOn(head: ContractIndex, contract: Contract): Promise<boolean> {
  const { earlier, later } = await seriesAround(head, contract);
  const neighbours = await Promise.all(
    [earlier, later].map((paths) => counterpartIn(head, contract, paths.slice(0, 1), true)),
  );
  return neighbours.some((other) => other && !isMajorStep(contract, other, head.scope(contract.path).versioning));
}

/** When a whole series goes, its event is removed once, as its last version and not as a `current` copy. */
async function goneWithAnother(base: ContractIndex, gone: readonly Contract[]): Promise<Set<Contract>> {
  const all = new Set(gone);
  const released = new Set(gone.filter(({ path }) => versionOfPath(posix.basename(path))).map(placeOf));
  const others = new Set(
    gone.filter((each) => !versionOfPath(posix.basename(each.path)) && released.has(placeOf(each))),
  );
  for (const contract of gone) {
    const { later } = await seriesAround(base, contract);
    const next = await counterpartIn(base, contract, later.slice(0, 1), true);
    if (next && all.has(next) && !isMajorStep(contract, next, base.scope(contract.path).versioning))
      others.add(contract);
  }
  return others;
}

/** Deleting one of two equal definitions removes nothing. Equal neighbours in a series are versions, not copies. */
async function withoutCopies(head: ContractIndex, removed: readonly Contract[]): Promise<Contract[]> {
  const words = unique(removed.map(({ name }) => simpleName(name)));
  const extensions = unique(removed.flatMap(({ format }) => recognisers[format].extensions));
  const remaining = groupBy(await head.mentioning(words, extensions), identityOf);
  const kept = await Promise.all(
    removed.map(async (contract) => {
      const engine = await recognisers[contract.format].engine();
      const { earlier, later } = await seriesAround(head, contract);
      const versions = new Set([...earlier, ...later]);
      const { options } = head.scope(contract.path);
      const isCopy = (other: Contract): boolean =>
        !versions.has(other.path) && engine.compare(contract, other, options).length === 0;
      return remaining.get(identityOf(contract))?.some(isCopy) ? [] : [contract];
    }),
  );
  return kept.flat();
}
