import type { Snapshot } from '../../snapshots/snapshot.js';
import { cached, groupBy } from '../../support/collections.js';

/** With its closing slash; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

type Listing = ReadonlyMap<string, readonly string[]>;
const listings = new WeakMap<Snapshot, Map<string, Promise<Listing>>>();

/** The sorted paths with these extensions, by folder. */
export function listingOf(snapshot: Snapshot, ...extensions: string[]): Promise<Listing> {
  const ofSnapshot = cached(listings, snapshot, () => new Map<string, Promise<Listing>>());
  return cached(ofSnapshot, extensions.join(), async () =>
    groupBy((await snapshot.paths(extensions)).toSorted(), folderOf),
  );
}
