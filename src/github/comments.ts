import { cached } from '../support/collections.js';
import { FULL_PAGES, type GitHub } from './client.js';
import { unlessRefused } from './failures.js';

/** Of a comment or an issue. */
export const MOST_BODY_CHARACTERS = 65_536;

/** Who the workflow's own token writes as. */
export const ACTIONS_BOT = 'github-actions[bot]';

export interface Comment {
  id: number;
  /** Its id in GraphQL. */
  nodeId: string;
  author: string;
  body: string;
}

/** Our comments that begin with `marker`, oldest first. Anyone can paste a marker, so the author counts too. */
export async function ownComments(github: GitHub, issue: number, marker: string): Promise<Comment[]> {
  const { api, repo } = github;
  const all = await api.paginate(api.issues.listComments, { ...repo, issue_number: issue, ...FULL_PAGES });
  const marked = all
    .map(({ id, node_id: nodeId, user, body = '' }) => ({ id: Number(id), nodeId, author: user?.login ?? '', body }))
    .filter(({ body }) => body.startsWith(marker));
  const by = (login?: string): Comment[] => marked.filter(({ author }) => author === login);
  if (marked.length === 0 || by(ACTIONS_BOT).length > 0) return by(ACTIONS_BOT);
  return by(await cached(logins, github, () => loginOf(github, marked)));
}

const logins = new WeakMap<GitHub, Promise<string | undefined>>();

/** It knows an App's or a person's token once `ownComments` or `saveComment` has come across its account. */
export async function isOwnLogin(github: GitHub, login?: string): Promise<boolean> {
  return login === ACTIONS_BOT || (login !== undefined && login === (await logins.get(github)));
}

/** No request names an App token's own account, but a reaction's reply does, and it notifies nobody. */
async function loginOf({ api, repo, retrying }: GitHub, marked: readonly Comment[]): Promise<string | undefined> {
  const user = await unlessRefused(api.users.getAuthenticated(), 403, 404);
  const ofApp = marked.find(({ author }) => author.endsWith('[bot]'));
  if (user || !ofApp) return user?.data.login;
  const reaction = retrying(() =>
    api.reactions.createForIssueComment({ ...repo, comment_id: ofApp.id, content: 'eyes' }),
  );
  return (await unlessRefused(reaction, 403, 404))?.data.user?.login;
}

export interface Revision {
  issue: number;
  marker: string;
  /** What `ownComments` gave when `body` was worked out. */
  seen: readonly Comment[];
  /** Whether so much has happened since then that another run may have written. */
  lookAgain: boolean;
  body: string;
}

/** Keeps one comment, with this body. False when another run wrote first. */
export async function saveComment(github: GitHub, revision: Revision): Promise<boolean> {
  const { api, repo } = github;
  const { issue, marker, seen, lookAgain, body } = revision;
  const look = (): Promise<Comment[]> => ownComments(github, issue, marker);
  const own = await github.retrying(async (isRetry) => {
    const found = isRetry || lookAgain ? await look() : seen;
    const [current] = found;
    if (current?.body === body || current?.body !== seen[0]?.body) return found;
    if (current) {
      await api.issues.updateComment({ ...repo, comment_id: current.id, body });
      return [{ ...current, body }, ...found.slice(1)];
    }
    const { data } = await api.issues.createComment({ ...repo, issue_number: issue, body });
    const created = { id: Number(data.id), nodeId: data.node_id, author: data.user?.login ?? '', body };
    logins.set(github, Promise.resolve(created.author));
    // Two first runs at the same moment each post one, and the older stays.
    const others = await look().catch(() => []);
    return [...others.filter(({ id }) => id < created.id), created];
  });
  for (const { id } of own.slice(1)) await unlessRefused(api.issues.deleteComment({ ...repo, comment_id: id }), 404);
  return own[0]?.body === body;
}
