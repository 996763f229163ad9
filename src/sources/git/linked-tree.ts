import { lazy } from '../../support/collections.js';
import type { UnreadRepository } from '../linked.js';
import type { Snapshot } from '../snapshot.js';
import { snapshotOf } from '../tree.js';
import { blobsOf, searchOf } from './commit-tree.js';
import type { Blob } from './objects.js';
import type { GitRepository } from './repository.js';

/** They are JSON or YAML, often the largest files there are, and never a contract. */
const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'packages.lock.json', 'pnpm-lock.yaml'];
/** A link is searched several times, so up to this many files are read once and kept, which spares a process each time. */
const MOST_KEPT = 300;
const EXECUTABLE = '100755';

interface Reading {
  /** Brings in the content of those files that it lacks, of all that the commit has. Absent where none is lacking. */
  fetch?(wanted: readonly string[], all: readonly { path: string; id: string }[]): Promise<void>;
  unread(error: unknown): UnreadRepository;
}

/** One commit of another repository. Whatever goes wrong in reading it is an `UnreadRepository`. */
export function linkedSnapshot(repository: GitRepository, commit: string, { fetch, unread }: Reading): Snapshot {
  const blobs = lazy(async () => (await blobsOf(repository, commit)).filter(mayHoldContract));
  const bring = async (ids: readonly string[]): Promise<void> => fetch?.(ids, await blobs());
  repository.objects.prefetch = bring;
  const search = searchOf(repository, commit, LOCK_FILES);
  const snapshot = snapshotOf({
    entries: lazy(async () => repository.objects.entries(await blobs())),
    async grep(words, extensions, line) {
      const searched = (await blobs()).filter(({ path }) => extensions.some((end) => path.toLowerCase().endsWith(end)));
      if (searched.length <= MOST_KEPT) return undefined;
      await bring(searched.map(({ id }) => id));
      return search(words, extensions, line);
    },
  });
  const fail = (error: unknown): never => {
    throw unread(error);
  };
  return {
    paths: (...args) => snapshot.paths(...args).catch(fail),
    read: (...args) => snapshot.read(...args).catch(fail),
    linksTo: (...args) => snapshot.linksTo(...args).catch(fail),
    search: (...args) => snapshot.search(...args).catch(fail),
  };
}

/** A schema can have no extension, but then it is no program. */
function mayHoldContract({ path, mode }: Blob): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return !LOCK_FILES.includes(name) && (mode !== EXECUTABLE || name.includes('.'));
}
