// What the repository's other Terraform says about a topic that has left it.
import { readAll, type Snapshot } from '../../../sources/snapshot.js';
import { groupBy } from '../../../support/collections.js';
import { extensionOf, folderOf } from '../../../support/paths.js';
import { refactoringsIn } from '../../terraform/addresses.js';
import { REFACTORING } from '../../terraform/signs.js';
import { listingOf, readOnce } from '../folders.js';

/** For each folder with Terraform in it, the addresses that it has released. */
export type Roots = ReadonlyMap<string, readonly string[]>;

const rootsOnce = readOnce(async (endings, snapshot): Promise<Roots> => {
  const listing = await listingOf(endings, snapshot);
  const inJson = [...listing.values()].flat().filter((path) => extensionOf(path) === '.json');
  const found =
    listing.size > 0 ? await readAll(snapshot, [...(await snapshot.search(['removed'], ['.tf'])), ...inJson]) : [];
  const files = found.filter(({ text }) => REFACTORING.test(text));
  const parse = files.length > 0 ? await (await import('../../terraform/hcl.js')).hclParser() : undefined;
  const byFolder = groupBy(files, ({ path }) => folderOf(path));
  const releasedIn = (folder: string): readonly string[] =>
    refactoringsIn(byFolder.get(folder)?.flatMap((file) => parse?.(file).value?.blocks ?? []) ?? []).released;
  return new Map(Array.from(listing.keys(), (folder) => [folder, releasedIn(folder)]));
});

export function rootsOf(snapshot: Snapshot): Promise<Roots> {
  return rootsOnce('.tf .tf.json', snapshot);
}
