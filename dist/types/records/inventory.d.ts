import type { Contract, Problem } from '../formats/format.js';
import type { Snapshot } from '../snapshots/snapshot.js';
import type { Location } from '../support/vocabulary.js';
import type { Owners } from './owners.js';
import { type ContractRecord } from './record.js';
import type { Reference } from './references.js';
import type { Subject } from './sources/catalog-index.js';
import type { Usage } from './sources/consumer-groups.js';
import { type Group } from './sources/groups.js';
/** An application that reads an event or a topic. */
export interface Consumer {
    name: string;
    owner?: string;
    /** Absent when it may use any. */
    fields?: readonly string[];
    /** The paths of the schemas that it is pinned to. */
    pins?: readonly string[];
    lag?: number;
    /** Where a record or a catalog declares it. Only such a consumer can be added or dropped by a pull request. */
    declaredAt?: () => Location;
    /** The API or message of a catalog that it reads the contract through. */
    listedUnder?: string;
}
/** What a source is asked about. */
export interface Consumed {
    contract: Contract;
    topics: readonly string[];
    /** The places where records name it. */
    references: readonly Reference[];
}
/** All that the sources know of one contract. */
export interface Readership {
    /** Absent when no source knows the contract; an empty list says that nobody reads it. */
    consumers?: Consumer[];
    /** The consumer groups on its topics. They are no inventory: one that is missing today may be back tomorrow. */
    groups: Group[];
    catalogOwner?: string;
    /** The broken catalog files that mention it. */
    unreadable: Problem[];
}
export interface Inventory {
    hasUsage: boolean;
    about(consumed: Consumed): Readership;
    /** For a topic that may have no contract of its own. */
    cataloguedReaders(subject: Subject): Consumer[];
    ownerOf(consumer: string): string | undefined;
}
export interface InventoryContext {
    snapshot: Snapshot;
    /** The contracts that will be asked about, so that a source can read just what concerns them. */
    contracts: readonly Contract[];
    records: readonly ContractRecord[];
    owners: Owners;
    isJudged(path: string): boolean;
    usage?: Usage;
}
export declare function openInventory(context: InventoryContext): Promise<Inventory>;
/** In `shop.OrderPlaced` the last part is a name. In `order.placed` it is not. */
export declare function isQualified({ format, name }: Contract): boolean;
export declare function subjectOf({ contract, topics, references }: Consumed): Subject;
