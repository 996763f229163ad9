import type { Problem } from '../formats/format.js';
import type { Snapshot, SourceFile } from '../snapshots/snapshot.js';
import type { Policy } from './policy.js';
export interface ParsedPolicy {
    /** The defaults, when there are problems. */
    policy: Policy;
    /** The policy file and those that it extends. */
    files: SourceFile[];
    problems: Problem[];
}
export declare function parsePolicy(snapshot: Snapshot, file: SourceFile, extenders?: SourceFile[]): Promise<ParsedPolicy>;
