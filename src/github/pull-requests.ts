import type { RestEndpointMethodTypes } from '@octokit/rest';
import { FULL_PAGES, type GitHub } from './client.js';
import { GitHubError, unlessRefused } from './failures.js';

/** The same in an event's payload and in the API's reply. */
export type PullRequestData = RestEndpointMethodTypes['pulls']['get']['response']['data'];

export interface PullRequest {
  number: number;
  author: string;
  description: string;
  labels: string[];
  isOpen: boolean;
  head: string;
  headBranch: string;
  baseBranch: string;
  /** The repository that it comes from, as `owner/name`, when that is another. Empty when it is gone. */
  fork?: string;
  /** Milliseconds, by GitHub's clock. */
  updatedAt: number;
}

/** How a label came to be on a pull request. */
export interface Labelling {
  /** The id of the event. Later events have greater ones. */
  event: number;
  by: string;
  /** Milliseconds, by GitHub's clock. */
  at: number;
  /** The base branch was changed afterwards. */
  retargeted: boolean;
}

/** GitHub ignores case in labels and logins. */
export function sameName(a: string, b: string | undefined): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}

export function hasLabel({ labels }: PullRequest, name: string): boolean {
  return labels.some((label) => sameName(label, name));
}

export function pullRequestOf(data: PullRequestData): PullRequest {
  const { head, base } = data;
  return {
    number: data.number,
    author: data.user?.login ?? '',
    description: data.body ?? '',
    labels: data.labels?.map(({ name }) => name) ?? [],
    isOpen: data.state !== 'closed',
    head: head.sha,
    headBranch: head.ref,
    baseBranch: base.ref,
    fork: head.repo?.full_name === base.repo?.full_name ? undefined : (head.repo?.full_name ?? ''),
    updatedAt: Date.parse(data.updated_at),
  };
}

export async function readPullRequest({ api, repo }: GitHub, number: number): Promise<PullRequest> {
  return pullRequestOf((await api.pulls.get({ ...repo, pull_number: number })).data);
}

/** By name, for labels that are on the pull request now. One that its events do not account for is left out. */
export async function labellingsOf(
  { api, repo, retrying }: GitHub,
  number: number,
  names: readonly string[],
): Promise<Map<string, Labelling>> {
  const found = new Map<string, Labelling>();
  const lagging = new GitHubError('The list of events lags behind the labels.', undefined, 0);
  await retrying(async () => {
    const events = await api.paginate(api.issues.listEvents, { ...repo, issue_number: number, ...FULL_PAGES });
    const lastRetarget = events.findLastIndex(({ event }) => event === 'base_ref_changed');
    for (const name of names) {
      const index = events.findLastIndex((event) => 'label' in event && sameName(name, event.label?.name));
      const { event, id, actor, created_at = '' } = events[index] ?? {};
      if (event !== 'labeled') continue;
      const by = actor?.login ?? 'ghost';
      found.set(name, { event: Number(id), by, at: Date.parse(created_at), retargeted: lastRetarget > index });
    }
    if (found.size < names.length) throw lagging;
  }).catch((error: unknown) => {
    if (error !== lagging) throw error;
  });
  return found;
}

/** Since when a fork's branch has stood at the pull request's head, by GitHub's clock. Commit dates prove nothing. */
export async function headSince({ api }: GitHub, pull: PullRequest): Promise<number | undefined> {
  const [owner, repo] = pull.fork?.split('/') ?? [];
  if (!owner || !repo) return undefined;
  const pushes = api.repos.listActivities({ owner, repo, ref: `refs/heads/${pull.headBranch}`, per_page: 1 });
  const last = (await unlessRefused(pushes, 403, 404, 422))?.data[0];
  return last?.after === pull.head ? Date.parse(last.timestamp) : undefined;
}

export async function removeLabel({ api, repo }: GitHub, number: number, name: string): Promise<void> {
  await unlessRefused(api.issues.removeLabel({ ...repo, issue_number: number, name }), 404);
}
