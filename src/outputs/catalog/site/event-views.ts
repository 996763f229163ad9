import type { Catalog, CatalogEvent, CatalogField, EventVersion } from '../../../report/catalog.js';
import { compareText, groupBy, unique } from '../../../support/collections.js';
import { oneLine } from '../../plain.js';
import { FORMAT_TITLES } from '../../wording.js';
import type { Links } from './links.js';

/** The rest of the list is hidden until asked for, so that the browser lays out little. */
const ROWS_AT_ONCE = 50;
const LONGEST_SUMMARY = 160;
const DEEPEST_INDENT = 6;

const VERSION_HEADINGS: Record<EventVersion['kind'], string> = {
  first: 'First version',
  edit: 'Edited',
  next: 'New version',
  major: 'New major version',
};

export function eventsView({ events, topics, sunsets, problems }: Catalog): object {
  const choices = (values: readonly (string | undefined)[]): string[] =>
    unique(values.flatMap((value) => value ?? [])).sort(compareText);
  const labelOf = ({ name, version }: CatalogEvent): string => `${name}\0${version}`;
  const alike = groupBy(events, labelOf);
  // Its path tells an event from another of the same name.
  const qualifierOf = (event: CatalogEvent): string =>
    alike.get(labelOf(event))?.length === 1
      ? event.name.slice(0, -event.title.length - 1)
      : (event.repository ?? event.path);
  return {
    rows: events.map((event, index) => ({
      ...rowOf(event),
      qualifier: qualifierOf(event),
      hidden: index >= ROWS_AT_ONCE,
    })),
    rowsAtOnce: ROWS_AT_ONCE,
    totals: { events: events.length, topics: topics.length, sunsets: sunsets.length, problems: problems.length },
    filters: [
      { facet: 'lifecycle', label: 'Lifecycle', choices: choices(events.map(({ lifecycle }) => lifecycle)) },
      { facet: 'owner', label: 'Owner', choices: choices(events.flatMap(ownersOf)) },
      { facet: 'repository', label: 'Repository', choices: choices(events.map(({ repository }) => repository)) },
      { facet: 'format', label: 'Format', choices: choices(events.map(({ format }) => FORMAT_TITLES[format])) },
    ].filter((filter) => filter.choices.length > 1),
  };
}

function ownersOf({ owner }: CatalogEvent): string[] {
  return owner ? oneLine(owner).split(/ (?=\S*@)/) : [];
}

function rowOf(event: CatalogEvent): object {
  const { name, title, lifecycle, topics, producers, consumers = [], fields } = event;
  const format = FORMAT_TITLES[event.format];
  const about = oneLine(event.meaning ?? event.description ?? '');
  // What the page's script searches, by the word that goes before a colon.
  const facets = {
    name: unique([title, name]),
    field: unique(fields.map(({ path }) => path)),
    topic: topics,
    owner: ownersOf(event),
    producer: producers,
    consumer: consumers.map((consumer) => consumer.name),
    tag: unique(
      [event, ...fields.map(({ stage }) => stage)]
        .flatMap(({ classification }) => classification ?? [])
        .concat(fields.flatMap(({ tags }) => tags)),
    ),
    repository: event.repository ? [event.repository] : [],
    lifecycle: [lifecycle],
    format: [format],
  };
  return {
    ...event,
    format,
    summary: about.length > LONGEST_SUMMARY ? `${[...about].slice(0, LONGEST_SUMMARY).join('')}…` : about,
    facets: Object.entries(facets)
      .filter(([, values]) => values.length > 0)
      .map(([facet, values]) => ({ facet, values: values.map(oneLine).join('\t') })),
  };
}

export function eventView(event: CatalogEvent, links: Links): object {
  const { meaning, description, history, consumers } = event;
  return {
    ...event,
    format: FORMAT_TITLES[event.format],
    about: unique([meaning ?? [], description ?? []].flat()),
    owners: ownersOf(event),
    replacement: event.replacement.map((name) => ({ name, id: links.idNamed(name) })),
    siblings: event.siblings.map(links.event),
    checklist: links.sunsetOf(event.id)?.checklist,
    topics: event.topics.map((name) => ({ name, anchor: links.topicAnchor(name) })),
    consumersAreKnown: consumers !== undefined,
    fields: event.fields.map(fieldRow),
    cutBy: history.cutBy,
    versions: history.versions.map((version) => ({
      ...version,
      heading: VERSION_HEADINGS[version.kind],
      commit: version.commit?.slice(0, 7),
      worst: version.changes[0]?.class,
    })),
  };
}

function fieldRow(field: CatalogField): object {
  const { name, path, depth, tags, stage } = field;
  return {
    field,
    optional: field.optional && !field.optionalByFormat,
    parent: path.slice(0, path.length - name.length),
    indent: Math.min(depth, DEEPEST_INDENT),
    tags: unique([stage.classification ?? [], tags].flat()),
  };
}
