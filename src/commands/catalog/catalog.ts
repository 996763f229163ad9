import type { Problem } from '../../formats/format.js';
import { seenReading } from '../../model/consumers.js';
import type { Event } from '../../model/events.js';
import type { Resource } from '../../model/resource.js';
import { versionOfPath } from '../../model/versions.js';
import type { PolicyInForce } from '../../policy/read.js';
import type { UsageText } from '../../records/consumers/consumer-groups.js';
import { isQualified } from '../../records/consumers/inventory.js';
import type { Catalog, CatalogEvent, CatalogSunset } from '../../report/catalog.js';
import { distinctSlugs, slugOf } from '../../report/slugs.js';
import type { Sunset } from '../../report/sunsets.js';
import type { Comparison } from '../../sources/comparison.js';
import type { Repositories } from '../../sources/linked.js';
import { readAll, type Snapshot } from '../../sources/snapshot.js';
import { compareNaturally, groupBy, unique } from '../../support/collections.js';
import type { Day } from '../../support/days.js';
import { simpleName } from '../../support/words.js';
import { calendarOf } from '../calendar.js';
import { type Member, overviewOf } from '../overview.js';
import type { RegistryAccess } from '../registry.js';
import { condensing } from './condensed.js';
import { examplesFor } from './examples.js';
import { fieldsOf, stageOf } from './fields.js';
import { historiesOf } from './history.js';
import { askRegistry, type Registered } from './registered.js';
import { readersAmong, topicsIn } from './topics.js';

/** A file is repeated for each of its events only up to this many characters in all. */
const MOST_REPEATED = 1_000_000;
const MAJORS_EACH_WAY = 5;

export interface CatalogOptions {
  today: Day;
  usage?: UsageText;
  registry: RegistryAccess;
  repositories?: Repositories;
  /** The last commit against the snapshot. Absent before the first commit. */
  comparison?: Comparison;
  /** Examples and history are most of the work, and only pages show them. */
  forReading: boolean;
}

export async function buildCatalog(snapshot: Snapshot, options: CatalogOptions): Promise<Catalog> {
  const { today, comparison } = options;
  const overview = await overviewOf(snapshot, options.usage, options.repositories);
  const parts = await overview.gather(async (member) => {
    const events = member.events();
    const { problems, entries } = await entriesOf(member, overview.own.policy, options);
    return { member, events, entries, problems: problems.map((each) => inRepository(member.name, each)) };
  });
  const calendar = await calendarOf(overview, today, comparison);
  const problems = [
    ...calendar.problems,
    ...(calendar.problemsElsewhere ?? []).map(({ repository, ...problem }) => inRepository(repository, problem)),
    ...overview.withheld.map((path) => ({ path, message: 'It is private, so its own events are left out.' })),
    ...parts.flatMap((part) => part.problems),
  ];
  const homes = new Map(parts.flatMap(({ member, events }) => events.map((event) => [event, member.name])));
  const idOf = idsOf(homes);
  const entries = parts.flatMap((part) =>
    part.entries.map(([event, entry]): CatalogEvent => {
      const siblings = nearestMajors(event).filter((each) => homes.has(each));
      return { ...entry, id: idOf(event), siblings: siblings.map(idOf) };
    }),
  );
  entries.sort(
    (a, b) =>
      compareNaturally(a.title, b.title) || compareNaturally(a.name, b.name) || compareNaturally(a.path, b.path),
  );
  const topics = topicsIn(
    parts.map(({ member }) => member),
    entries,
  );
  return { today, events: entries, topics, sunsets: linked(calendar.sunsets, entries), problems };
}

function inRepository(name: string | undefined, problem: Problem): Problem {
  return name ? { ...problem, path: `${name}: ${problem.path}` } : problem;
}

type Entry = Omit<CatalogEvent, 'id' | 'siblings'>;

