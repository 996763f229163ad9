import type { Catalog, Ending } from '../../../report/catalog.js';
import { groupBy, lazy } from '../../../support/collections.js';
import { count } from '../../../support/words.js';
import { fieldAnchor, type Links } from './links.js';
import { type Facets, facetsOf, ownerFacet, searchView } from './search.js';

const SOON = 30;
const MOST_EVENTS_NAMED = 8;

const months = lazy(() => new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' }));

/** Months in order, with today in its place among them, and then what has no date. */
export function sunsetsView({ endings, today }: Catalog, links: Links): object {
  const cards = endings.map((ending) => ({ ending, view: cardOf(ending, links), facets: facetsFor(ending, links) }));
  const monthsOf = (isWanted: (daysLeft: number) => boolean): object[] =>
    Array.from(
      groupBy(
        cards.filter(({ ending: { daysLeft = Number.POSITIVE_INFINITY } }) => isWanted(daysLeft)),
        ({ ending: { date } }) => (date ? months().format(Date.parse(date)) : 'No date yet'),
      ),
      ([month, due]) => ({ month, entries: due.map(({ view, facets }) => ({ ...view, facets })) }),
    );
  const labels = {
    consumer: 'Consumer',
    team: 'Consuming team',
    owner: 'Owner',
    kind: 'Kind',
    repository: 'Repository',
  };
  return {
    today,
    isEmpty: endings.length === 0,
    search: searchView('sunset', 'Name, consumer, team or owner', cards, labels),
    past: monthsOf((daysLeft) => daysLeft < 0),
    coming: monthsOf((daysLeft) => daysLeft >= 0),
  };
}

function facetsFor(ending: Ending, links: Links): Facets {
  const readers = ending.readers.map((name) => links.consumer(name));
  return facetsOf({
    name: [ending.name, ...ending.events.map(({ id }) => links.event(id)?.name)],
    topic: ending.topics,
    consumer: readers.map((each) => each?.name),
    team: readers.flatMap((each) => each?.teams),
    owner: ownerFacet(ending),
    kind: [kindOf(ending)],
    repository: [ending.repository],
    about: [ending.reason, ...ending.replacement],
  });
}

const kindOf = ({ kind }: Ending): string => kind.replace('-', ' ');

/** A sunset is the first day on which something may go. A dual publish must have ended by its date. */
export function timingOf({ kind, date, daysLeft }: Ending): { when: string; urgency: string; date?: string } {
  if (daysLeft === undefined) return { when: 'no date yet', urgency: 'later' };
  const days = count(Math.abs(daysLeft), 'day');
  const past = kind === 'dual-publish' ? `overdue by ${days}` : `${days} ago`;
  return {
    date,
    when: daysLeft === 0 ? 'today' : daysLeft < 0 ? past : `in ${days}`,
    urgency: daysLeft < 0 ? 'breaking' : daysLeft <= SOON ? 'dangerous' : 'later',
  };
}

/** One line about it. `id` is the event that it is seen from. */
export function briefOf(ending: Ending, links: Links, id?: string): object {
  const seen = ending.events.find((each) => each.id === id);
  const isOfField = ending.kind === 'field';
  return {
    ...timingOf(ending),
    kind: kindOf(ending),
    name: seen?.field ?? ending.name,
    href: seen?.field ? `#${fieldAnchor(seen.field)}` : undefined,
    anchor: links.endingAnchor(ending),
    isSuccessor: seen?.isSuccessor,
    reason: ending.reason,
    replacement: ending.replacement.map((name) => ({ name, id: isOfField ? undefined : links.idNamed(name) })),
  };
}

export function cardOf(ending: Ending, links: Links): object {
  const { kind, name, topics, consumers } = ending;
  const events = ending.events.flatMap(({ id, field, isSuccessor }) => {
    const event = links.event(id);
    const href = `events/${id}.html${field ? `#${fieldAnchor(field)}` : ''}`;
    const isItself = name === (field ? `${event?.name}.${field}` : event?.name);
    return isSuccessor ? [] : { title: [event?.title, event?.version].join(' ').trim(), href, isItself };
  });
  const own = events.find(({ isItself }) => isItself) ?? (kind === 'event' ? events[0] : undefined);
  const others = events.filter((each) => each !== own);
  return {
    ...ending,
    ...briefOf(ending, links),
    href: own?.href ?? (topics[0] && `topics.html#${links.topicAnchor(topics[0])}`),
    events: others.slice(0, MOST_EVENTS_NAMED),
    moreEvents: Math.max(0, others.length - MOST_EVENTS_NAMED),
    eventsLabel: own ? 'Also in' : 'Concerns',
    consumers: consumers?.map((each) => ({ name: each.name, id: links.consumer(each.name)?.id })),
    consumersAreKnown: consumers !== undefined,
  };
}
