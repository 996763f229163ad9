// The events of a whole repository, each once, however many files and versions declare it.
import type { Contract } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { compareNaturally, compareText, groupBy } from '../support/collections.js';
import { withoutExtension } from '../support/paths.js';
import type { Repository } from './repository.js';
import type { Resource } from './resource.js';
import { familyName, isMajorStep, unversionedName, versionOfPath } from './versions.js';

/** Stands where its neighbours have a version, and is what the next of them is made from. */
const WORKING_COPY = /(?<=^|\/)(current|latest)(?=$|[/.])/;

/** One event, up to its next major version. As a resource it is its latest version. */
export interface Event extends Resource {
  /** Oldest first. */
  versions: Contract[];
  /** The last version of the major before it. */
  previous?: Contract;
  /** All its majors, this one included. */
  majors: Event[];
}

export function eventsIn(repository: Repository): Event[] {
  const seriesOf = ({ path }: Contract): string | undefined => versionOfPath(path)?.series;
  const families = groupBy(withoutRenderings(declarationsIn(repository)), (each) =>
    [each.format, seriesOf(each) ?? each.scope, unversionedName(each.name)].join('\0'),
  );
  return Array.from(families.values()).flatMap((contracts) => {
    const byPath = seriesOf(contracts[0]) !== undefined;
    contracts.sort(
      (a, b) =>
        (byPath ? 0 : compareNaturally(a.name, b.name)) ||
        compareNaturally(a.path, b.path) ||
        compareNaturally(a.name, b.name),
    );
    const events: Event[] = [];
    for (const contract of contracts) {
      const last = events.at(-1);
      const first = { ...repository.resourceOf(contract), versions: [contract] };
      // Two teams can use one name.
      if (!last || (!byPath && last.contract.name === contract.name)) events.push({ ...first, majors: [] });
      else if (!byPath || isMajorStep(last.contract, contract, repository.index.scope(contract.path).versioning))
        events.push({ ...first, previous: last.contract, majors: last.majors });
      else Object.assign(last, first, { versions: [...last.versions, contract] });
    }
    for (const event of events) event.majors.push(event);
    return events;
  });
}

const isOfApplication = (contract: Contract): boolean => formatOf(contract).declares === 'application';

/** One application's document can be kept as both JSON and YAML. The first speaks for both. */
function withoutRenderings(events: readonly Contract[]): Contract[] {
  const documents = groupBy(events, (each) => (isOfApplication(each) ? withoutExtension(each.path) : each.path));
  return Array.from(documents.values()).flatMap((together) => {
    const byName = groupBy(
      together.toSorted((a, b) => compareText(a.path, b.path)),
      ({ name }) => name,
    );
    return together.filter(({ name, path }) => byName.get(name)?.[0].path === path);
  });
}

function declarationsIn(repository: Repository): Contract[] {
  const contracts = [...repository.names.contracts];
  const events = contracts.filter((contract) => repository.resourceOf(contract).isEvent);
  const told = new Set(events.flatMap(standsFor));
  const versioned = groupBy(contracts, ({ name, path }) => `${name}\0${versionOfPath(path)?.series}`);
  const isWorkingCopy = (event: Contract): boolean => {
    const series = WORKING_COPY.test(event.path) && versionOfPath(event.path.replace(WORKING_COPY, 'v1'))?.series;
    const released = series ? (versioned.get(`${event.name}\0${series}`) ?? []) : [];
    const recorded = new Set(released.flatMap((each) => repository.resourceOf(each).records));
    return released.length > 0 && repository.resourceOf(event).records.every((record) => recorded.has(record));
  };
  return events.filter((event) => !placesOf(event).some((place) => told.has(place)) && !isWorkingCopy(event));
}

/** An application's message stands for the schema that it wraps, and a sender's for the copies that receivers keep. */
function standsFor(event: Contract): string[] {
  if (!isOfApplication(event) && !event.payload) return [];
  const name = familyName(event.name);
  const sent = event.exposedDirection === 'forward' ? (event.topics ?? []) : [];
  return [...event.files().map((path) => `file\0${path}\0${name}`), ...sent.map((topic) => `topic\0${topic}\0${name}`)];
}

function placesOf(event: Contract): string[] {
  const { name, path, exposedDirection, topics = [] } = event;
  if (!isOfApplication(event) && !event.payload) return [`file\0${path}\0${familyName(name)}`];
  return exposedDirection === 'backward' ? topics.map((topic) => `topic\0${topic}\0${familyName(name)}`) : [];
}
