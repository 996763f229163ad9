import type { Contract } from '../formats/format.js';
import type { Snapshot } from '../snapshots/snapshot.js';
import { groupBy, unique } from '../support/collections.js';
import type { Location } from '../support/vocabulary.js';
import type { Owners } from './owners.js';
import { type ContractRecord, ofKind } from './record.js';
import type { Reference } from './references.js';

/** An application that reads an event or a topic. */
export interface Consumer {
  name: string;
  owner?: string;
  /** Absent when it may use any. */
  fields?: readonly string[];
  /** The paths of the schemas that it is pinned to. */
  pins?: readonly string[];
  lag?: number;
  /** Where a record declares it. Only such a consumer can be added or dropped by a pull request. */
  declaredAt?: () => Location;
}

/** What a source is asked about. */
export interface Consumed {
  contract: Contract;
  topics: readonly string[];
  /** The places where records name it. */
  references: readonly Reference[];
}

/** Undefined when it knows nothing of the contract; an empty list says that nobody reads it. */
export type Inventory = (consumed: Consumed) => Consumer[] | undefined;

export interface InventoryContext {
  snapshot: Snapshot;
  /** The contracts that will be asked about, so that a source can read just what concerns them. */
  contracts: readonly Contract[];
  records: readonly ContractRecord[];
  owners: Owners;
}

export type ConsumerSource = (context: InventoryContext) => Inventory | Promise<Inventory>;

const consumerRecords: ConsumerSource = () => (consumed) => {
  const readings = consumed.references.flatMap(({ record, fields, schema, pointer }) =>
    record.kind === 'consumer'
      ? [{ name: record.name, fields, pins: schema ? [schema] : [], declaredAt: () => record.locate(...pointer) }]
      : [],
  );
  if (readings.length === 0) return undefined;
  return Array.from(groupBy(readings, ({ name }) => name).values(), (all) => ({
    ...all[0],
    fields: all.every(({ fields }) => fields) ? all.flatMap(({ fields }) => fields ?? []) : undefined,
    pins: all.flatMap(({ pins }) => pins),
  }));
};

const knownConsumers: ConsumerSource = () => (consumed) => {
  const own = consumed.references.filter(({ role }) => role === 'subject').map(({ record }) => record);
  const listing = ofKind(own, 'event', 'topic').filter((record) => record.knownConsumers);
  if (listing.length === 0) return undefined;
  return listing.flatMap((record) =>
    (record.knownConsumers ?? []).map((name, index) => ({
      name,
      declaredAt: () => record.locate('knownConsumers', index),
    })),
  );
};

/** AsyncAPI applications that receive it, in its own document or in another that names its address. */
const receivers: ConsumerSource = async ({ snapshot, contracts, records, owners }) => {
  const addresses = [
    ...contracts.flatMap(({ kind, name, topics = [] }) => (kind === 'topic' ? [name] : topics)),
    ...ofKind(records, 'event').flatMap(({ publishedTo = [] }) => publishedTo),
  ];
  const elsewhere =
    addresses.length > 0
      ? await (await import('../formats/asyncapi/receivers.js')).openReceivers(snapshot, unique(addresses))
      : undefined;
  return ({ contract, topics }) => {
    const own = (contract.receivers ?? []).map((name) => ({ name }));
    const others = (elsewhere?.(contract, topics) ?? []).map(({ name, path, fields }) => ({
      name,
      fields,
      owner: owners(path),
    }));
    return own.length + others.length > 0 ? [...own, ...others] : undefined;
  };
};

/** The most exact first: where two know a consumer, the later one only fills gaps. A new source is one more entry. */
const SOURCES: readonly ConsumerSource[] = [consumerRecords, knownConsumers, receivers];

export async function openInventory(context: InventoryContext): Promise<Inventory> {
  const sources = await Promise.all(SOURCES.map((source) => source(context)));
  const ownerOf = consumerOwners(context);
  return (consumed) => {
    const answers = sources.map((source) => source(consumed)).filter((answer) => answer !== undefined);
    if (answers.length === 0) return undefined;
    return Array.from(
      groupBy(answers.flat(), ({ name }) => name),
      ([name, all]) => {
        const merged: Consumer = Object.assign({}, ...all.reverse());
        return { ...merged, owner: ownerOf(name) ?? merged.owner };
      },
    );
  };
}

export function consumerOwners({
  records,
  owners,
}: Pick<InventoryContext, 'records' | 'owners'>): (consumer: string) => string | undefined {
  const byName = groupBy(ofKind(records, 'consumer'), ({ name }) => name);
  return (name) => {
    const own = byName.get(name);
    return own && (own.find(({ owner }) => owner)?.owner ?? owners(own[0].path));
  };
}
