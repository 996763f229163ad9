import type { Consumer } from '../../records/inventory.js';
import { type DualPublishRecord } from '../../records/record.js';
import { type Reference } from '../../records/references.js';
import type { Day } from '../../support/days.js';
import type { Profile } from './ledger.js';
export interface Precondition {
    item: string;
    done: boolean;
}
/** What records say of a contract while it is being removed. */
export interface Removal {
    /** The head's word on it, and the profiles of what goes with it. */
    profiles: readonly Profile[];
    /** The references that would be left leading nowhere. */
    stranded: readonly Reference[];
}
/** `profile` is the base's: a pull request cannot meet the conditions of its own removal. */
export declare function retirementChecklist(profile: Profile, today: Day, removal?: Removal): Precondition[];
/** The keys that only a person can fill in, as YAML. Left blank, they are valid and count for nothing. */
export declare function blanksFor(profile: Profile): string;
/** With those that only the usage shows. Undefined when no inventory says and none was seen. */
export declare function yetToMove(profile: Profile): Consumer[] | undefined;
/** Those of which the contract is an end. Topics that only carry the two events are no ends. */
export declare function dualPublishesOf({ references }: Profile): DualPublishRecord[];
