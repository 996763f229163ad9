import type { CompareOptions, FormatName } from '../formats/format.js';
import type { Day } from '../support/days.js';
import type { Direction } from '../support/vocabulary.js';
/** What to look at for a path, and how. The policy supplies it; nothing here judges. */
export interface PathScope {
    ignored: boolean;
    format?: FormatName;
    versioning?: 'sequential' | 'major';
    options: CompareOptions;
    /** The directions that must hold. */
    directions: readonly Direction[];
    /** They must also hold against versions before the base's. */
    transitive: boolean;
    /** Versions that were replaced before this day are left out. */
    since?: Day;
}
export type Scope = (path: string) => PathScope;
export declare function isJudged(scope: Scope, path: string): boolean;
