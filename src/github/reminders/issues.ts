// Finds the reminders' issues. Anyone can paste a marker, so the author counts too.
import type { RestEndpointMethodTypes } from '@octokit/rest';
import { lazy, unique } from '../../support/collections.js';
import { FULL_PAGES, type GitHub } from '../client.js';
import { ACTIONS_BOT } from '../comments.js';
import { GitHubError, unlessRefused } from '../failures.js';
import { sameName } from '../pull-requests.js';
import { readRecord, type Stored } from './record.js';

export const LABEL = 'evolvent-sunset';
const MOST_REACTIONS = 3;

export interface ReminderIssue extends Stored {
  number: number;
  author: string;
  body: string;
  isOpen: boolean;
  isLocked: boolean;
  isLabelled: boolean;
  hasComments: boolean;
  createdAt: number;
  updatedAt: number;
}

type IssueData = RestEndpointMethodTypes['issues']['listForRepo']['response']['data'][number];

/** Each list holds open and closed issues, oldest first. */
export class IssueFinder {
  /** The token's own account, when it is an App's and has been learnt. */
  private app?: string;
  private readonly user = lazy(
    async () => (await unlessRefused(this.github.api.users.getAuthenticated(), 403, 404))?.data.login,
  );

  constructor(
    private readonly github: GitHub,
    private readonly isDryRun: boolean,
  ) {}

  async labelled(): Promise<ReminderIssue[]> {
    return this.own(await this.list({ labels: LABEL }));
  }

  /** Those whose label was taken off. This reads all that the account ever opened, so it is asked only when needed. */
  async unlabelled(): Promise<ReminderIssue[]> {
    const found: ReminderIssue[] = [];
    for (const creator of unique([ACTIONS_BOT, (await this.user()) ?? this.app ?? ACTIONS_BOT]))
      found.push(...(await this.list({ creator })));
    return (await this.own(found)).filter(({ isLabelled }) => !isLabelled);
  }

  /** After a request to open one has failed. It uses no filter, since a label is added a moment after the issue. */
  async justOpened(id: string): Promise<ReminderIssue | undefined> {
    const { api, repo } = this.github;
    const { data } = await api.issues.listForRepo({ ...repo, state: 'all', ...FULL_PAGES });
    return (await this.own(data.flatMap(reminderOf).filter((issue) => issue.id === id)))[0];
  }

  private async list(filter: { labels: string } | { creator: string }): Promise<ReminderIssue[]> {
    const { api, repo } = this.github;
    // Oldest first, so that an issue opened meanwhile shifts no page.
    const query = { ...repo, ...filter, state: 'all', direction: 'asc', ...FULL_PAGES } as const;
    return (await api.paginate(api.issues.listForRepo, query)).flatMap(reminderOf);
  }

  private async own(marked: ReminderIssue[]): Promise<ReminderIssue[]> {
    const others = marked.filter(({ author }) => author !== ACTIONS_BOT);
    const login = others.length > 0 ? ((await this.user()) ?? (await this.appAmong(others))) : undefined;
    return marked.filter(({ author }) => author === ACTIONS_BOT || author === login);
  }

  /** No request names an App token's account, but a reaction's reply does. A dry run may not react, so it guesses. */
  private async appAmong(marked: readonly ReminderIssue[]): Promise<string | undefined> {
    const { api, repo, retrying } = this.github;
    const ofApps = marked.filter(({ author }) => author.endsWith('[bot]'));
    if (this.app || ofApps.length === 0) return this.app;
    if (this.isDryRun) return ofApps.at(-1)?.author;
    const unlockedFirst = ofApps.toSorted((a, b) => Number(a.isLocked) - Number(b.isLocked));
    for (const { number } of unlockedFirst.slice(0, MOST_REACTIONS)) {
      const reaction = retrying(() => api.reactions.createForIssue({ ...repo, issue_number: number, content: 'eyes' }));
      this.app = (await unlessRefused(reaction, 403, 404))?.data.user?.login;
      if (this.app) return this.app;
    }
    throw new GitHubError('GitHub refused the reaction by which the token learns which issues are its own.', 403);
  }
}

function reminderOf(data: IssueData): ReminderIssue | [] {
  const body = data.body ?? '';
  const stored = data.pull_request ? undefined : readRecord(body);
  const isLabelled = data.labels?.some((label) => sameName(LABEL, typeof label === 'string' ? label : label.name));
  // Other workflows write as the same account, and may quote a reminder.
  if (!stored || !(isLabelled || body.startsWith('<!-- evolvent:sunset '))) return [];
  return {
    ...stored,
    number: data.number,
    // GitHub gives null for a deleted account. A server that names no authors at all has only ours.
    author: data.user === undefined ? ACTIONS_BOT : (data.user?.login ?? ''),
    body,
    isOpen: data.state === 'open',
    isLocked: data.locked,
    isLabelled,
    hasComments: data.comments !== 0,
    createdAt: Date.parse(data.created_at),
    updatedAt: Date.parse(data.updated_at),
  };
}
