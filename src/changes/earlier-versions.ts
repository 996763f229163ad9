import type { Contract } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import type { History, Past, Revision } from '../snapshots/comparison.js';
import type { Snapshot } from '../snapshots/snapshot.js';
import { cached, groupBy, unique } from '../support/collections.js';
import type { Direction } from '../support/vocabulary.js';
import type { ChangeSet } from './change-set.js';
import type { ContractIndex } from './contract-index.js';
import { governingPath, type Pair } from './pairs.js';
import { counterpart, isMajorStep, seriesAround, versionOfPath } from './series.js';

export interface EarlierVersion {
  /** Names it to people: `v3`, or `commit 1a2b3c4 (replaced 2026-06-01)`. */
  label: string;
  contract: Contract;
}

export interface Lineage {
  pair: Pair;
  /** Newest first, without the pair's own `before`. */
  versions: EarlierVersion[];
  /** Those that must hold against them. */
  directions: readonly Direction[];
  /** False when a shallow clone hides some. */
  complete: boolean;
}

/** The versions before the base's, from git and from one-file-per-version layouts, where the mode is transitive. */
export async function findLineages({ sides, pairs, repairedPaths }: ChangeSet, history?: History): Promise<Lineage[]> {
  const { scope } = sides.head;
  const repaired = new Set(repairedPaths);
  const isRepair = (pair: Pair): boolean => pair.relation === 'added' && repaired.has(pair.contract.path);
  const evolving = pairs.filter(
    (pair) =>
      pair.contract.codec &&
      scope(governingPath(pair)).transitive &&
      (isRepair(pair) || (pair.relation !== 'next-major' && pair.changes.length > 0)),
  );
  const byFile = groupBy(
    evolving.filter((pair) => pair.relation === 'edited' || isRepair(pair)),
    governingPath,
  );
  const groups = Array.from(byFile, ([path, together]) =>
    unique([path, ...together.flatMap(({ before }) => before?.files() ?? [])]),
  );
  const found = (await history?.pastOf(groups)) ?? [];
  const pasts = new Map(Array.from(byFile.keys(), (path, index) => [path, found[index]]));
  const loads: Loads = new WeakMap();

  return Promise.all(
    evolving.map(async (pair) => {
      const { since = '', directions } = scope(governingPath(pair));
      const past = pasts.get(governingPath(pair));
      const [inGit, inFiles] = await Promise.all([
        versionsInGit(pair, past, since, loads),
        versionsInFiles(pair, sides.head, since, history),
      ]);
      const complete = !past || past.complete || (past.beganOn ?? '') < since;
      // A repaired file has no valid base, so its last valid version stands in.
      return { pair, versions: isRepair(pair) ? inGit.slice(0, 1) : [...inGit, ...inFiles], directions, complete };
    }),
  );
}

export type Loads = WeakMap<Revision, Map<Snapshot, Promise<Contract[]>>>;

async function versionsInGit(
  pair: Pair,
  past: Past | undefined,
  since: string,
  loads: Loads,
): Promise<EarlierVersion[]> {
  const versions = (past?.revisions ?? [])
    .filter(({ replacedOn }) => replacedOn >= since)
    .map(async (revision) => {
      const contract = await contractAt(revision, pair.before ?? pair.contract, loads);
      return contract
        ? [{ label: `commit ${revision.commit.slice(0, 7)} (replaced ${revision.replacedOn})`, contract }]
        : [];
    });
  return (await Promise.all(versions)).flat();
}

/** What a contract was at a revision of its file. Undefined when it was absent or broken. */
export async function contractAt(revision: Revision, known: Contract, loads: Loads): Promise<Contract | undefined> {
  const engine = await recognisers[known.format].engine();
  const find = async (snapshot: Snapshot): Promise<Contract | undefined> => {
    const contracts = await cached(
      cached(loads, revision, () => new Map<Snapshot, Promise<Contract[]>>()),
      snapshot,
      async () => {
        const file = await snapshot.read(revision.path);
        return file ? (await engine.load(snapshot, [file])).contracts : [];
      },
    );
    if (engine.match) {
      const alike = contracts.filter(({ format }) => format === known.format);
      return [...engine.match(alike, [known])].find(([, next]) => next === known)?.[0];
    }
    return contracts.length === 0 ? undefined : sameContract(known, contracts);
  };
  const missingNow = new Set(known.unresolved());
  const near = await find(revision.group);
  const lacksFiles = !near || near.unresolved().some((reference) => !missingNow.has(reference));
  const isAbsent = !near && (await loads.get(revision)?.get(revision.group))?.length !== 0;
  return lacksFiles && !isAbsent ? find(revision.whole) : near;
}

/** By name first. An old contract of another name is the same one only when it was alone in the file and looks alike. */
export function sameContract(known: Contract, contracts: readonly Contract[]): Contract | undefined {
  const named = counterpart(known, contracts, false);
  if (named || contracts.length > 1) return named;
  const names = new Set(known.fields().map(({ name }) => name));
  return contracts.find(
    (old) =>
      old.kind === known.kind && old.fields().filter(({ name }) => names.has(name)).length > old.fields().length / 2,
  );
}

async function versionsInFiles(
  pair: Pair,
  head: ContractIndex,
  since: string,
  history?: History,
): Promise<EarlierVersion[]> {
  const { contract } = pair;
  const { versioning } = head.scope(contract.path);
  const { earlier } = await seriesAround(head, contract);
  const inFile = groupBy(await head.inFiles(earlier), ({ path }) => path);
  const chain = earlier
    .flatMap((path) => counterpart(contract, inFile.get(path) ?? [], false) ?? [])
    .filter((old) => !isMajorStep(old, contract, versioning));
  // A version file is replaced on the day that the next one comes.
  const successors = since ? await history?.pastOf([contract, ...chain].map(({ path }) => [path])) : undefined;
  return chain
    .filter((old, index) => old !== pair.before && (successors?.[index]?.beganOn ?? since) >= since)
    .map((old) => ({ label: versionOfPath(old.path)?.label ?? old.path, contract: old }));
}
