import { type Snapshot } from '../snapshots/snapshot.js';
/** The owners of a path, with a space between them. */
export type Owners = (path: string) => string | undefined;
export declare function readOwners(snapshot: Snapshot): Promise<Owners>;
