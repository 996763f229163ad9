// What a consumer, or all of a team's, reads, and what of that is going away.
import type { Ending } from '../../../report/catalog.js';
import { compareNaturally, groupBy, unique } from '../../../support/collections.js';
import { cardOf, timingOf } from './ending-views.js';
import type { Links, Subscriber } from './links.js';
import { facetsOf, NO_OWNER, searchView } from './search.js';

function teamsOf({ teams }: Subscriber, links: Links): object[] {
  return teams.map((name) => ({ name, id: links.teamId(name) }));
}

export function consumersView(links: Links): object {
  const rows = links.consumers.map((consumer) => {
    const { name, teams, endings } = consumer;
    return {
      ...consumer,
      teams: teamsOf(consumer, links),
      next: endings[0] && timingOf(endings[0]),
      facets: facetsOf({ name: [name], consumer: [name], team: teams.length > 0 ? teams : [NO_OWNER] }),
    };
  });
  return { rows, search: searchView('consumer', 'Consumer or team', rows, { team: 'Team' }) };
}

/** `team` is absent on the page of one consumer. `endings` are all of the catalog's, in order. */
export function consumerView(
  consumers: readonly Subscriber[],
  endings: readonly Ending[],
  links: Links,
  team?: string,
): object {
  const own = new Set(consumers.flatMap((each) => each.endings));
  const soonest = (some: readonly Ending[]): object | undefined => {
    const first = some.find((ending) => own.has(ending));
    return first && { ...timingOf(first), kind: first.kind.replace('-', ' ') };
  };
  const readings = groupBy(
    consumers.flatMap((each) => each.events),
    ({ event }) => event,
  );
  return {
    team,
    members: team ? consumers : [],
    teams: team ? [] : consumers.flatMap((each) => teamsOf(each, links)),
    going: endings.filter((ending) => own.has(ending)).map((ending) => cardOf(ending, links)),
    events: Array.from(readings, ([event, own]) => ({
      event,
      readers: own.map(({ reader }) => reader),
      next: soonest(links.endingsOfEvent(event.id)),
    })).sort((a, b) => compareNaturally(a.event.title, b.event.title)),
    topics: unique(consumers.flatMap((each) => each.topics)).map(({ name }) => ({
      name,
      anchor: links.topicAnchor(name),
      next: soonest(links.endingsOfTopic(name)),
    })),
  };
}
