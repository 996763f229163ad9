// A repository on the loopback GitHub, and what people do to it. Each deed gives the event that GitHub would send.
import { appendFileSync } from 'node:fs';
import { Repository, scratchFolder } from '../repository.js';
import { shaped } from './openapi.js';
import { runAction } from './runner.js';
import { GitHubServer } from './server.js';
import { ACTIONS_BOT, TOKENS, views } from './state.js';

function allowPartialFetch({ dir }) {
  appendFileSync(`${dir}/.git/config`, '[uploadpack]\nallowFilter = true\nallowAnySHA1InWant = true\n');
}

export class Project {
  origin = new Repository();
  #checkouts = new Map();
  #lastRun = 500;

  /** `files` is the first commit on main. */
  static async start(files, serverOptions) {
    const project = new Project();
    project.github = await GitHubServer.start(serverOptions);
    project.github.gitFolder = project.origin.dir;
    project.state.gitFolder = project.origin.dir;
    allowPartialFetch(project.origin);
    project.main = project.origin.commit(files);
    return project;
  }

  get state() {
    return this.github.state;
  }

  /** Puts another repository on the server: `files` as its first commit, or one that is there already. */
  addRepository(name, files, { isPublic = false } = {}) {
    const repository = files instanceof Repository ? files : new Repository();
    if (repository !== files) repository.commit(files);
    allowPartialFetch(repository);
    this.github.others.set(name.toLowerCase(), { folder: repository.dir, isPublic });
    return repository;
  }

  commitToMain(patch) {
    this.origin.git('checkout', '-q', 'main');
    this.main = this.origin.commit(patch);
    return this.main;
  }

  /** A branch's tip and its test merge into main. Many pull requests can share one. */
  revision(patch, parent = { head: this.main }) {
    this.origin.git('checkout', '-q', '--detach', parent.head);
    return this.merged(this.origin.commit(patch));
  }

  merged(head, onto = this.main) {
    const tree = this.origin.git('merge-tree', '--write-tree', onto, head);
    const merge = this.origin.git('commit-tree', '-m', 'Merge', '-p', onto, '-p', head, tree);
    this.origin.git('update-ref', `refs/kept/${merge}`, merge);
    return { head, merge };
  }

  open(revision, options) {
    return new PullRequest(this, revision, options);
  }

  event(name, payload, sha, ref) {
    const repository = { private: !this.github.isPublic };
    return {
      name,
      payload: payload.pull_request ? { repository, ...payload } : payload,
      sha,
      ref,
      runId: ++this.#lastRun,
    };
  }

  /** What actions/checkout leaves: one commit, and no history. */
  checkout(sha, { fetch = ['--depth=1'], sparse, url } = {}) {
    const clone = new Repository();
    clone.git('remote', 'add', 'origin', `file://${this.origin.dir}`);
    clone.git('fetch', '-q', '--no-tags', ...fetch, 'origin', `+${sha}:refs/remotes/pull/merge`);
    if (sparse) clone.git('sparse-checkout', 'set', sparse);
    clone.git('checkout', '-q', '--detach', sha);
    if (url) clone.git('remote', 'set-url', 'origin', url);
    return clone;
  }

