// In CI the work tree may be a pull request's, which must not choose what the job's credentials read and publish.
import { readPolicy } from '../../policy/read.js';
import { commitTree } from '../../sources/git/commit-tree.js';
import { commitsOf, DEFAULT_BRANCHES } from '../../sources/git/refs.js';
import { withRepository } from '../../sources/git/repository.js';
import { keyOf, type Repositories, type RepositoryAddress, UnreadRepository } from '../../sources/linked.js';
import { snapshotOf } from '../../sources/tree.js';
import { lazy } from '../../support/collections.js';
import { cloneAdvice } from './clone.js';

/** Refuses, by throwing, what the default branch's policy does not name. */
export function vetterFor(repositories: Repositories): (address: RepositoryAddress) => Promise<void> {
  const named = lazy(() =>
    withRepository('.', async (repository) => {
      const { GITHUB_EVENT_NAME = '', CI_MERGE_REQUEST_IID } = process.env;
      // A shallow checkout has no default branch. What was pushed or released there is the repository's own.
      const isProposal = /^(pull_request|workflow_run|issue_comment)/.test(GITHUB_EVENT_NAME) || CI_MERGE_REQUEST_IID;
      const commit = (await commitsOf(repository, [...DEFAULT_BRANCHES, ...(isProposal ? [] : ['HEAD'])])).find(
        Boolean,
      );
      if (!commit) return undefined;
      const { links, shared } = await readPolicy(snapshotOf(commitTree(repository, commit)), undefined, repositories);
      return new Set([...links, ...shared.map(({ address }) => address)].map(keyOf));
    }),
  );
  return async (address) => {
    const keys = await named();
    if (keys?.has(keyOf(address))) return;
    const why = "only what the default branch's policy names is fetched here";
    const first = keys ? 'Merge the policy first.' : 'Fetch the default branch too.';
    throw new UnreadRepository(address, 'not-given', why, `${first} ${cloneAdvice(address)}`);
  };
}
