// A deployment leaps over commits, and can go back. What counts is the version that runs and the one that goes out.
import type { Contract } from '../formats/format.js';
import { type Pin, pinsOf } from '../model/pins.js';
import type { Resource } from '../model/resource.js';
import { counterpart, isMajorStep, seriesAround } from '../model/versions.js';
import type { Course } from '../sources/deployment.js';
import { type ContractChange, changesBetween } from './change.js';
import type { Delta } from './delta.js';

/** Without what only the repository's upkeep is concerned with. */
export async function asDeployed(delta: Delta): Promise<Delta> {
  const arrivals = new Map(delta.pairs.flatMap((pair) => (pair.after && isArrival(pair) ? [[pair.after, pair]] : [])));
  const outrun = new Set(delta.pairs.flatMap(({ relation, before }) => (relation === 'next-version' ? before : [])));
  const pairs = delta.pairs.map(async (pair): Promise<ContractChange | []> => {
    switch (pair.relation) {
      case 'next-major':
        return { ...pair, changes: [] };
      case 'next-version':
        return outrun.has(pair.after) ? [] : fromRunningVersion(pair, arrivals, delta);
      case 'version-removed':
        return (await toEarlierVersion(pair.was, delta)) ?? [];
      default:
        return pair.relation === 'removed' && pair.contract.onlyDescribes ? [] : pair;
    }
  });
  // A flaw that leaves a file's contracts readable was the merge's concern.
  const problems = delta.problems.map(async (problem) =>
    (await delta.head.index.inFiles([problem.path])).length > 0 ? [] : problem,
  );
  return {
    ...delta,
    pairs: (await Promise.all(pairs)).flat(),
    problems: (await Promise.all(problems)).flat(),
    unrecognised: [],
    demoted: [],
  };
}

/** What the later of the two sides says of a contract, and so of who reads it today. */
export function latestWordOn({ was, is, contract }: ContractChange, { head }: Delta, { kind }: Course): Resource {
  return (kind === 'release' ? is : (was ?? is)) ?? head.resourceOf(contract);
}

/** The earlier side's own records are out of date. Linked repositories are read as they are today, from either side. */
export async function pinsToday(pair: ContractChange, delta: Delta, course: Course): Promise<Pin[]> {
  const latest = latestWordOn(pair, delta, course);
  const other = [pair.was, pair.is].find((side) => side && side !== latest);
  const copies = other ? (await pinsOf(other)).filter(({ repository }) => repository) : [];
  return [...(await pinsOf(latest)), ...copies];
}

function isArrival({ relation }: ContractChange): boolean {
  return relation === 'added' || relation === 'next-version' || relation === 'next-major';
}

/** The version files that came in between never ran. */
async function fromRunningVersion(
  pair: Extract<ContractChange, { relation: 'edited' | 'next-version' }>,
  arrivals: ReadonlyMap<Contract, ContractChange>,
  { scope }: Delta,
): Promise<ContractChange> {
  let first: ContractChange = pair;
  while (first.relation === 'next-version' && arrivals.has(first.before)) first = arrivals.get(first.before) ?? first;
  if (first.relation !== 'next-version') return { ...pair, changes: [] };
  const { was } = first;
  const leap = { ...pair, before: was.contract, was };
  return leap.before === pair.before
    ? pair
    : { ...leap, changes: await changesBetween(leap.before, pair.after, scope, leap) };
}

/** With its latest version files gone, a contract is written and read as the last one that is left. */
async function toEarlierVersion(was: Resource, { base, head, scope }: Delta): Promise<ContractChange | undefined> {
  const before = was.contract;
  const nearest = async (side: typeof base, paths: readonly string[]): Promise<Contract | undefined> => {
    const other = counterpart(before, await side.index.inFiles(paths.slice(0, 1)), true);
    return other && !isMajorStep(before, other, scope(before.path).versioning) ? other : undefined;
  };
  const [onBase, onHead] = await Promise.all([seriesAround(base.index, before), seriesAround(head.index, before)]);
  if ((await nearest(base, onBase.later)) || (await nearest(head, onHead.later))) return undefined;
  const after = await nearest(head, onHead.earlier);
  if (!after) return undefined;
  const changes = await changesBetween(before, after, scope, { relation: 'next-version', before, after });
  const { role, isEvent } = was;
  const is = head.resourceOf(after);
  return { relation: 'edited', isSurvivor: true, before, after, was, is, contract: after, role, isEvent, changes };
}
