import { strayNamesIn } from '../checks/records/references.js';
import type { Contract, Problem } from '../formats/format.js';
import { eventsIn } from '../model/events.js';
import { statedSubject } from '../model/registrations.js';
import type { Resource } from '../model/resource.js';
import { KEPT_AS_COPY, resemblanceOf, UNREAD_EXTENSIONS, whyLeftOut, whyUnread } from '../model/unread.js';
import { breachSentence } from '../policy/changes.js';
import type { PolicyInForce } from '../policy/read.js';
import { nameOf } from '../policy/shared.js';
import type { Fault, GuardedContract, Status } from '../report/status.js';
import type { Snapshot } from '../sources/snapshot.js';
import { readAll } from '../sources/snapshot.js';
import { compareText, groupBy, unique } from '../support/collections.js';
import type { Day } from '../support/days.js';
import { code } from '../support/words.js';
import type { Overview } from './overview.js';
import type { Survey } from './survey.js';

/** With the events and topics of the linked repositories, each once. */
export async function statusAcross(overview: Overview, today: Day): Promise<Status> {
  const own = await statusOf(overview.own, today);
  if (overview.own.policy.links.length === 0) return own;
  const [, ...others] = await overview.gather(
    async ({ name = '', events, contracts, repository, policy, problems }) => {
      const published = new Set(events().map(({ contract }) => contract));
      const topics = contracts.filter((each) => each.kind === 'topic' && !each.channels);
      const rows = [...published, ...topics].map((contract) => ({
        ...describe(repository.resourceOf(contract), published, policy.settingsFor(contract.path).compatibility.schema),
        repository: name,
      }));
      const gaps = problems.map(({ path, message }) => `${code(path)} in ${code(name)} is invalid. ${message}`);
      return { name, gaps, rows: rows.filter(({ role }) => role === 'event').sort(byPlace) };
    },
  );
  return {
    ...own,
    contracts: [...own.contracts, ...others.flatMap(({ rows }) => rows)],
    linked: {
      repositories: others.map(({ name }) => name),
      gaps: [...overview.unread().map(({ message }) => message), ...others.flatMap(({ gaps }) => gaps)],
      withheld: overview.withheld,
    },
  };
}

function byPlace(a: GuardedContract, b: GuardedContract): number {
  return compareText(a.path, b.path) || compareText(a.name, b.name);
}

/** What is guarded in a whole snapshot and as what, and what is not. */
export async function statusOf(survey: Survey, today: Day): Promise<Status> {
  const { policy, repository, contracts } = survey;
  const events = new Set(eventsIn(repository).map(({ contract }) => contract));
  const { index } = repository;
  const pins = await index.inFiles([...repository.pins.keys()].filter((path) => !index.isJudged(path)));
  const guarded = [...contracts, ...pins]
    .filter(({ kind }) => kind !== 'file')
    .map((contract) =>
      describe(repository.resourceOf(contract), events, policy.settingsFor(contract.path).compatibility.schema),
    );
  return {
    policy: await describePolicy(policy, index.snapshot),
    contracts: guarded.sort(byPlace),
    notJudged: (await notJudgedIn(survey)).sort((a, b) => compareText(a.path, b.path)),
    unresolved: unresolvedIn(contracts.filter((contract) => repository.resourceOf(contract).role !== 'fixture')),
    strayRecords: (await strayNamesIn(repository, today)).map(({ at, message }) => ({ ...at, message })),
  };
}

async function describePolicy(policy: PolicyInForce, snapshot: Snapshot): Promise<Status['policy']> {
  const { files, problems, shared, locks } = policy;
  const breaches = (await policy.breaches(snapshot)).map((breach) => breachSentence(policy, breach));
  return {
    path: files[0]?.path,
    enforce: policy.policy.enforce,
    problems: problems.map(faultOf),
    ...(shared.length > 0 && { extends: shared.map(({ address }) => nameOf(address)) }),
    ...(locks.length > 0 && { locked: { by: locks.map(({ name }) => name), breaches } }),
  };
}

