import type { RightsRefusal } from '../../outputs/override/status.js';
import type { Policy } from '../../policy/policy.js';
import { lazy } from '../../support/collections.js';
import type { GitHub } from '../client.js';
import { isRefusal, unlessRefused } from '../failures.js';
import { sameName } from '../pull-requests.js';

/** Why `login` cannot approve a pull request by `author`. Undefined when they can. */
export async function objectionTo(
  github: GitHub,
  login: string,
  author: string,
  { approvers, allowSelfApproval }: Policy['override'],
): Promise<RightsRefusal | undefined> {
  const permission = lazy(() => permissionOf(github, login));
  if (sameName(login, author) && allowSelfApproval !== true) {
    if (allowSelfApproval === false) return 'own-pull-request';
    if ((await permission()) !== 'admin') return (await permission()) ? 'own-pull-request' : 'rights-unreadable';
  }
  if (approvers.length > 0) return objectionByList(github, login, approvers);
  if (!(await permission())) return 'rights-unreadable';
  return ['admin', 'maintain', 'write'].includes((await permission()) ?? '') ? undefined : 'no-write-access';
}

/** `admin`, `write` (maintain too), `read` (triage too) or `none`. Undefined when the token may not ask. */
async function permissionOf({ api, repo }: GitHub, username: string): Promise<string | undefined> {
  try {
    return (await api.repos.getCollaboratorPermissionLevel({ ...repo, username })).data.permission;
  } catch (error) {
    if (isRefusal(error, 404)) return 'none';
    if (isRefusal(error, 403)) return undefined;
    throw error;
  }
}

async function objectionByList(
  { api }: GitHub,
  username: string,
  approvers: readonly string[],
): Promise<RightsRefusal | undefined> {
  const names = approvers.map((name) => name.replace(/^@/, ''));
  if (names.some((name) => sameName(name, username))) return undefined;
  let objection: RightsRefusal = 'not-listed';
  for (const [org = '', team_slug] of names.map((name) => name.split('/'))) {
    if (!team_slug) continue;
    const membership = await unlessRefused(api.teams.getMembershipForUserInOrg({ org, team_slug, username }), 403, 404);
    if (membership?.data.state === 'active') return undefined;
    // A token that cannot see the team gets the same answer as one that asks about a stranger.
    if (!membership && !(await unlessRefused(api.teams.getByName({ org, team_slug }), 403, 404)))
      objection = 'teams-unreadable';
  }
  return objection;
}
