import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { query } from '../../sources/git/commands.js';
import { commitTree } from '../../sources/git/commit-tree.js';
import { commitsOf, tipOf } from '../../sources/git/refs.js';
import { openIdling } from '../../sources/git/repository.js';
import { type LinkedRepository, type RepositoryAddress, UnreadRepository } from '../../sources/linked.js';
import { snapshotOf } from '../../sources/tree.js';
import { code } from '../../support/words.js';
import { diskTree, filesUnder } from './folder.js';

export async function ownName(): Promise<string | undefined> {
  const origin = await query('.', process.env, ['config', '--get', 'remote.origin.url']);
  return /([^/:]+\/[^/:]+?)(?:\.git)?\/?\n$/.exec(origin)?.[1];
}

export async function openClone(address: RepositoryAddress, folder: string): Promise<LinkedRepository> {
  const { ref } = address;
  if (!existsSync(join(folder, '.git')) && !existsSync(join(folder, 'objects')))
    return { snapshot: snapshotOf(diskTree(folder, () => filesUnder(folder))), confidential: false };
  const repository = await openIdling(folder);
  const commit = ref ? (await commitsOf(repository, [ref, `origin/${ref}`])).find(Boolean) : await tipOf(repository);
  if (!commit) throw new UnreadRepository(address, 'no-such-ref', `${code(folder)} lacks that ref`, 'Fetch it there.');
  return { snapshot: snapshotOf(commitTree(repository, commit)), commit, confidential: false };
}