/** `home` is the policy of the repository that the catalog is made in, which alone may name a registry. */
async function entriesOf(
  member: Member,
  home: PolicyInForce,
  { today, comparison, forReading, registry: access }: CatalogOptions,
): Promise<{ entries: [Event, Entry][]; problems: Problem[] }> {
  const { name, repository, policy } = member;
  const events = member.events();
  const condensed = new Set<string>();
  const history = comparison?.history && condensing(comparison.history, condensed);
  const [registry, histories, definitions] = await Promise.all([
    askRegistry(home, access, events),
    // A linked repository comes without its history.
    forReading && !name ? historiesOf(events, member, today, comparison && { ...comparison, history }) : undefined,
    definitionsOf(repository.index.snapshot, events),
  ]);
  const problems = name ? [] : [...registry.problems];
  const entries: [Event, Entry][] = [];
  for (const event of events) {
    const { path } = event.contract;
    const shown = forReading ? await examplesFor(event) : { examples: [], problems: [] };
    problems.push(...shown.problems);
    const description = described(event, registry.registered.get(event));
    entries.push([
      event,
      {
        ...description,
        ...(name && { repository: name }),
        ...(name && description.producers.length === 0 && repository.claims(event.contract) && { producers: [name] }),
        mode: policy.settingsFor(path).compatibility.schema,
        definition: definitions.get(path) ?? `See ${path} in ${name ?? 'the repository'}.`,
        consumers: consumersOf(event.versions.map((version) => repository.resourceOf(version)).reverse()),
        examples: shown.examples,
        history: {
          versions: [],
          ...histories?.get(event),
          isCondensed: event.versions.some((each) => condensed.has(each.path)),
        },
      },
    ]);
  }
  return { entries, problems };
}

type Description = Omit<CatalogEvent, 'id' | 'siblings' | 'mode' | 'definition' | 'examples' | 'history'>;

function described(resource: Resource, registered?: Registered): Description {
  const { contract, records, lifecycle, topics } = resource;
  const { name, path, format, description, scope, exposedDirection } = contract;
  const sender = exposedDirection === 'forward' && scope ? [scope] : [];
  return {
    ...stageOf(lifecycle),
    ...fieldsOf(resource, registered?.tags),
    ...Object.assign({}, ...records.map(({ semantics }) => semantics).reverse()),
    name,
    title: isQualified(contract) ? simpleName(name) : name,
    version: versionOfPath(path)?.label,
    path,
    format,
    description: description ?? contract.payload?.description,
    owner: records.find(({ owner }) => owner)?.owner ?? registered?.owner ?? resource.owner,
    subject: registered?.subject,
    producers: unique([...records.flatMap(({ producer }) => producer ?? []), ...sender]),
    topics,
  };
}

function nearestMajors(event: Event): Event[] {
  const at = event.majors.indexOf(event);
  return event.majors
    .slice(Math.max(0, at - MAJORS_EACH_WAY), at + MAJORS_EACH_WAY + 1)
    .filter((other) => other !== event);
}

/** Whoever reads an earlier version file reads the event. */
function consumersOf(versions: readonly Resource[]): CatalogEvent['consumers'] {
  const known = versions.flatMap((version) => {
    const seen = seenReading(version);
    return version.consumers || seen.length > 0 ? [[...(version.consumers ?? []), ...seen]] : [];
  });
  return known.length > 0 ? readersAmong(known) : undefined;
}

/** A later major says which it is, so that its coming leaves the first one's address as it was. */
function idsOf(homes: ReadonlyMap<Event, string | undefined>): (event: Event) => string {
  const slugFor = ({ contract: latest, previous }: Event): string => {
    const version = previous?.name === latest.name ? versionOfPath(latest.path) : undefined;
    return slugOf(version ? `${latest.name} ${version.major ? `v${version.major}` : version.label}` : latest.name);
  };
  const ids = distinctSlugs([...homes.keys()], slugFor, (event) => {
    const [first] = event.versions;
    return JSON.stringify([first?.format, first?.scope, first?.name, first?.path]) + (homes.get(event) ?? '');
  });
  return (event) => ids.get(event) as string;
}

async function definitionsOf(snapshot: Snapshot, events: readonly Event[]): Promise<Map<string, string>> {
  const byPath = groupBy(events, ({ contract }) => contract.path);
  const files = await readAll(snapshot, byPath.keys());
  const fitting = files.filter(({ path, text }) => text.length * (byPath.get(path)?.length ?? 1) <= MOST_REPEATED);
  return new Map(fitting.map(({ path, text }) => [path, text]));
}

/** Among the events of one name, a sunset belongs to the one that carries its date. */
function linked(sunsets: readonly Sunset[], events: readonly CatalogEvent[]): CatalogSunset[] {
  const byName = groupBy(events, ({ name }) => name);
  return sunsets.map((sunset) => {
    const { kind, name, field, date } = sunset;
    const named = kind === 'event' || field ? byName.get(field ? name.slice(0, -field.length - 1) : name) : undefined;
    const dated = named?.filter(
      (event) =>
        event.repository === sunset.repository &&
        (field ? event.fields.find(({ path }) => path === field)?.stage : event)?.sunset === date,
    );
    return { ...sunset, event: dated?.length === 1 ? dated[0]?.id : undefined };
  });
}