  /** Runs the action for an event, by default after a plain checkout. `checkout: null` is none at all. */
  run(event, { checkout, ...options } = {}) {
    if (checkout === undefined && !this.#checkouts.has(event.sha))
      this.#checkouts.set(event.sha, this.checkout(event.sha));
    const workspace = checkout === null ? scratchFolder() : (checkout ?? this.#checkouts.get(event.sha)).dir;
    const source = event.payload.pull_request?.head.repo?.full_name ?? this.github.name;
    const fromFork = event.name === 'pull_request' && source !== this.github.name;
    return runAction(this.github, event, { workspace, ...(fromFork && { token: TOKENS.readOnly }), ...options });
  }

  /** The same, with the server's clock and the runner's at noon of `day`. */
  runOn(day, event, options) {
    const now = Date.parse(`${day}T12:00:00Z`);
    this.state.clock = Math.max(this.state.clock, now / 1000);
    this.github.clockOffset = now - Date.now();
    const clock = new URL('../../reminders/clock.js', import.meta.url);
    const env = { NODE_OPTIONS: `--import=${clock}`, CLOCK_OFFSET: String(this.github.clockOffset) };
    return this.run(event, { env, ...options });
  }
}

class PullRequest {
  constructor(project, revision, { author = 'author', body = null, fork = false, base = 'main' } = {}) {
    this.project = project;
    this.issue = project.state.addIssue({ author, body });
    this.issue.pull = {
      head: { repository: fork ? `${author}/shop` : project.github.name, ref: `change-${this.issue.number}` },
      base: { repository: project.github.name, ref: base, sha: project.origin.git('rev-parse', base) },
    };
    this.#moveTo(revision);
    this.opened = this.event('opened');
  }

  get labels() {
    return this.issue.labels;
  }

  get comments() {
    return this.issue.comments;
  }

  /** The text of the one comment that the workflow's token posted. */
  get comment() {
    const own = this.comments.filter(({ author }) => author === ACTIONS_BOT);
    if (own.length !== 1) throw new Error(`There are ${own.length} comments.`);
    return own[0].body;
  }

  event(action, sender = this.issue.author, more = {}) {
    const { number } = this.issue;
    const payload = { action, number, pull_request: views.pull(this.issue), sender: views.user(sender), ...more };
    return this.project.event('pull_request', payload, this.revision.merge, `refs/pull/${number}/merge`);
  }

  push(revision) {
    const { origin, state } = this.project;
    const isForced = origin.git('rev-list', '-1', `${revision.head}..${this.revision.head}`) !== '';
    state.atOnce(() => {
      if (isForced) state.addEvent(this.issue, 'head_ref_force_pushed', this.issue.author);
      this.#moveTo(revision);
    });
    return this.event('synchronize');
  }

  label(name, by) {
    this.project.state.addLabel(this.issue, name, by);
    return this.event('labeled', by, { label: { name } });
  }

  unlabel(name, by) {
    this.project.state.removeLabel(this.issue, name, by);
    return this.event('unlabeled', by, { label: { name } });
  }

  describe(body) {
    const changes = { body: { from: this.issue.body } };
    this.project.state.edit(this.issue, body, this.issue.author);
    return this.event('edited', this.issue.author, { changes });
  }

  /** Changes the base branch. The test merge stays the one with the old base until the next push. */
  retarget(branch, loggedAs = 'base_ref_changed') {
    const { base } = this.issue.pull;
    const changes = { base: { ref: { from: base.ref }, sha: { from: base.sha } } };
    Object.assign(base, { ref: branch, sha: this.project.origin.git('rev-parse', branch) });
    this.project.state.addEvent(this.issue, loggedAs, this.issue.author);
    return this.event('edited', this.issue.author, { changes });
  }

  /** Someone edits the action's comment. */
  editComment(change, by = this.issue.author) {
    const [comment] = this.comments;
    this.project.state.edit(comment, change(comment.body), by);
  }

  /** Enters the merge queue, on top of main or of another entry. */
  enqueue(base = this.project.main) {
    const { merge } = this.project.merged(this.revision.head, base);
    const ref = `refs/heads/gh-readonly-queue/main/pr-${this.issue.number}-${base}`;
    const group = shaped('merge-group', {
      head_sha: merge,
      head_ref: ref,
      base_sha: base,
      base_ref: 'refs/heads/main',
    });
    return this.project.event('merge_group', { action: 'checks_requested', merge_group: group }, merge, ref);
  }

  #moveTo(revision) {
    const { state } = this.project;
    const { repository, ref, sha: before = '0'.repeat(40) } = this.issue.pull.head;
    this.revision = revision;
    this.issue.pull.head.sha = revision.head;
    this.issue.updated_at = state.tick();
    state.pushes.push({
      repository,
      ref: `refs/heads/${ref}`,
      before,
      after: revision.head,
      timestamp: this.issue.updated_at,
    });
  }
}
