// The contracts that will be judged more lightly after the merge. Most of the ways there leave their files untouched.
import { formatOf } from '../formats/index.js';
import { CONTRACT_EXTENSIONS, type ContractIndex, type Sides } from '../model/contract-index.js';
import { fixturesGained, liesAmongFixtures } from '../model/fixtures.js';
import { familyOf, keyOf } from '../model/identity.js';
import type { Repository } from '../model/repository.js';
import type { Resource } from '../model/resource.js';
import { bodiesOf, isLower } from '../model/roles.js';
import { describesSettings } from '../model/settings.js';
import { placeOf } from '../model/shared-types.js';
import type { Comparison } from '../sources/comparison.js';
import { groupBy, unique } from '../support/collections.js';
import { extensionOf } from '../support/paths.js';
import { USES, type Use } from '../support/vocabulary.js';
import { simpleName } from '../support/words.js';
import type { ContractChange } from './change.js';
import { formerEventsAmong } from './former-events.js';
import { openAround, type Repositories } from './roles.js';

export interface Lowering {
  was: Resource;
  is: Resource;
}

export async function findLowerings(
  pairs: readonly ContractChange[],
  known: Repositories,
  { changedPaths, history }: Comparison,
): Promise<Lowering[]> {
  const sides = { base: known.base.index, head: known.head.index };
  const moved = new Map(
    pairs.flatMap(({ relation, before, after }) => (relation === 'edited' ? [[keyOf(before), keyOf(after)]] : [])),
  );
  const lighter = pairs.flatMap((pair) =>
    pair.relation === 'next-version' && pair.role === 'event' && (pair.is.role === 'api' || pair.is.isCopy) ? pair : [],
  );
  const nextVersions = new Map(lighter.map(({ before, after }) => [keyOf(before), keyOf(after)]));
  const bodies = await newBodies(sides, changedPaths);
  const suspects = await Promise.all([
    pairs.flatMap(ownSuspects),
    lighter.flatMap(({ before, after }) => [before.path, after.path]),
    newlyCalled(pairs, known.base),
    newlyInSettings(pairs),
    released(pairs, sides.head),
    bodies,
    turnedFixtures(pairs, sides, changedPaths),
  ]);
  const paths = unique(suspects.flat()).filter(sides.head.isJudged);
  if (paths.length === 0) return [];

  const { base, head } = await openAround(sides, paths, changedPaths);
  // Later versions answer to the newest one, so the series has its role.
  const successions = successionsIn(paths, { base, head }, new Map([...moved, ...nextVersions]));
  const lowered = successions.filter(isLowered);
  // Endpoints are not compared, so nothing else would see one go and come back over an edited body.
  const oneWay = successions.filter((each) => bodies.includes(each.was.contract.path) && lostUseOf(each));
  const parts = lowered.flatMap(({ was }) => (was.role === 'event' && !standsAlone(was) ? was.contract : []));
  const formerEvents = await formerEventsAmong(
    parts.filter(({ kind }) => kind === 'message'),
    base,
    history,
  );
  const awaited = awaitingTheirCalls(lowered, head);
  const own = lowered.filter(({ was }) => (standsAlone(was) || formerEvents.has(was.contract)) && !awaited.has(was));
  return [...own, ...oneWay];
}

/** The half of calls that an API's type no longer travels in. */
export function lostUseOf({ was, is }: Lowering): Use | undefined {
  return was.role === 'api' && is.role === 'api' ? was.usedAs.find((use) => !is.usedAs.includes(use)) : undefined;
}

function isLowered({ was, is }: Lowering): boolean {
  return isLower(is.role, was.role);
}

/** One snapshot under two policies: a service or a reply that comes to be judged makes an API of what it uses. */
export async function loweredByNewUsers(sides: Sides): Promise<Lowering[]> {
  const counts = ({ isJudged, scope }: ContractIndex, path: string): string => `${isJudged(path)} ${scope(path).role}`;
  const all = await sides.head.snapshot.paths(CONTRACT_EXTENSIONS);
  const fresh = all.filter(
    (path) => sides.head.isJudged(path) && counts(sides.base, path) !== counts(sides.head, path),
  );
  const used = unique((await sides.head.inFiles(fresh)).flatMap((each) => each.files()));
  const paths = used.filter(
    (path) => sides.base.isJudged(path) && counts(sides.base, path) === counts(sides.head, path),
  );
  if (paths.length === 0) return [];
  const lowered = successionsIn(paths, await openAround(sides, paths, []), new Map()).filter(isLowered);
  return lowered.filter(({ was, is }) => is.role === 'api' && standsAlone(was));
}

/** `moved` gives the new key of each contract that has one. */
function successionsIn(
  paths: readonly string[],
  { base, head }: Repositories,
  moved: ReadonlyMap<string, string>,
): Lowering[] {
  const [asked, successors] = [new Set(paths), groupBy(head.names.contracts, keyOf)];
  return [...base.names.contracts].flatMap((before): Lowering[] => {
    const [after] = (asked.has(before.path) && successors.get(moved.get(keyOf(before)) ?? keyOf(before))) || [];
    const [was, is] = [base.resourceOf(before), after && head.resourceOf(after)];
    return is && before.kind !== 'file' ? [{ was, is }] : [];
  });
}

/** A shared type only follows its users, and what happens to those is judged. */
function standsAlone({ isEvent, keyOf, role, contract }: Resource): boolean {
  return isEvent || keyOf.length > 0 || familyOf(contract.kind) !== 'schema' || role !== 'event';
}

