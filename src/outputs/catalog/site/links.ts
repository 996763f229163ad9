import type { Catalog, CatalogEvent, CatalogSunset } from '../../../report/catalog.js';
import { distinctSlugs, slugOf } from '../../../report/slugs.js';
import { groupBy } from '../../../support/collections.js';

/** How one page finds another. */
export interface Links {
  event(id: string): CatalogEvent | undefined;
  /** The id of the event that a name stands for, when there is just one. */
  idNamed(name: string): string | undefined;
  topicAnchor(name: string): string | undefined;
  /** The event's own, without its fields'. */
  sunsetOf(id: string): CatalogSunset | undefined;
}

export function linksIn({ events, topics, sunsets }: Catalog): Links {
  const byId = new Map(events.map((event) => [event.id, event]));
  const [byName, byTitle] = [groupBy(events, ({ name }) => name), groupBy(events, ({ title }) => title)];
  const anchors = distinctSlugs(
    topics.map(({ name }) => name),
    slugOf,
    String,
  );
  const ofEvents = new Map(sunsets.filter(({ kind }) => kind === 'event').map((sunset) => [sunset.event, sunset]));
  return {
    event: (id) => byId.get(id),
    idNamed(name) {
      const named = byName.get(name) ?? byTitle.get(name);
      return named?.length === 1 ? named[0].id : undefined;
    },
    topicAnchor: (name) => `topic-${anchors.get(name)}`,
    sunsetOf: (id) => ofEvents.get(id),
  };
}
