import { CONTRACT_EXTENSIONS } from '../../model/contract-index.js';
import { POLICY_PATHS } from '../../policy/policy.js';
import type { Comparison } from '../../sources/comparison.js';
import { diskTree, filesUnder } from '../../sources/disk.js';
import { sourceFile } from '../../sources/snapshot.js';
import { type Entry, overlay, snapshotOf, type Tree } from '../../sources/tree.js';
import { unique } from '../../support/collections.js';
import { extensionOf } from '../../support/paths.js';

/** Each folder is taken as a repository's root. A `policy` stands in place of the folders' own. */
export async function compareFolders(before: string, after: string, policy?: object): Promise<Comparison> {
  const treeOf = (root: string): Tree => {
    const tree = diskTree(root, () => filesUnder(root));
    return policy ? withPolicy(tree, policy) : tree;
  };
  const base = treeOf(before);
  const [old, next] = await Promise.all([base.entries(), treeOf(after).entries()]);
  const changes = new Map<string, Entry | undefined>();
  for (const path of unique([...old.keys(), ...next.keys()])) {
    if (await differ(path, old.get(path), next.get(path))) changes.set(path, next.get(path));
  }
  return { base: snapshotOf(base), head: snapshotOf(overlay(base, changes)), changedPaths: [...changes.keys()] };
}

function withPolicy(tree: Tree, policy: object): Tree {
  const file = sourceFile(POLICY_PATHS[0], JSON.stringify(policy));
  return overlay(tree, new Map([[file.path, { isLink: false, load: async () => file }]]));
}

/** A file that can hold no contract counts as changed, which is cheaper than reading it. */
async function differ(path: string, old?: Entry, next?: Entry): Promise<boolean> {
  if (!old || !next || old.isLink !== next.isLink || !CONTRACT_EXTENSIONS.includes(extensionOf(path))) return true;
  const [before, after] = await Promise.all([old.load(), next.load()]);
  return before.text !== after.text || after.oversized;
}
