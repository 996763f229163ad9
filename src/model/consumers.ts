// Who reads a resource, and what of it.

import type { Contract } from '../formats/format.js';
import { isActive, lagOf } from '../records/consumers/groups.js';
import type { Consumer, Copy } from '../records/consumers/inventory.js';
import { spellingOf } from '../records/consumers/spelling.js';
import { groupBy } from '../support/collections.js';
import { isWithin, mayHold, overlap, routeTowards } from './fields.js';
import { declaresChannel } from './identity.js';
import type { Resource } from './resource.js';

/** Those whose groups are live or behind on its topics, but for those whose use of an event the inventory tells. */
export function seenReading(
  { contract, consumers = [], groups, repository }: Resource,
  sides: readonly (Resource | undefined)[] = [],
): Consumer[] {
  const named = new Map(
    sides.flatMap((side) => side?.groups.flatMap(({ name, consumer }) => (consumer ? [[name, consumer]] : [])) ?? []),
  );
  const listed = new Set(consumers.map(({ name }) => spellingOf(name)));
  const active = groups
    .filter(isActive)
    .map((group) => ({ ...group, consumer: group.consumer ?? named.get(group.name) }))
    .filter(({ consumer }) => !consumer || declaresChannel(contract) || !listed.has(spellingOf(consumer.name)));
  return Array.from(
    groupBy(active, ({ name, consumer }) => consumer?.name ?? name),
    ([name, own]) => ({
      name,
      owner: own[0].consumer?.owner ?? repository.inventory.ownerOf(name),
      lag: lagOf(own),
    }),
  );
}

/** By path, or by declaration where the event holds a type more than once. */
export function readsField(
  { fields, copies }: Consumer,
  contract: Contract,
  paths: readonly string[],
  origin: string,
): boolean {
  const touches = (read: string): boolean =>
    paths.some((path) => overlap(read, path)) || routeTowards(contract, read).some((step) => step.origin === origin);
  const holds = ({ schema }: Copy): boolean => paths.some((path) => mayHold(schema, path));
  return fields?.some(touches) ?? copies?.some(holds) ?? true;
}

/** Whether a consumer names the field, or something inside it. */
export function declares({ fields = [] }: Consumer, field: string): boolean {
  return fields.some((read) => isWithin(read, field));
}

export function isException({ records }: Resource, name: string): boolean {
  return records.some(({ retirement }) =>
    retirement?.exceptions?.some((each) => spellingOf(each) === spellingOf(name)),
  );
}

/** Every contract that a consumer's record could mean where it names this one. */
export function versionsReadBy({ references, repository }: Resource, consumer: string): Contract[] {
  const own = references.filter(({ record }) => record.kind === 'consumer' && record.name === consumer);
  return own.flatMap((reference) => repository.names.resolve(reference));
}
