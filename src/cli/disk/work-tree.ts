import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { diskEntry, pathFrom } from '../../sources/disk.js';
import type { Folders } from '../../sources/folders.js';
import { untrackedFiles } from '../../sources/git/comparison.js';
import { withBlobsAhead } from '../../sources/git/fetch-blobs.js';
import type { Prefetch } from '../../sources/git/objects.js';
import { partialClonePrefetch } from '../../sources/git/partial-clone.js';
import { type GitRepository, withRepository } from '../../sources/git/repository.js';
import type { Snapshot } from '../../sources/snapshot.js';
import { type Entry, snapshotOf } from '../../sources/tree.js';
import { lazy } from '../../support/collections.js';
import { CouldNotCheckError } from '../../support/errors.js';

/** A row of `git ls-files -t --stage` for a file that a sparse checkout leaves out. */
const LEFT_OUT = /^S (\d+) (\w+) /;

/** Opens the current folder's repository for a command that reads all of it. */
export function withWholeRepository<Result>(work: (repository: GitRepository) => Promise<Result>): Promise<Result> {
  let prefetch: Prefetch;
  return withRepository(
    '.',
    (repository) => {
      prefetch = partialClonePrefetch(repository);
      return work({ ...repository, git: withBlobsAhead(repository.git, prefetch) });
    },
    { prefetch: (ids) => prefetch(ids) },
  );
}

/** A shell completes a path from the current folder, and a finding gives it from the root. */
export function fromRoot({ root }: GitRepository, typed: string): string {
  return existsSync(typed) ? pathFrom(root, resolve(typed)) : typed;
}

/**
 * The files as they are on disk: tracked, or untracked and not ignored. Those that a sparse checkout leaves out are
 * read from git. It needs no commit.
 */
export async function workTreeSnapshot(repository: GitRepository, folders?: Folders): Promise<Snapshot> {
  const { root, bare, git, objects } = repository;
  if (bare) throw new CouldNotCheckError('A bare repository has no work tree. Run this in a checkout.');
  const [tracked, untracked] = await Promise.all([
    git(['ls-files', '-t', '--stage', '-z']),
    untrackedFiles(repository, folders?.below(root)),
  ]);
  const entries = lazy(async () => {
    const found = new Map<string, Entry>();
    const add = (path: string, inGit?: Entry): void => {
      const entry = path && (diskEntry(root, path) ?? inGit);
      if (entry) found.set(path, entry);
    };
    for (const path of untracked) add(path);
    for (const row of tracked.split('\0')) {
      const path = row.slice(row.indexOf('\t') + 1);
      const [, mode, id] = LEFT_OUT.exec(row) ?? [];
      add(path, mode && id ? objects.entry(path, mode, id) : undefined);
    }
    return found;
  });
  const snapshot = snapshotOf({ entries });
  return folders?.included?.serve(snapshot) ?? snapshot;
}
