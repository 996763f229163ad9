import { spellingOf } from '../../../records/consumers/spelling.js';
import type { Catalog, CatalogEvent, CatalogTopic, Ending, Reader } from '../../../report/catalog.js';
import { distinctSlugs, slugOf } from '../../../report/slugs.js';
import { compareText, groupBy, unique } from '../../../support/collections.js';
import { ownersOf } from './search.js';

/** An application, once however its name is spelt. */
export interface Subscriber {
  id: string;
  name: string;
  teams: string[];
  events: { event: CatalogEvent; reader: Reader }[];
  topics: CatalogTopic[];
  endings: Ending[];
}

/** How one page finds another. */
export interface Links {
  /** By name. */
  consumers: Subscriber[];
  teams: Map<string, Subscriber[]>;
  event(id: string): CatalogEvent | undefined;
  /** The id of the event that a name stands for, when there is just one. */
  idNamed(name: string): string | undefined;
  consumer(name: string): Subscriber | undefined;
  teamId(name: string): string | undefined;
  topic(name: string): CatalogTopic | undefined;
  topicAnchor(name: string): string | undefined;
  endingAnchor(ending: Ending): string;
  endingsOfEvent(id: string): Ending[];
  endingsOfTopic(name: string): Ending[];
}

export function linksIn(catalog: Catalog): Links {
  const { events, topics, endings } = catalog;
  const byId = new Map(events.map((event) => [event.id, event]));
  const [byName, byTitle] = [groupBy(events, ({ name }) => name), groupBy(events, ({ title }) => title)];
  const topicsByName = new Map(topics.map((topic) => [topic.name, topic]));
  const anchors = distinctSlugs([...topicsByName.keys()], slugOf, String);
  const endingAnchors = distinctSlugs(
    endings,
    ({ name }) => slugOf(name),
    ({ key }) => key,
  );
  const consumers = subscribersIn(catalog);
  const teams = listedUnder([...consumers.values()], (each) => each.teams);
  const teamIds = distinctSlugs([...teams.keys()], slugOf, String);
  const ofEvents = listedUnder(endings, (ending) => ending.events.map(({ id }) => id));
  const ofTopics = listedUnder(endings, (ending) => ending.topics);
  return {
    consumers: [...consumers.values()].sort((a, b) => compareText(a.name, b.name)),
    teams,
    event: (id) => byId.get(id),
    idNamed(name) {
      const named = byName.get(name) ?? byTitle.get(name);
      return named?.length === 1 ? named[0].id : undefined;
    },
    consumer: (name) => consumers.get(spellingOf(name)),
    teamId: (name) => teamIds.get(name),
    topic: (name) => topicsByName.get(name),
    topicAnchor: (name) => `topic-${anchors.get(name)}`,
    endingAnchor: (ending) => `end-${endingAnchors.get(ending)}`,
    endingsOfEvent: (id) => ofEvents.get(id) ?? [],
    endingsOfTopic: (name) => ofTopics.get(name) ?? [],
  };
}

export function fieldAnchor(path: string): string {
  return `field-${slugOf(path)}`;
}

function listedUnder<Item>(items: readonly Item[], keysOf: (item: Item) => readonly string[]): Map<string, Item[]> {
  const pairs = items.flatMap((item) => unique(keysOf(item)).map((key) => ({ key, item })));
  return new Map(
    Array.from(
      groupBy(pairs, ({ key }) => key),
      ([key, own]) => [key, own.map(({ item }) => item)],
    ),
  );
}

function subscribersIn({ events, topics, endings }: Catalog): Map<string, Subscriber> {
  const readings: { reader: Reader; event?: CatalogEvent; topic?: CatalogTopic }[] = [
    ...events.flatMap((event) => event.consumers?.map((reader) => ({ reader, event })) ?? []),
    ...topics.flatMap((topic) => topic.consumers?.map((reader) => ({ reader, topic })) ?? []),
    ...endings.flatMap(({ consumers = [] }) => consumers.map((reader) => ({ reader }))),
  ];
  const bySpelling = groupBy(readings, ({ reader }) => spellingOf(reader.name));
  const ids = distinctSlugs(
    [...bySpelling],
    ([, [{ reader }]]) => slugOf(reader.name),
    ([spelling]) => spelling,
  );
  const going = listedUnder(endings, ({ readers }) => readers.map(spellingOf));
  return new Map(
    Array.from(ids, ([[spelling, own], id]) => [
      spelling,
      {
        id,
        name: own[0].reader.name,
        teams: unique(own.flatMap(({ reader }) => ownersOf(reader))),
        events: own.flatMap(({ event, reader }) => (event ? { event, reader } : [])),
        topics: own.flatMap(({ topic }) => topic ?? []),
        endings: going.get(spelling) ?? [],
      },
    ]),
  );
}
