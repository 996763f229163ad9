// Files from outside git, laid over a snapshot or added to the states of a history.
import { cached, lazy, unique } from '../support/collections.js';
import type { History, Past, Revision } from './comparison.js';
import type { Snapshot } from './snapshot.js';
import type { Entry } from './tree.js';

/** The files of both. Where both have a path, `top` wins. */
export function layered(top: Snapshot, bottom: Snapshot): Snapshot {
  const lists = new Map<string, Promise<string[]>>();
  return {
    paths: (extensions) =>
      cached(lists, extensions.join('/'), async () =>
        unique((await Promise.all([top.paths(extensions), bottom.paths(extensions)])).flat()),
      ),
    async read(path) {
      const file = (await top.read(path)) ?? (await bottom.read(path));
      return file && file.path !== path ? ((await top.read(file.path)) ?? file) : file;
    },
    linksTo: async (paths, extensions) =>
      unique((await Promise.all([top.linksTo(paths, extensions), bottom.linksTo(paths, extensions)])).flat()),
    async search(words, extensions, line) {
      const [upper, lower, covered] = await Promise.all([
        top.search(words, extensions, line),
        bottom.search(words, extensions, line),
        top.paths(extensions).then((paths) => new Set(paths)),
      ]);
      return [...upper, ...lower.filter((path) => !covered.has(path))];
    },
  };
}

/** What to add to each earlier state. */
export interface Supplement {
  /** For a file of the group that git does not have. */
  entryOf?(path: string): Entry | undefined;
  group(snapshot: Snapshot, paths: readonly string[]): Snapshot;
  whole(snapshot: Snapshot): Snapshot;
}

export function mapHistory(history: History, supplement: Supplement): History {
  const wholes = new WeakMap<Snapshot, Snapshot>();
  const mapped = <Own extends Revision>(revision: Own, paths: readonly string[]): Own => {
    const group = lazy(() => supplement.group(revision.group, paths));
    const members: Pick<Revision, 'entryOf' | 'pastOf' | 'group' | 'whole'> = {
      entryOf: (path) => revision.entryOf(path) ?? supplement.entryOf?.(path),
      pastOf: (groups) => pastsOf(revision, groups),
      get group() {
        return group();
      },
      get whole() {
        return cached(wholes, revision.whole, () => supplement.whole(revision.whole));
      },
    };
    // Spreading would build both snapshots of every revision.
    const own = Object.getOwnPropertyDescriptors(revision);
    return Object.create(Object.prototype, { ...own, ...Object.getOwnPropertyDescriptors(members) });
  };
  const pastsOf = async (from: Pick<History, 'pastOf'>, groups: readonly (readonly string[])[]): Promise<Past[]> =>
    (await from.pastOf(groups)).map((past, at) => ({
      ...past,
      revisions: past.revisions.map((revision) => mapped(revision, groups[at] ?? [])),
    }));
  return {
    ...history,
    pastOf: (groups) => pastsOf(history, groups),
    formerFiles: async (extensions) => (await history.formerFiles(extensions)).map((file) => mapped(file, [])),
  };
}
