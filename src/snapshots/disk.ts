import { createReadStream, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { lazy } from '../support/collections.js';
import { limits } from '../support/limits.js';
import { OVERSIZED_SAMPLE, sourceFile } from './snapshot.js';
import type { Entry } from './tree.js';

/** The file at `path` under `root`. A link is kept as a link, so the disk never follows one out of the repository. */
export function diskEntry(root: string, path: string): Entry | undefined {
  const file = join(root, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return { isLink: true, load: lazy(async () => sourceFile(path, readlinkSync(file))) };
  if (!stats?.isFile()) return undefined;
  const read = async (): Promise<string> =>
    stats.size > limits.fileBytes
      ? text(createReadStream(file, { end: OVERSIZED_SAMPLE }))
      : readFileSync(file, 'utf8');
  return { isLink: false, load: lazy(async () => sourceFile(path, await read(), stats.size)) };
}
