import type { Consumer } from '../records/consumers/inventory.js';
import { distinctConsumers } from '../records/consumers/merge.js';
import { ofKind } from '../records/record.js';
import { cached, lazy, unique } from '../support/collections.js';
import { simpleName } from '../support/words.js';
import type { Repository } from './repository.js';
import type { Resource } from './resource.js';

/** A topic or an address. Several files can declare it: one for each environment and tool, a record, an application. */
export interface Channel {
  name: string;
  declarations: Resource[];
  /** It may be declared outside the repository, so an event that is published to it counts too. */
  exists: boolean;
  /** Those who read it, or any event that a record puts on it. */
  consumers(): Consumer[];
}

const channels = new WeakMap<Repository, Map<string, Channel>>();

export function channelOf(repository: Repository, name: string): Channel {
  return cached(
    cached(channels, repository, () => new Map()),
    name,
    () => {
      const declarations = repository.names.named({ of: 'topic', name }).map((each) => repository.resourceOf(each));
      const isNamed = repository
        .naming(name)
        .some(
          ({ role, record }) =>
            role === 'publishedTo' || (role === 'subject' && record.kind === 'topic' && record.lifecycle !== 'removed'),
        );
      return {
        name,
        declarations,
        exists: declarations.length > 0 || isNamed,
        consumers: lazy(() => consumersOf(repository, name)),
      };
    },
  );
}

function consumersOf(repository: Repository, topic: string): Consumer[] {
  const direct = repository.naming(topic).filter(({ of, role }) => of === 'topic' && role !== 'replacement');
  const subjects = ofKind(
    direct.map(({ record }) => record),
    'event',
    'topic',
  );
  const events = new Set(subjects.flatMap(({ kind, name }) => (kind === 'event' ? [simpleName(name)] : [])));
  const readings = [...events].flatMap((name) => repository.namingEvent(name));
  const readers = ofKind(
    [...direct, ...readings].map(({ record }) => record),
    'consumer',
  );
  const files = [...events].flatMap((name) => repository.names.named({ of: 'event', name })).map(({ path }) => path);
  const catalogued = repository.inventory.cataloguedReaders({
    names: [...events],
    files,
    topics: [topic],
    isTransport: true,
  });
  const names = [
    ...subjects.flatMap(({ knownConsumers }) => knownConsumers ?? []),
    ...repository.names
      .named({ of: 'topic', name: topic })
      .flatMap(({ kind, receivers = [] }) => (kind === 'topic' ? receivers : [])),
    ...[...readers, ...catalogued].map(({ name }) => name),
  ];
  return distinctConsumers(unique(names).map((name) => ({ name, owner: repository.inventory.ownerOf(name) })));
}
