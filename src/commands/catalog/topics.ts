import { channelOf } from '../../model/channel.js';
import { seenReading } from '../../model/consumers.js';
import { declaresChannel } from '../../model/identity.js';
import type { Consumer } from '../../records/consumers/inventory.js';
import { bySpelling } from '../../records/consumers/merge.js';
import type { CatalogEvent, CatalogTopic, Reader } from '../../report/catalog.js';
import { compareText, groupBy, unique } from '../../support/collections.js';
import type { Member } from '../overview.js';
import { stageOf, UNREMARKED } from './fields.js';

/** Those that a file defines and those that an event names. The environments of a topic are one entry. */
export function topicsIn(members: readonly Member[], events: readonly CatalogEvent[]): CatalogTopic[] {
  const placed = groupBy(
    events.flatMap((event) => event.topics.map((topic) => ({ topic, event }))),
    ({ topic }) => topic,
  );
  const declared = members.flatMap(({ contracts, repository }) =>
    contracts.filter(declaresChannel).flatMap((contract) => repository.resourceOf(contract).topics),
  );
  return unique([...declared, ...placed.keys()])
    .sort(compareText)
    .map((name) => {
      const channels = members.map((member) => ({ ...channelOf(member.repository, name), home: member.name }));
      const declarations = channels.flatMap((channel) => channel.declarations);
      const carried = placed.get(name)?.map(({ event }) => event) ?? [];
      const brokers = declarations.flatMap(({ contract }) => (!contract.onlyDescribes && contract.broker) || []);
      const leading = declarations.find(({ lifecycle }) => lifecycle.deprecated) ?? declarations[0];
      const noun = declarations.find(({ contract }) => !contract.onlyDescribes && contract.noun)?.contract.noun;
      return {
        ...(leading ? stageOf(leading.lifecycle) : UNREMARKED),
        name,
        broker: brokers.includes('kafka') ? undefined : brokers[0],
        noun: noun === 'topic' ? undefined : noun,
        owner: declarations.find(({ owner }) => owner)?.owner,
        paths: unique(
          channels.flatMap(({ declarations, home }) =>
            declarations.map(({ contract: { path } }) => (home ? `${home}: ${path}` : path)),
          ),
        ),
        events: carried.map(({ id }) => id),
        consumers: readersAmong([
          ...[...declarations, ...carried].map(({ consumers }) => consumers),
          ...declarations.map((each) => seenReading(each)),
        ]),
      };
    });
}

/** Undefined when some may be unknown and none is known. */
export function readersAmong(lists: readonly (readonly Consumer[] | undefined)[]): Reader[] | undefined {
  const byName = bySpelling(lists.flatMap((list) => list ?? []));
  if (byName.size === 0 && !lists.every(Boolean)) return undefined;
  return Array.from(byName.values(), ([{ name, owner, fields, lag, confidential }]) => ({
    name,
    owner,
    fields: confidential ? undefined : fields,
    lag,
  })).sort((a, b) => compareText(a.name, b.name));
}
