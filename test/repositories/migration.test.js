// Plays the guides to an organization and to a migration across it, with the action as the gate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import avsc from 'avsc';
import { GIT_FAILURES } from '../support/github/git-http.js';
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { play, Stage } from '../support/manual.js';
import { summary } from '../support/product.js';
import { SIGNED_IN, uncheckedIn } from './support.js';

const NAMES = ['acme/platform', 'acme/orders', 'acme/billing', 'acme/crm'];
const [PLATFORM, PRODUCER, ...CONSUMERS] = NAMES;
const SCHEMA = 'order.avsc';
const SCHEDULE = /^the scheduled run (opens|closes) \w+ issue in `(\S+)`\*\*(, and the same)?/;
const STEPS = ['greeting', 'refs', 'commit', 'files'];
const TROUBLES = Object.keys(GIT_FAILURES);
const PASSING = TROUBLES.filter((name) => name !== 'forbidden');

/** Runs with `trouble` at one step of fetching these repositories, `times` each, and makes sure that it struck. */
async function withFault({ github }, { repositories, step, trouble, times = Number.POSITIVE_INFINITY }, run) {
  const struck = new Map();
  github.interceptGit = (request) => {
    const count = struck.get(request.repository) ?? 0;
    if (!repositories.includes(request.repository) || request.step !== step || count >= times) return undefined;
    struck.set(request.repository, count + 1);
    return trouble;
  };
  const result = await run();
  github.interceptGit = () => undefined;
  assert.ok(struck.size > 0, `No fetch met the fault at ${step}.`);
  return result;
}

function assertConsumersRead(projects) {
  const typeIn = (name) => avsc.Type.forSchema(JSON.parse(projects.get(name).origin.read(SCHEMA)));
  const writer = typeIn(PRODUCER);
  const message = { orderId: 'o-1', status: 'open', stage: 'open' };
  for (const reader of CONSUMERS.map(typeIn))
    assert.equal(reader.fromBuffer(writer.toBuffer(message), reader.createResolver(writer)).orderId, 'o-1');
}

/** What is blocked stays blocked while a fetch fails for good, wherever it fails, and the cause is named. */
async function assertNoFaultLetsItPass(project, pull, day) {
  let turn = 0;
  for (const repository of NAMES.filter((name) => name !== project.github.name)) {
    for (const step of STEPS) {
      const fault = { repositories: [repository], step, trouble: TROUBLES[turn++ % TROUBLES.length] };
      const run = await withFault(project, fault, () => project.runOn(day, pull.event('reopened'), SIGNED_IN));
      const said = repository === PLATFORM ? run.summary : uncheckedIn(run.report);
      assert.equal(run.status, repository === PLATFORM ? 2 : 1, JSON.stringify(fault));
      assert.match(said, new RegExp(`${repository}\\S* could not be read`), JSON.stringify(fault));
      assert.match(said, fault.trouble === 'forbidden' ? /`contents: read`/ : /Re-run the job/, JSON.stringify(fault));
    }
  }
}

/** Each repository has a GitHub of its own for its issues, and all of them serve the same git repositories. */
class Organization extends Stage {
  projects = new Map();
  isTriedWithOutages = false;
  #turn = 0;

  static async start() {
    const stage = new Organization();
    const { projects } = stage;
    for (const name of NAMES) projects.set(name, await Project.start({}, { name }));
    for (const [name, project] of projects)
      for (const [other, { origin }] of projects) if (other !== name) project.addRepository(other, origin);
    stage.env = {
      GITHUB_SERVER_URL: projects.get(PRODUCER).github.url,
      EVOLVENT_REPOSITORIES_TOKEN: TOKENS.reader.text,
    };
    return stage;
  }

  repository(name) {
    return this.projects?.get(name).origin;
  }

  /** Every run meets a fault that passes, each time at another step. */
  #troubled(project, day, event) {
    const fault = {
      repositories: NAMES.filter((name) => name !== project.github.name),
      step: STEPS[this.#turn % STEPS.length],
      trouble: PASSING[this.#turn++ % PASSING.length],
      times: 1,
    };
    return withFault(project, fault, () => project.runOn(day, event, SIGNED_IN));
  }

  verify(step) {
    return step.verdict ? this.#propose(step) : this.#remind(step);
  }

  async #propose({ claim, day, verdict, repository, rules, consumers }) {
    const project = this.projects.get(repository);
    project.origin.date = `${day}T12:00:00Z`;
    const pull = project.open(project.revision({}));
    project.origin.git('checkout', '-q', 'main');
    const run = await this.#troubled(project, day, pull.opened);
    assert.equal(run.status, verdict === 'blocks' ? 1 : 0, `${claim}\n${run.log}`);
    assert.equal(uncheckedIn(run.report), '');
    const found = summary(run.report).map((each) => each.split(' ')[0]);
    for (const rule of rules) assert.ok(found.includes(rule), `${claim}\n${run.log}`);
    for (const consumer of consumers) assert.ok(pull.comment.includes(consumer), `${claim}\n${pull.comment}`);

    if (claim.includes('out of reach')) {
      await assertNoFaultLetsItPass(project, pull, day);
      this.isTriedWithOutages = true;
    }
    if (verdict === 'passes') {
      project.origin.git('merge', '-q', '--ff-only', pull.revision.merge);
      project.main = pull.revision.merge;
      assertConsumersRead(this.projects);
    }
  }

  async #remind({ claim, day }) {
    const [, deed, where, everywhere] = SCHEDULE.exec(claim);
    for (const name of everywhere ? [PRODUCER, ...CONSUMERS] : [where]) {
      const own = this.projects.get(name);
      const event = () => own.event('schedule', {}, own.main, 'refs/heads/main');
      const issues = () => [...own.state.issues.values()].filter(({ pull }) => !pull).map(({ state }) => state);
      if (deed === 'closes') {
        const fault = { repositories: [PRODUCER], step: 'files', trouble: 'server error' };
        const { status } = await withFault(own, fault, () => own.runOn(day, event(), SIGNED_IN));
        assert.deepEqual([status, issues()], [2, ['open']]);
      }
      const { status, log } = await this.#troubled(own, day, event());
      assert.deepEqual([status, issues()], [0, [deed === 'opens' ? 'open' : 'closed']], `${name}\n${log}`);
    }
  }

  /** What no pull request has taken is where the page starts. */
  async settle() {
    for (const project of this.projects.values())
      if (project.origin.git('status', '--porcelain')) project.commitToMain({});
  }
}

test('the guide to an organization holds', async () => {
  await play('docs/organization.md', await Organization.start());
});

test('the guide to a migration across repositories holds, also when fetches fail', async () => {
  const { projects, isTriedWithOutages } = await play('docs/migration-guide.md', await Organization.start());
  assert.ok(isTriedWithOutages);
  assert.doesNotMatch(projects.get(PRODUCER).origin.read(SCHEMA), /status/);
});
