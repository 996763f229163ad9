import { Ledger } from '../changes/lifecycle/ledger.js';
import type { Contract, Problem } from '../formats/format.js';
import { type PolicyInForce } from '../policy/read.js';
import { type UsageText } from '../records/sources/consumer-groups.js';
import { type Snapshot } from '../snapshots/snapshot.js';
/** One whole snapshot, with its records joined to its contracts. */
export interface Survey {
    policy: PolicyInForce;
    /** Without the pins and archives that records keep as copies. */
    contracts: Contract[];
    ledger: Ledger;
    /** Of the policy, the records and the schemas. */
    problems: Problem[];
}
/** Its cost follows the repository, so the gate never calls it. */
export declare function survey(snapshot: Snapshot, usage?: UsageText): Promise<Survey>;
