// The pages that are one list: topics, and contracts by role.
import type { Catalog } from '../../../report/catalog.js';
import { compareNaturally, groupBy } from '../../../support/collections.js';
import { ROLES, type Role } from '../../../support/vocabulary.js';
import { briefOf } from './ending-views.js';
import type { Links } from './links.js';
import { facetsOf, ownerFacet, ownersOf, searchView } from './search.js';

const ROLE_MEANINGS: Record<Role, string> = {
  event: 'Events, the types that they use and their topics. They are held to the policy in full.',
  api: 'Used only by calls, and judged by the direction in which they travel.',
  consumer: 'Copies and pins of an event. They only have to read what its producer writes.',
  fixture: 'In tests, examples and documentation. They never block.',
};

export function topicsView({ topics }: Catalog, links: Links): object {
  const rows = topics.map((topic) => {
    const { name, consumers, noun } = topic;
    const endings = links.endingsOfTopic(name);
    return {
      topic,
      anchor: links.topicAnchor(name),
      consumers: consumers?.map((each) => ({ name: each.name, id: links.consumer(each.name)?.id })),
      going: endings.map((ending) => briefOf(ending, links)),
      facets: facetsOf({
        name: [name],
        topic: [name],
        owner: ownerFacet(topic),
        consumer: consumers?.map((each) => each.name) ?? [],
        team: consumers?.flatMap(ownersOf) ?? [],
        lifecycle: [topic.lifecycle],
        kind: [noun],
        file: topic.paths,
      }),
    };
  });
  const labels = { lifecycle: 'Lifecycle', owner: 'Owner', kind: 'Kind' };
  return { rows, search: searchView('topic', 'Name, owner, consumer or file', rows, labels) };
}

export function contractsView({ contracts, notJudged }: Catalog): object {
  const byRole = groupBy(
    contracts.toSorted((a, b) => compareNaturally(a.path, b.path)),
    ({ role }) => role,
  );
  return {
    notJudged,
    roles: ROLES.toReversed().flatMap((role) => {
      const own = byRole.get(role);
      return own ? { role, meaning: ROLE_MEANINGS[role], contracts: own } : [];
    }),
  };
}
