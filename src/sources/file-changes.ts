import type { Snapshot } from './snapshot.js';

/** A file that a command means to write. Its texts are as a snapshot gives them, and absent where there is no file. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

export async function changesTo(
  snapshot: Snapshot,
  texts: Iterable<readonly [path: string, text: string | undefined]>,
): Promise<FileChange[]> {
  const changes = await Promise.all(
    Array.from(texts, async ([path, after]) => ({ path, before: (await snapshot.read(path))?.text, after })),
  );
  return changes.filter(({ before, after }) => before !== after);
}
