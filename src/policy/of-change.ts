import type { Comparison } from '../sources/comparison.js';
import { NO_REPOSITORIES, type Repositories } from '../sources/linked.js';
import { defaultPolicy } from './presets.js';
import { type PolicyInForce, readPolicy } from './read.js';
import { isSameAddress, isSameFile, UnreadPolicy } from './shared.js';

/**
 * The base's. While its shared policy cannot be read nothing is checked, but for the one pull request that does no more
 * than correct a wrong address. An outage or a lack of rights opens no such way, or it would be a way out of a lock.
 */
export async function policyOfChange(
  { base, head, history, changedPaths }: Comparison,
  repositories: Repositories = NO_REPOSITORIES,
): Promise<PolicyInForce> {
  try {
    return await readPolicy(base, history, repositories);
  } catch (error) {
    if (!(error instanceof UnreadPolicy) || error.trouble === 'unreachable') throw error;
    const alone = { ...repositories, mayRead: () => false };
    const [was, is] = await Promise.all([readPolicy(base, history, alone), readPolicy(head, undefined, alone)]);
    const [old, next] = [was.shared[0]?.address, is.shared[0]?.address];
    const isOwnFault = error.trouble === 'misnamed' && isSameAddress(error.extended.address, old);
    const corrects = !isSameAddress(old, next) && (isOwnFault || (old && next && isSameFile(old, next)));
    const files = new Set([...was.files, ...is.files].map(({ path }) => path));
    if (!corrects || !changedPaths.every((path) => files.has(path))) throw error;
    // The repository's own settings may be ones that a lock held back, so they do not say who approves this.
    return { ...was, policy: { ...was.policy, enforce: true, override: defaultPolicy.override }, source: repositories };
  }
}
