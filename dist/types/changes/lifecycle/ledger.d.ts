import type { Contract } from '../../formats/format.js';
import { type Inventory, type Readership } from '../../records/inventory.js';
import type { Owners } from '../../records/owners.js';
import { type ContractRecord, type SubjectRecord } from '../../records/record.js';
import { type Reference } from '../../records/references.js';
import type { Usage } from '../../records/sources/consumer-groups.js';
import { type Route, type Search } from './fields.js';
import { type Names } from './names.js';
import { type Standing } from './standing.js';
/** All that the records say of one contract. */
export interface Profile extends Readership {
    contract: Contract;
    ledger: Ledger;
    references: readonly Reference[];
    /** Its own records. */
    records: SubjectRecord[];
    standing: Standing;
    topics: string[];
}
type Resolve = (reference: Reference) => Contract[];
/** Records, joined to the contracts of one snapshot. */
export declare class Ledger {
    readonly names: Names;
    readonly records: readonly ContractRecord[];
    readonly owners: Owners;
    readonly inventory: Inventory;
    readonly references: readonly Reference[];
    private readonly byContract;
    private readonly byName;
    private readonly byEvent;
    /** Field entries, by the origin of their first step and their path: they hold wherever that type is used. */
    private readonly entries;
    private readonly beginnings;
    private longestEntry;
    private readonly profiles;
    private constructor();
    /** `contracts` are those whose consumers will be asked for. */
    static open(names: Names, records: readonly ContractRecord[], owners: Owners, contracts: readonly Contract[], { usage, resolve }?: {
        usage?: Usage;
        resolve?: Resolve;
    }): Promise<Ledger>;
    get hasEntries(): boolean;
    profileOf(contract: Contract): Profile;
    /** The references that spell a name just so, whether or not it stands for anything. */
    naming(name: string): readonly Reference[];
    /** The references to events of a simple name, however they spell it. */
    namingEvent(name: string): readonly Reference[];
    /** The owner that its record gives, or else a catalog, or else CODEOWNERS. */
    ownerOf({ contract, records, catalogOwner }: Profile): string | undefined;
    /** The standing of the field that a route, or its first `length` steps, ends at. */
    standingAt(contract: Contract, route: Route, length?: number): Standing;
    /** The routes to some fields on which no standing passes `frees`. */
    routesWithout(contract: Contract, targetsIn: Search['targetsIn'], frees: (standing: Standing) => boolean): Route[];
    private keysOf;
    private addEntries;
    private addEntry;
}
/** The standings on the way to a field, outermost first: what is said of an object holds for what is inside it. */
export declare function standingsAlong({ ledger, contract }: Profile, route: Route): Standing[];
export declare function isExperimental(profile: Profile, route?: Route): boolean;
export {};
