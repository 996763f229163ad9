import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { diskTree, filesUnder } from '../../sources/disk.js';
import { linkedSnapshot } from '../../sources/git/linked-tree.js';
import { commitsOf, DEFAULT_BRANCHES } from '../../sources/git/refs.js';
import { type GitRepository, otherRepository } from '../../sources/git/repository.js';
import { type LinkedRepository, type RepositoryAddress, UnreadRepository } from '../../sources/linked.js';
import { snapshotOf } from '../../sources/tree.js';
import { code } from '../../support/words.js';
import { isDeclaredPublic } from './audience.js';

/** A partial clone would fetch what it lacks. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** What `--repository` names: a clone at the address's ref or its default branch, or a folder with no git as it is. */
export async function openClone(address: RepositoryAddress, folder: string): Promise<LinkedRepository> {
  // Nothing in a clone says whether it is private.
  const confidential = isDeclaredPublic() === true;
  const root = resolve(folder);
  const isBare = ['objects', 'refs', 'HEAD'].every((name) => existsSync(join(root, name)));
  if (!isBare && !existsSync(join(root, '.git')))
    return { snapshot: snapshotOf(diskTree(root, () => filesUnder(root))), confidential };

  const repository = otherRepository(root, isBare ? root : join(root, '.git'), OFFLINE);
  const unread = (): UnreadRepository =>
    new UnreadRepository(
      address,
      'not-given',
      `git cannot read all of ${code(folder)}`,
      'Clone it again, with no `--filter`.',
    );
  const commit = await commitIn(repository, address.ref).catch(() => Promise.reject(unread()));
  if (commit) return { snapshot: linkedSnapshot(repository, commit, { unread }), commit, confidential };
  const lacking = address.ref ? `branch, tag or commit ${code(address.ref)}` : 'commits';
  const fix = 'Fetch it there, or correct the policy.';
  throw new UnreadRepository(address, 'no-such-ref', `${code(folder)} has no ${lacking}`, fix);
}

/** A clone has a branch twice, as its own and as the server's. The server's counts unless its own is ahead. */
async function commitIn(repository: GitRepository, ref?: string): Promise<string | undefined> {
  const name = ref ?? (await defaultBranchOf(repository));
  const [own, served] = await commitsOf(repository, [name, `refs/remotes/origin/${name}`]);
  if (!own || !served || own === served) return own ?? served;
  return (await repository.git(['merge-base', own, served])).trim() === served ? own : served;
}

async function defaultBranchOf({ git, bare }: GitRepository): Promise<string> {
  if (bare && (await git(['rev-parse', '--quiet', '--verify', 'HEAD']))) return 'HEAD';
  const rows = (await git(['for-each-ref', '--format=%(refname) %(symref)', ...DEFAULT_BRANCHES])).split('\n');
  const [found] = DEFAULT_BRANCHES.flatMap((ref) => rows.filter((row) => row.startsWith(`${ref} `)));
  return found?.trim().replace(/^(.* )?refs\/(heads|remotes\/origin)\//, '') ?? 'HEAD';
}

export function cloneAdvice({ name }: RepositoryAddress): string {
  return `${code(`--repository ${name}=DIR`)} reads a local clone.`;
}