/** Where a record goes or a copy takes over, too few of the contract's users are known to tell the role that is left. */
function ownSuspects(pair: ContractChange): string[] {
  if (pair.relation !== 'edited') return [];
  const { was, is, isSurvivor } = pair;
  const isInDoubt = was.isEvent && (isSurvivor || was.references.length > is.references.length);
  return isInDoubt || isLower(is.role, was.role) ? [was.contract.path, is.contract.path] : [];
}

/** The files that the schemas of settings come to depend on. */
function newlyInSettings(pairs: readonly ContractChange[]): string[] {
  return pairs.flatMap(({ before, after }) => {
    const known = new Set(before && describesSettings(before) ? before.files() : []);
    return after && describesSettings(after) ? after.files().filter((path) => !known.has(path)) : [];
  });
}

/** The files of what a call's contracts begin to use, unless the base is known to have a use for it. */
function newlyCalled(pairs: readonly ContractChange[], base: Repository): string[] {
  const used = pairs.flatMap(({ is }) =>
    is && is.role !== 'event' && is.role !== 'fixture' ? is.contract.uses() : [],
  );
  if (used.length === 0) return [];
  const users = [...base.names.contracts].filter((each) => base.resourceOf(each).role !== 'fixture');
  const known = new Set([
    ...users.flatMap((user) => user.uses().map(placeOf)),
    ...pairs.flatMap(({ contract }) => placeOf(contract)),
  ]);
  return used.flatMap((each) => (known.has(placeOf(each)) ? [] : each.path));
}

/** The files that an event stops using, where something lighter may be left as their only user. */
async function released(pairs: readonly ContractChange[], head: ContractIndex): Promise<string[]> {
  const lost = pairs.flatMap(({ relation, was, after }) => {
    if (was?.role !== 'event' || (relation !== 'edited' && relation !== 'removed')) return [];
    const kept = new Set(after?.uses().map(placeOf));
    return was.contract.uses().some((each) => !kept.has(placeOf(each))) ? was.contract.files() : [];
  });
  const contracts = await head.inFiles(unique(lost));
  const words = unique(contracts.flatMap((each) => formatOf(each).callWords));
  const extensions = unique(contracts.flatMap((each) => [...formatOf(each).extensions, '.raml']));
  const hasCalls = (await head.snapshot.search(words, extensions)).length > 0;
  return contracts.flatMap(({ path, format }) =>
    hasCalls || head.scope(path).role || liesAmongFixtures(path, format) ? path : [],
  );
}

/** The files that changed RAML and OpenAPI documents use otherwise than before. */
async function newBodies({ base, head }: Sides, changedPaths: readonly string[]): Promise<string[]> {
  const [was, is] = await Promise.all([bodiesOf(base, changedPaths, false), bodiesOf(head, changedPaths, false)]);
  const keysOf = (bodies: typeof was): Set<string> =>
    new Set(bodies.map(({ path, use, isWhole }) => `${use} ${isWhole} ${path}`));
  const [old, next] = [keysOf(was), keysOf(is)];
  const differing = [...was, ...is].filter((body) => [...keysOf([body])].some((key) => old.has(key) !== next.has(key)));
  const onBase = await Promise.all(unique(differing.map(({ path }) => path)).map((path) => base.snapshot.read(path)));
  return onBase.flatMap((file) => file?.path ?? []);
}

/** The files in test folders that were the only ones of their format. */
async function turnedFixtures(
  pairs: readonly ContractChange[],
  { base, head }: Sides,
  changedPaths: readonly string[],
): Promise<string[]> {
  const stayed = new Set(pairs.flatMap(({ relation, before }) => (relation === 'edited' ? before.path : [])));
  const fresh = changedPaths.filter(
    (path) => CONTRACT_EXTENSIONS.includes(extensionOf(path)) && !stayed.has(path) && head.isJudged(path),
  );
  const files = await Promise.all(fresh.map((path) => head.snapshot.read(path)));
  const sources = files.flatMap((file) => (file ? head.sourcesOf(file) : []));
  const arrived = [...sources, ...pairs.flatMap(({ relation, after }) => (relation === 'added' ? after : []))];
  const formats = unique(arrived.flatMap(({ path, format }) => (liesAmongFixtures(path, format) ? [] : format)));
  return fixturesGained(base, head, formats);
}

/**
 * `GetJobRequest` may be merged before `rpc GetJob`. It was no event if nothing named it one, and it came with its
 * reply or lay among the messages of other calls.
 */
function awaitingTheirCalls(lowered: readonly Lowering[], head: Repository): Set<Resource> {
  const unclaimed = lowered.filter(
    ({ was, is }) => is.role === 'api' && was.references.length === 0 && !head.index.scope(was.contract.path).role,
  );
  const byPlace = new Map(unclaimed.map(({ was, is }) => [placeOf(is.contract), was]));
  const liesAmongCalls = ({ repository, contract }: Resource): boolean =>
    [...repository.names.contracts].some(
      (other) => other.path === contract.path && repository.resourceOf(other).role === 'api',
    );
  const stemOf = ({ contract }: Resource): string | undefined =>
    /^(.+)(Request|Response|Reply)$/.exec(simpleName(contract.name))?.[1];
  const calls = [...head.names.contracts].flatMap((contract) => contract.calls?.() ?? []);
  return new Set(
    calls.flatMap((call) => {
      const halves = USES.flatMap((use) => call[use].flatMap((each) => byPlace.get(placeOf(each)) ?? []));
      const own = unique(halves).filter((each) => stemOf(each) !== undefined);
      const isPair = own.length > 1 && own.every((each) => stemOf(each)?.endsWith(call.name));
      return isPair ? own : own.filter(liesAmongCalls);
    }),
  );
}
