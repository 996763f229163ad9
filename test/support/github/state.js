// What one repository on GitHub holds, and how the API shows it.
import { shaped } from './openapi.js';

export const REPOSITORY = 'acme/shop';
export const REPOSITORY_ID = 4242;
export const ACTIONS_BOT = 'github-actions[bot]';

/** Tokens by their text. One with no `user` belongs to an installation. */
export const TOKENS = {
  workflow: { text: 'ghs_workflow', login: ACTIONS_BOT, writes: true },
  readOnly: { text: 'ghs_readonly', login: ACTIONS_BOT },
  app: { text: 'ghs_app', login: 'gatekeeper[bot]', writes: true, readsTeams: true },
  reader: { text: 'ghs_reader', login: 'reader[bot]', readsOthers: true },
  personal: { text: 'ghp_personal', login: 'robot', user: true, writes: true, readsTeams: true },
};

export const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

export class State {
  /** Anyone else can only read. */
  roles = {
    admin: 'admin',
    maintainer: 'maintain',
    writer: 'write',
    author: 'write',
    triager: 'triage',
    robot: 'write',
  };
  /** By `org/slug`: each member's state, `active` or `pending`. */
  teams = {};
  /** By number. A pull request is an issue with a `pull`. One that was transferred leaves a gap. */
  issues = new Map();
  lastNumber = 0;
  /** The names that the repository offers. */
  labels = [];
  milestones = [];
  /** Newest last: `{ repository, ref, before, after, timestamp }`. */
  pushes = [];
  issuesEnabled = true;
  /** Seconds since 1970. Every write takes a minute. */
  clock = Math.floor(Date.now() / 1000);
  #lastId = 1000;
  #isFrozen = false;

  nextId() {
    return ++this.#lastId;
  }

  tick() {
    if (!this.#isFrozen) this.clock += 60;
    return new Date(this.clock * 1000).toISOString().replace('.000', '');
  }

  /** Does several things within one second, as choosing two labels from the menu does. */
  atOnce(deeds) {
    this.tick();
    this.#isFrozen = true;
    const result = deeds();
    this.#isFrozen = false;
    return result;
  }

  canWrite(login) {
    return ['admin', 'maintain', 'write'].includes(this.roles[login]);
  }

  addIssue(values) {
    const [number, now] = [++this.lastNumber, this.tick()];
    const empty = { title: 'A change', body: null, state: 'open', labels: [], assignees: [], comments: [], events: [] };
    const issue = { ...empty, id: this.nextId(), number, created_at: now, updated_at: now, ...values };
    this.issues.set(number, issue);
    return issue;
  }

  addEvent(issue, event, actor, more) {
    issue.updated_at = this.tick();
    issue.events.push({ id: this.nextId(), event, actor, created_at: issue.updated_at, ...more });
  }

  addLabel(issue, name, actor) {
    if (issue.labels.some((label) => sameName(label, name))) throw new Error(`${name} is already there.`);
    issue.labels.push(name);
    this.addEvent(issue, 'labeled', actor, { label: { name, color: 'ededed' } });
  }

  /** False when it was not there. */
  removeLabel(issue, name, actor) {
    const index = issue.labels.findIndex((label) => sameName(label, name));
    if (index < 0) return false;
    this.addEvent(issue, 'unlabeled', actor, { label: { name: issue.labels.splice(index, 1)[0], color: 'ededed' } });
    return true;
  }

  addComment(issue, author, body) {
    const now = this.tick();
    const comment = { id: this.nextId(), author, body, created_at: now, updated_at: now };
    issue.comments.push(comment);
    return comment;
  }

  /** Of a comment, an issue or a pull request. From the first edit on, GitHub keeps every version, the original too. */
  edit(item, body, editor) {
    const original = { editor: item.author, editedAt: item.created_at, diff: item.body };
    item.updated_at = this.tick();
    item.edits = [...(item.edits ?? [original]), { editor, editedAt: item.updated_at, diff: body }];
    item.body = body;
  }

  /** To another repository. No list and no event here keeps a trace of it. */
  transfer(issue) {
    this.issues.delete(issue.number);
  }

  setState(issue, state, actor, reason = null) {
    if (issue.state === state) return;
    this.addEvent(issue, state === 'closed' ? 'closed' : 'reopened', actor);
    const closed = state === 'closed';
    Object.assign(issue, { state, state_reason: reason, closed_at: closed ? issue.updated_at : null });
    issue.closedBy = closed ? actor : undefined;
  }
}

const userView = (login, schema = 'simple-user') =>
  shaped(schema, { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });
const labelViews = ({ labels }) => labels.map((name) => shaped('label', { name }));

function sideView({ repository, ref, sha }) {
  const [login, name] = repository.split('/');
  const repo = shaped('repository', { name, full_name: repository, owner: userView(login) });
  return { label: `${login}:${ref}`, ref, sha, repo, user: userView(login) };
}

function commonView(issue) {
  const { id, number, title, body, state, created_at, updated_at, closed_at = null } = issue;
  const people = { user: userView(issue.author), assignees: issue.assignees.map((login) => userView(login)) };
  return { id, number, title, body, state, created_at, updated_at, closed_at, labels: labelViews(issue), ...people };
}

export const views = {
  user: userView,
  labels: labelViews,
  comment: ({ id, author, body, created_at, updated_at }) =>
    shaped('issue-comment', { id, node_id: `IC_${id}`, body, created_at, updated_at, user: userView(author) }),
  event: ({ actor, ...event }) =>
    shaped(event.label ? 'labeled-issue-event' : 'converted-note-to-issue-issue-event', {
      ...event,
      actor: userView(actor),
    }),
  issue: (issue) =>
    shaped('issue', {
      ...commonView(issue),
      state_reason: issue.state_reason ?? null,
      comments: issue.comments.length,
      locked: issue.locked ?? false,
      closed_by: issue.closedBy ? userView(issue.closedBy) : null,
      ...(issue.pull && { pull_request: { url: null, html_url: null, diff_url: null, patch_url: null } }),
    }),
  pull: (issue) =>
    shaped('pull-request', {
      ...commonView(issue),
      merged: issue.pull.merged ?? false,
      head: sideView(issue.pull.head),
      base: sideView(issue.pull.base),
    }),
};
