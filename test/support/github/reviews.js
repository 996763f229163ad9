// Reviews of a pull request, whose comments GitHub holds to the lines of its diff.
import { execFileSync } from 'node:child_process';
import { shaped } from './openapi.js';
import { views } from './state.js';

/** The head against its merge base, as GitHub shows it. */
export function filesOf({ state }, { pull: { base, head } }) {
  const git = (...args) => execFileSync('git', args, { cwd: state.gitFolder, encoding: 'utf8' });
  const range = `${base.ref}...${head.sha}`;
  return git('diff', '--name-only', '-z', range)
    .split('\0')
    .filter(Boolean)
    .map((filename) => {
      const diff = git('--literal-pathspecs', 'diff', range, '--', filename);
      return shaped('diff-entry', { filename, patch: diff.slice(diff.indexOf('\n@@') + 1).replace(/\n$/, '') });
    });
}

export function liesInOneHunk(files, { path, line, start_line: first = line }) {
  const { patch = '' } = files.find(({ filename }) => filename === path) ?? {};
  return Array.from(patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)).some(
    ([, start, length = 1]) => first >= Number(start) && first <= line && line < Number(start) + Number(length),
  );
}

export const reviewCommentView = ({ id, review, author, body, path }) =>
  shaped('pull-request-review-comment', { id, pull_request_review_id: review, user: views.user(author), body, path });
