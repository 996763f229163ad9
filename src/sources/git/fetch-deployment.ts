// A CI checkout has one commit and no tags, and a branch may have moved since. So names are asked of the remote.
import { lazy, unique } from '../../support/collections.js';
import { CouldNotCheckError, messageOf } from '../../support/errors.js';
import { code } from '../../support/words.js';
import type { Deployment } from '../deployment.js';
import { courseBetween } from './deployment.js';
import type { FetchingRepository } from './fetch.js';
import { fetchedRange, fetchingComparison, type Range } from './fetch-commits.js';
import { commitsOf } from './refs.js';

const FULL_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/i;
const SHORT_ID = /^[0-9a-f]{7,}$/i;

export async function fetchingDeployment(
  repository: FetchingRepository,
  refs: { running: string; head: string },
  onNoHistory: (cause: string) => void,
): Promise<Deployment & { range: Range }> {
  const named = { base: await commitNamed(repository, refs.running), head: await commitNamed(repository, refs.head) };
  await fetchedRange(repository, named);
  // An id can be an annotated tag's.
  const [base = named.base, head = named.head] = await commitsOf(repository, [named.base, named.head]);
  const range = { base, head };
  const course = lazy(async () => {
    if ((await repository.git(['rev-parse', '--is-shallow-repository'])).trim() === 'true')
      await repository.fetch([base, head], 'history').catch((error: unknown) => onNoHistory(messageOf(error)));
    return courseBetween(repository, base, head);
  });
  return { ...(await fetchingComparison(repository, range, onNoHistory)), running: refs.running, course, range };
}

async function commitNamed(repository: FetchingRepository, name: string): Promise<string> {
  if (FULL_ID.test(name) && /^0+$/.test(name))
    throw new CouldNotCheckError(
      'A commit id of zeros names nothing. GitHub gives one for the first push to a branch.',
    );
  if (FULL_ID.test(name)) return name.toLowerCase();
  const [commit, other] = await commitsOfRemote(repository, name);
  if (other) {
    throw new CouldNotCheckError(
      `${code(name)} is both a tag and a branch. Write ${code(`refs/tags/${name}`)} or ${code(`refs/heads/${name}`)}.`,
    );
  }
  if (commit) return commit;
  if (SHORT_ID.test(name)) {
    // A server takes only whole ids.
    await repository.fetch(['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'], 'history');
    const [found] = await commitsOf(repository, [name]);
    if (found) return found;
  }
  throw new CouldNotCheckError(`This repository has no branch, tag or commit ${code(name)}. Check its spelling.`);
}

async function commitsOfRemote(repository: FetchingRepository, name: string): Promise<string[]> {
  const refs = name.startsWith('refs/')
    ? [name.replace(/^refs\/remotes\/origin\//, 'refs/heads/')]
    : [`refs/tags/${name}`, `refs/heads/${name.replace(/^origin\//, '')}`];
  return unique((await repository.remoteIds(refs)).filter((id) => id !== undefined));
}
