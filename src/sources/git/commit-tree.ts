import { cached, lazy } from '../../support/collections.js';
import type { Tree } from '../tree.js';
import type { Blob } from './objects.js';
import type { GitRepository } from './repository.js';

/** git tries each word in turn, so past this many one pass in this process is quicker. */
const MOST_GREP_WORDS = 32;

export function commitTree(repository: GitRepository, commit: string): Tree {
  return {
    entries: lazy(async () => repository.objects.entries(await blobsOf(repository, commit))),
    grep: searchOf(repository, commit),
  };
}

/** The commit's files and links. */
export async function blobsOf({ git }: GitRepository, commit: string): Promise<Blob[]> {
  const blobs: Blob[] = [];
  for (const row of (await git(['ls-tree', '-r', '-z', '--full-tree', commit])).split('\0')) {
    const tab = row.indexOf('\t');
    if (row.startsWith('blob', '100644 '.length))
      blobs.push({ path: row.slice(tab + 1), mode: row.slice(0, 6), id: row.slice('100644 blob '.length, tab) });
  }
  return blobs;
}

/** It passes over the files that have one of the `skipped` names. */
export function searchOf(
  { git }: GitRepository,
  commit: string,
  skipped: readonly string[] = [],
): Required<Tree>['grep'] {
  const searches = new Map<string, Promise<string[]>>();
  return async (words, extensions, line) => {
    if (words.length > MOST_GREP_WORDS) return undefined;
    const pathspecs = [
      ...extensions.map((extension) => `:(icase)*${extension}`),
      ...skipped.map((name) => `:(exclude,glob)**/${name}`),
    ];
    return cached(searches, [line, ...words, ...pathspecs].join('\0'), async () => {
      const shown = line ? ['--text', '--no-line-number', '--no-column'] : ['-l'];
      const options = [...shown, '-z', '-F', '--no-color', '--no-recurse-submodules', '-f', '-'];
      const output = await git(['grep', ...options, commit, '--', ...pathspecs], `${words.join('\n')}\n`);
      const hits = Array.from(output.matchAll(line ? /([^\0]+)\0([^\n]*)\n/g : /([^\0]+)\0/g));
      return hits.flatMap(([, name = '', text = '']) =>
        !line || line.test(text) ? [name.slice(commit.length + 1)] : [],
      );
    });
  };
}
