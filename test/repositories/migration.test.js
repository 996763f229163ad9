// Plays docs/migration-guide.md through the action. A section is a pull request, which merges unless it blocks.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import avsc from 'avsc';
import { GIT_FAILURES } from '../support/github/git-http.js';
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { launch } from '../support/launch/launch.js';
import { CLI, ROOT, summary } from '../support/product.js';
import { SIGNED_IN, uncheckedIn } from './support.js';

const NAMES = ['acme/platform', 'acme/orders', 'acme/billing', 'acme/crm'];
const [PLATFORM, PRODUCER, ...CONSUMERS] = NAMES;
const SCHEMA = 'avro/order-placed.avsc';
const FILE = /^In (.+), `([^`]+)`:\n\n```\w+\n(.*?)^```/gms;
const GATE = /^\*\*On (\S+) the gate (passes|blocks) in `(\S+)`\*\*, with ([^.]+)\.(?: It names ([^.]+))?/m;
const SCHEDULE = /^\*\*On (\S+) the scheduled run (opens|closes) \w+ issue in `(\S+)`\*\*(, and the same)?/m;
const STEPS = ['greeting', 'refs', 'commit', 'files'];
const TROUBLES = Object.keys(GIT_FAILURES);
const PASSING = TROUBLES.filter((name) => name !== 'forbidden');
const named = (text = '') => Array.from(text.matchAll(/`([^`]+)`/g), ([, name]) => name);

function filesFor(name, section) {
  const blocks = section.split(/^(?=In `)/m).flatMap((part) => [...part.matchAll(FILE)]);
  return Object.fromEntries(
    blocks.flatMap(([, where, path, text]) => (named(where).includes(name) ? [[path, text]] : [])),
  );
}

/** Each repository has a GitHub of its own for its issues, and all of them serve the same git repositories. */
async function startOrganization(section) {
  const projects = new Map();
  for (const name of NAMES) projects.set(name, await Project.start(filesFor(name, section), { name }));
  for (const [name, project] of projects)
    for (const [other, { origin }] of projects) if (other !== name) project.addRepository(other, origin);
  return projects;
}

function runOn(day, project, event, options) {
  const now = Date.parse(`${day}T12:00:00Z`);
  project.state.clock = now / 1000;
  project.github.clockOffset = now - Date.now();
  const clock = new URL('../reminders/clock.js', import.meta.url);
  const env = { NODE_OPTIONS: `--import=${clock}`, CLOCK_OFFSET: String(project.github.clockOffset) };
  return project.run(event, { ...SIGNED_IN, env, ...options });
}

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

async function propose(project, section, day) {
  const { origin, github } = project;
  origin.date = `${day}T12:00:00Z`;
  origin.write(filesFor(github.name, section));
  for (const [, command] of section.matchAll(/^```sh\nevolvent (.*)$/gm)) {
    const env = {
      ...process.env,

      GITHUB_SERVER_URL: github.url,
      EVOLVENT_REPOSITORIES_TOKEN: TOKENS.reader.text,
    };
    const { status, stderr } = await launch(CLI, [...command.split(' '), '--today', day], { cwd: origin.dir, env });
    assert.equal(status, 0, stderr);
  }
  const pull = project.open(project.revision({}));
  origin.git('checkout', '-q', 'main');
  return pull;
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
      const run = await withFault(project, fault, () => runOn(day, project, pull.event('reopened')));
      const said = repository === PLATFORM ? run.summary : uncheckedIn(run.report);
      assert.equal(run.status, repository === PLATFORM ? 2 : 1, JSON.stringify(fault));
      assert.match(said, new RegExp(`${repository}\\S* could not be read`), JSON.stringify(fault));
      assert.match(said, fault.trouble === 'forbidden' ? /`contents: read`/ : /Re-run the job/, JSON.stringify(fault));
    }
  }
}

test('the guide to a migration across repositories holds, also when fetches fail', async () => {
  const [, start, ...sections] = readFileSync(`${ROOT}docs/migration-guide.md`, 'utf8').split(/^## /m);
  const projects = await startOrganization(start);
  let turn = 0;
  /** Every run meets a fault that passes, each time at another step. */
  const troubled = (project, run) => {
    const repositories = NAMES.filter((name) => name !== project.github.name);
    const fault = {
      repositories,
      step: STEPS[turn % STEPS.length],
      trouble: PASSING[turn++ % PASSING.length],
      times: 1,
    };
    return withFault(project, fault, run);
  };
  let isTriedWithOutages = false;

  for (const section of sections) {
    const [claim, day, verdict, name, rules, consumers] = GATE.exec(section);
    const project = projects.get(name);
    const pull = await propose(project, section, day);
    const run = await troubled(project, () => runOn(day, project, pull.opened));
    assert.equal(run.status, verdict === 'blocks' ? 1 : 0, `${claim}\n${run.log}`);
    assert.equal(uncheckedIn(run.report), '');
    const found = summary(run.report).map((each) => each.split(' ')[0]);
    assert.deepEqual(
      named(rules).filter((rule) => !found.includes(rule)),
      [],
      `${claim}\n${run.log}`,
    );
    for (const consumer of named(consumers)) assert.ok(pull.comment.includes(consumer), `${claim}\n${pull.comment}`);

    if (section.includes('out of reach')) {
      await assertNoFaultLetsItPass(project, pull, day);
      isTriedWithOutages = true;
    }
    if (verdict === 'passes') {
      project.origin.git('merge', '-q', '--ff-only', pull.revision.merge);
      project.main = pull.revision.merge;
      assertConsumersRead(projects);
    }

    const [, date, deed, where, everywhere] = SCHEDULE.exec(section) ?? [];
    for (const each of everywhere ? [PRODUCER, ...CONSUMERS] : where ? [where] : []) {
      const own = projects.get(each);
      const remind = () => runOn(date, own, own.event('schedule', {}, own.main, 'refs/heads/main'));
      const issues = () => [...own.state.issues.values()].filter(({ pull }) => !pull).map(({ state }) => state);
      if (deed === 'closes') {
        const fault = { repositories: [PRODUCER], step: 'files', trouble: 'server error' };
        assert.deepEqual([(await withFault(own, fault, remind)).status, issues()], [2, ['open']]);
      }
      const { status, log } = await troubled(own, remind);
      assert.deepEqual([status, issues()], [0, [deed === 'opens' ? 'open' : 'closed']], `${each}\n${log}`);
    }
  }
  assert.ok(isTriedWithOutages);
  assert.doesNotMatch(projects.get(PRODUCER).origin.read(SCHEMA), /status/);
});
