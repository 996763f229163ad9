import type { Scope } from '../changes/scope.js';
import { type Snapshot } from '../snapshots/snapshot.js';
import type { ParsedPolicy } from './parse.js';
import { type PathEntry, type Settings } from './policy.js';
export interface PathSettings extends Settings, Partial<Pick<PathEntry, 'paths' | 'format' | 'versioning'>> {
    ignored: boolean;
}
/** A snapshot's policy, ready to be asked about paths. */
export interface PolicyInForce extends ParsedPolicy {
    settingsFor(path: string): PathSettings;
    scope: Scope;
}
export declare function readPolicy(snapshot: Snapshot): Promise<PolicyInForce>;
