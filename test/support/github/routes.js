// The operations that the server knows, by their ids in GitHub's description. A list is paged by the server.
import { shaped } from './openapi.js';
import { filesOf, liesInOneHunk, reviewCommentView } from './reviews.js';
import { sameName, views } from './state.js';

export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message);
    Object.assign(this, { status, headers });
  }
}

export const FORBIDDEN = 'Resource not accessible by integration';
const MOST_BODY_CHARACTERS = 65_536;
const MOST_TITLE_CHARACTERS = 256;
const MOST_LABEL_CHARACTERS = 100;
const MOST_ASSIGNEES = 10;
const PERMISSIONS = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read' };

function found(value) {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}

function checked(body) {
  if (body && [...body].length > MOST_BODY_CHARACTERS)
    throw new Refusal(422, 'Validation Failed: body is too long (maximum is 65536 characters)');
  return body;
}

function assignable(state, logins = []) {
  if (logins.length > MOST_ASSIGNEES || !logins.every((login) => state.canWrite(login)))
    throw new Refusal(422, 'Validation Failed: assignees are invalid');
  return logins;
}

const issueOf = ({ state, path }) => found(state.issues.get(Number(path.issue_number ?? path.pull_number)));
/** An installation that cannot read teams is told that there are none. */
const teamOf = ({ state, token, path }) => found(token.readsTeams && state.teams[`${path.org}/${path.team_slug}`]);

function commentOf({ state, path }) {
  const isIt = ({ id }) => id === Number(path.comment_id);
  const issue = found([...state.issues.values()].find(({ comments }) => comments.some(isIt)));
  return { issue, comment: issue.comments.find(isIt) };
}

const isOfPull = (request) => (request.path.comment_id ? commentOf(request).issue : issueOf(request)).pull;