function faultOf({ path, line, message }: Problem): Fault {
  return { path, line, message };
}

function describe(resource: Resource, events: ReadonlySet<Contract>, mode: string): GuardedContract {
  const { contract, role, roleReason, lifecycle, topics, owner, consumers } = resource;
  const { name, path, format, environment } = contract;
  const stage = lifecycle.deprecated ? 'deprecated' : lifecycle.experimental && 'experimental';
  return {
    name,
    path,
    format,
    role,
    roleReason,
    kind: kindOf(resource, events),
    mode,
    stage: stage || undefined,
    environment: environment || undefined,
    topics: topics.length > 0 && contract.kind !== 'topic' ? topics : undefined,
    subject: statedSubject(resource),
    owner,
    consumers: consumers?.map((consumer) => consumer.name),
  };
}

function kindOf({ contract, isEvent, homes }: Resource, events: ReadonlySet<Contract>): GuardedContract['kind'] {
  const { kind } = contract;
  if (kind === 'service' || kind === 'channel' || kind === 'topic') return kind;
  if (!isEvent) return homes.length > 0 ? 'copy' : 'type';
  return events.has(contract) ? 'event' : 'version';
}

export async function notJudgedIn({ policy, repository, contracts, problems }: Survey): Promise<Status['notJudged']> {
  const { index } = repository;
  const { scope } = policy;
  const files = await readAll(index.snapshot, await index.snapshot.paths(UNREAD_EXTENSIONS));
  const declaring = groupBy(contracts, ({ path }) => path);
  const used = new Set(unique(contracts.map((contract) => contract.files())).flat());
  const faults = groupBy(problems, ({ path }) => path);
  for (const { path } of policy.files) faults.delete(path);
  // A format also claims files that only lead to contracts, so it takes a reading to tell.
  const aside = files.filter(({ path }) => !index.isJudged(path)).flatMap((file) => index.sourcesOf(file));
  const claimed = new Set(
    (await index.load(aside)).flatMap((loaded) => [...loaded.contracts, ...loaded.problems].map(({ path }) => path)),
  );
  return files.flatMap((file): Status['notJudged'] => {
    const { path } = file;
    if (claimed.has(path)) return [{ path, reason: whyLeftOut(scope, path) ?? KEPT_AS_COPY }];
    const [fault] = faults.get(path) ?? [];
    if (fault) return [{ path, reason: fault.message, line: fault.line, invalid: true }];
    const reason = whyUnread(declaring.get(path) ?? []);
    if (reason) return [{ path, reason }];
    const look = resemblanceOf(scope, file, declaring.has(path) || used.has(path));
    return look ? [{ path, reason: look.reason }] : [];
  });
}

function unresolvedIn(contracts: readonly Contract[]): Status['unresolved'] {
  const all = contracts.flatMap((contract) => contract.unresolved().map((reference) => ({ reference, contract })));
  return Array.from(
    groupBy(all, ({ reference }) => reference),
    ([reference, users]) => ({
      reference,
      paths: unique(users.map(({ contract }) => contract.path)).sort(compareText),
    }),
  ).sort((a, b) => b.paths.length - a.paths.length || compareText(a.reference, b.reference));
}

/** The part of a status that is about one file or folder. */
export function statusWithin(status: Status, place: string): Status {
  const holds = (path: string): boolean => place === '' || `${path}/`.startsWith(`${place}/`);
  const within = <Item extends { path: string }>(items: Item[]): Item[] => items.filter(({ path }) => holds(path));
  return {
    policy: status.policy,
    contracts: within(status.contracts).filter(({ repository }) => !repository),
    notJudged: within(status.notJudged),
    unresolved: status.unresolved
      .map(({ reference, paths }) => ({ reference, paths: paths.filter(holds) }))
      .filter(({ paths }) => paths.length > 0),
    strayRecords: within(status.strayRecords),
  };
}
