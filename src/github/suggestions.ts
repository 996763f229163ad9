// Posts a report's edits as one review, of suggestions that were not made before.
import { renderSuggestion } from '../outputs/suggestion.js';
import type { Finding } from '../report/report.js';
import { groupBy } from '../support/collections.js';
import { sha256 } from '../support/sha256.js';
import type { Edit } from '../support/vocabulary.js';
import { FULL_PAGES, type GitHub } from './client.js';
import { isOwnLogin } from './comments.js';
import { unlessRefused } from './failures.js';
import { inDiff } from './hunks.js';
import type { PullRequest } from './pull-requests.js';

const MOST_SUGGESTIONS = 25;
const MARKER = /^<!-- evolvent:suggestion (\w+) -->/;
const REVIEW =
  'Evolvent judged this pull request again with these edits. `evolvent fix` makes them all, also those outside the diff.';

interface Suggestion extends Pick<Edit, 'path' | 'line' | 'endLine'> {
  key: string;
  body: string;
}

/** `texts` holds the edited files as they were judged. A refusal is a GitHubError. */
export async function suggest(
  github: GitHub,
  pull: PullRequest,
  findings: readonly Finding[],
  texts: ReadonlyMap<string, string>,
): Promise<void> {
  const { api, repo } = github;
  const address = { ...repo, pull_number: pull.number };
  const files = await api.paginate(api.pulls.listFiles, { ...address, ...FULL_PAGES });
  const suggestions = suggestionsFor(findings, new Map(files.map((file) => [file.filename, file.patch])), texts);
  if (suggestions.length === 0) return;
  const review = await github.retrying(async () => {
    const known = new Set((await posted(github, pull)).map(({ key }) => key));
    const comments = suggestions
      .filter(({ key }) => !known.has(key))
      .map(({ path, line, endLine, key, body }) => ({
        path,
        ...(line < endLine && { start_line: line, start_side: 'RIGHT' }),
        line: endLine,
        side: 'RIGHT',
        body: `<!-- evolvent:suggestion ${key} -->\n${body}`,
      }));
    return comments.length > 0
      ? api.pulls.createReview({ ...address, commit_id: pull.head, event: 'COMMENT', body: REVIEW, comments })
      : undefined;
  });
  if (!review) return;
  // Two runs at the same moment each post one, and the older stays.
  for (const [, ...later] of groupBy(await posted(github, pull), ({ key }) => key).values()) {
    for (const { id } of later.filter((each) => each.review === review.data.id))
      await unlessRefused(api.pulls.deleteReviewComment({ ...repo, comment_id: id }), 404);
  }
}

function suggestionsFor(
  findings: readonly Finding[],
  patches: ReadonlyMap<string, string | undefined>,
  texts: ReadonlyMap<string, string>,
): Suggestion[] {
  const linesOf = new Map(Array.from(texts, ([path, text]) => [path, text.split('\n')]));
  const sharing = groupBy(findings, ({ edit }) => `${edit?.line} ${edit?.path}`);
  const all = Array.from(sharing.values()).flatMap((alike) => {
    const { edit } = alike[0];
    const [patch, lines] = [edit && patches.get(edit.path), edit && linesOf.get(edit.path)];
    if (!edit || !patch || !lines) return [];
    const [place, body] = [inDiff(edit, patch, lines), renderSuggestion(alike, edit.text)];
    // With no line numbers, so that it is the same suggestion after a push that only moves its lines.
    const about = [edit.path, alike.map(({ fingerprint }) => fingerprint), lines.slice(edit.line - 1, edit.endLine)];
    return place && body ? [{ ...place, body, key: sha256(JSON.stringify([about, edit.text])).slice(0, 24) }] : [];
  });
  return all.slice(0, MOST_SUGGESTIONS);
}

/** Oldest first, also those that are resolved or outdated. */
async function posted(github: GitHub, pull: PullRequest): Promise<{ id: number; review: unknown; key: string }[]> {
  const { api, repo } = github;
  const comments = await api.paginate(api.pulls.listReviewComments, {
    ...repo,
    pull_number: pull.number,
    ...FULL_PAGES,
  });
  const own = comments.map(async ({ id, pull_request_review_id: review, user, body }) => {
    const key = MARKER.exec(body)?.[1];
    return key && (await isOwnLogin(github, user?.login)) ? [{ id: Number(id), review, key }] : [];
  });
  return (await Promise.all(own)).flat();
}