/** The scopes of which the workflow's token needs one. None is needed for what only reads metadata. */
export function scopesFor(request) {
  const { id, path } = request;
  if (id === 'repos/list-activities') return ['contents'];
  if (id.startsWith('pulls/')) return ['pull-requests'];
  if (!/^(issues|reactions)\//.test(id)) return [];
  if (id === 'issues/list-labels-for-repo') return ['issues', 'pull-requests'];
  return (path.issue_number || path.comment_id) && isOfPull(request) ? ['pull-requests'] : ['issues'];
}

export const routes = {
  'users/get-authenticated': ({ token }) => {
    if (!token.user) throw new Refusal(403, FORBIDDEN);
    return [200, views.user(token.login, 'public-user')];
  },
  'repos/get': () => [200, shaped('full-repository', { default_branch: 'main' })],
  'repos/get-collaborator-permission-level': ({ state, path: { username } }) => {
    const role = state.roles[username] ?? (username.endsWith('[bot]') ? '' : 'read');
    const user = shaped('nullable-collaborator', { login: username });
    return [200, { permission: PERMISSIONS[role] ?? 'none', role_name: role, user }];
  },
  'repos/list-activities': ({ state, path, query }) => [
    200,
    state.pushes
      .filter(({ repository, ref }) => repository === `${path.owner}/${path.repo}` && ref === (query.ref ?? ref))
      .map(({ repository: _, ...push }) => shaped('activity', push))
      .reverse(),
  ],
  'teams/get-by-name': (request) => [200, teamOf(request) && shaped('team-full', { slug: request.path.team_slug })],
  'teams/get-membership-for-user-in-org': (request) => [
    200,
    shaped('team-membership', { state: found(teamOf(request)[request.path.username]) }),
  ],

  'pulls/get': (request) => [200, found(issueOf(request).pull) && views.pull(issueOf(request))],
  'pulls/list-files': (request) => [200, filesOf(request, issueOf(request))],
  'pulls/list-review-comments': (request) => [200, (issueOf(request).reviewComments ?? []).map(reviewCommentView)],
  'pulls/create-review': (request) => {
    const { state, token, body } = request;
    const issue = issueOf(request);
    const files = filesOf(request, issue);
    if (!body.body || !body.comments.every((comment) => liesInOneHunk(files, comment)))
      throw new Refusal(422, 'Unprocessable Entity: line must be part of the diff');
    const review = state.nextId();
    const added = body.comments.map((comment) => ({ ...comment, id: state.nextId(), review, author: token.login }));
    issue.reviewComments = [...(issue.reviewComments ?? []), ...added];
    return [200, shaped('pull-request-review', { id: review })];
  },
  'pulls/delete-review-comment': ({ state, path }) => {
    for (const issue of state.issues.values())
      issue.reviewComments &&= issue.reviewComments.filter(({ id }) => id !== Number(path.comment_id));
    return [204];
  },
  'issues/list-events': (request) => [200, issueOf(request).events.map(views.event)],
  'issues/remove-label': (request) => {
    found(request.state.removeLabel(issueOf(request), request.path.name, request.token.login));
    return [200, views.labels(issueOf(request))];
  },

  'issues/list-labels-for-repo': ({ state }) => [200, views.labels(state)],
  'issues/create-label': ({ state, body: { name, description } }) => {
    if (state.labels.some((label) => sameName(label, name))) throw new Refusal(422, 'Validation Failed');
    if (description.length > MOST_LABEL_CHARACTERS) throw new Refusal(422, 'Validation Failed');
    state.labels.push(name);
    return [201, shaped('label', { name })];
  },

  'issues/list-milestones': ({ state, query: { state: wanted = 'open' } }) => [
    200,
    state.milestones.filter((milestone) => wanted === 'all' || milestone.state === wanted),
  ],
  'issues/create-milestone': ({ state, body }) => {
    if (state.milestones.some(({ title }) => title === body.title)) throw new Refusal(422, 'Validation Failed');
    state.milestones.push(shaped('milestone', { number: state.milestones.length + 1, ...body }));
    return [201, state.milestones.at(-1)];
  },
  'issues/update-milestone': ({ state, path, body }) => [
    200,
    Object.assign(found(state.milestones[path.milestone_number - 1]), body),
  ],

  'issues/list-comments': (request) => [200, issueOf(request).comments.map(views.comment)],
  'issues/create-comment': (request) => {
    const { state, token, body } = request;
    if (issueOf(request).locked) throw new Refusal(403, 'Unable to create comment because issue is locked.');
    return [201, views.comment(state.addComment(issueOf(request), token.login, checked(body.body)))];
  },
  'issues/update-comment': (request) => {
    const { comment } = commentOf(request);
    request.state.edit(comment, checked(request.body.body), request.token.login);
    return [200, views.comment(comment)];
  },
  'issues/delete-comment': (request) => {
    const { issue, comment } = commentOf(request);
    issue.comments.splice(issue.comments.indexOf(comment), 1);
    return [204];
  },
  'reactions/create-for-issue-comment': (request) => {
    const { comment } = commentOf(request);
    const { login } = request.token;
    const status = comment.reactors?.includes(login) ? 200 : 201;
    Object.defineProperty(comment, 'reactors', { value: [...(comment.reactors ?? []), login], configurable: true });
    return [status, shaped('reaction', { content: request.body.content, user: views.user(login) })];
  },

  'reactions/create-for-issue': (request) => {
    if (issueOf(request).locked) throw new Refusal(403, 'Issue is locked');
    return [201, shaped('reaction', { content: request.body.content, user: views.user(request.token.login) })];
  },

  'issues/list-for-repo': ({ state, query }) => {
    const { state: wanted = 'open', labels, creator, direction = 'desc' } = query;
    const issues = [...state.issues.values()].filter(
      (issue) =>
        (wanted === 'all' || issue.state === wanted) &&
        (!creator || issue.author === creator) &&
        (labels?.split(',') ?? []).every((name) => issue.labels.includes(name)),
    );
    return [200, (direction === 'desc' ? issues.reverse() : issues).map(views.issue)];
  },
  'issues/get': (request) => [200, views.issue(issueOf(request))],
  'issues/create': ({ state, token, body: { title, body, labels = [], assignees } }) => {
    if (!state.issuesEnabled) throw new Refusal(410, 'Issues are disabled for this repo');
    if (title.length > MOST_TITLE_CHARACTERS) throw new Refusal(422, 'Validation Failed: title is too long');
    const values = { title, body: checked(body) ?? null, assignees: assignable(state, assignees) };
    const issue = state.addIssue({ ...values, author: token.login });
    for (const name of labels) state.addLabel(issue, name, token.login);
    return [201, views.issue(issue)];
  },
  'issues/update': (request) => {
    const { state, token } = request;
    const issue = issueOf(request);
    const { state: wanted = issue.state, state_reason: reason, ...edits } = request.body;
    checked(edits.body);
    assignable(state, edits.assignees);
    state.setState(issue, wanted, token.login, reason);
    return [200, views.issue(Object.assign(issue, edits, { updated_at: state.tick() }))];
  },
  'issues/add-labels': (request) => {
    const issue = issueOf(request);
    const added = request.body.labels.filter((name) => !issue.labels.includes(name));
    for (const name of added) request.state.addLabel(issue, name, request.token.login);
    return [200, views.labels(issue)];
  },
  'issues/check-user-can-be-assigned': ({ state, path }) => found(state.canWrite(path.assignee)) && [204],
  'issues/add-assignees': (request) => {
    const issue = issueOf(request);
    const added = request.body.assignees.filter((login) => request.state.canWrite(login));
    issue.assignees = [...new Set([...issue.assignees, ...added])].slice(0, MOST_ASSIGNEES);
    return [201, views.issue(issue)];
  },
};
