// `check --deployed` and the action's `deployed`, on real history.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copy, linking } from '../links/support.js';
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { check, evolvent } from '../support/product.js';
import { field, optional, order } from '../support/schemas.js';

const [INT, LONG] = [field('total', 'int'), field('total', 'long')];
const UNREAD = { 'events/order.contract.yaml': 'eventType: OrderPlaced\nknownConsumers: []' };

// From v1 to v2, a field goes and a number is widened. Nobody else reads the event, but v1 cannot read what v2 wrote.
const project = await Project.start({ ...order(INT, optional('note')), ...UNREAD });
const { origin } = project;
const v1 = project.main;
origin.git('tag', '-a', '-m', 'One', 'v1');
origin.git('branch', 'production');
project.commitToMain(order(INT));
const v2 = project.commitToMain(order(LONG));
origin.git('tag', 'v2');
const docs = project.commitToMain({ 'README.md': 'Hello' });

const outcome = ({ status, report }) => [status, report?.deployment.kind];

test('a release passes where a merge would need approvals, and its rollback blocks', () => {
  assert.equal(check(origin.dir, '--base', 'production').status, 1);
  assert.deepEqual(outcome(check(origin.dir, '--deployed', 'production')), [0, 'release']);
  const back = ['--deployed', 'v2', '--head', 'v1'];
  const { report } = check(origin.dir, ...back);
  assert.deepEqual([report.verdict, report.deployment], ['blocked', { running: 'v2', kind: 'rollback' }]);

  const { stdout } = evolvent(origin.dir, ['check', ...back]);
  assert.match(stdout, /^This is a rollback from `v2`/);
  assert.doesNotMatch(stdout, /label|Rollout/);
  assert.equal(check(origin.dir, ...back, '--reviewed').status, 1);
  assert.equal(check(origin.dir, ...back, '--approve', /--approve\s+(\w{24})/.exec(stdout)[1]).status, 0);
});

test('a release that lacks a hotfix takes it back', () => {
  const clone = origin.clone();
  const branch = (patch) => {
    clone.git('checkout', '-q', '--detach', 'v1');
    return clone.commit(patch);
  };
  const [unrelated, hotfix] = [branch({ 'fix.txt': 'Fixed' }), branch(order(LONG, optional('note'), optional('x')))];
  const retyped = branch(order(field('total')));
  assert.deepEqual(outcome(check(clone.dir, '--deployed', unrelated, '--head', retyped)), [0, 'release']);
  assert.deepEqual(outcome(check(clone.dir, '--deployed', hotfix, '--head', unrelated)), [1, 'release']);
});

test('with no common history at hand, it is judged as a rollback and says so', () => {
  const clone = origin.clone('--depth=1', '--no-single-branch');
  const run = evolvent(clone.dir, ['check', '--deployed', 'origin/main', '--head', 'origin/production']);
  assert.equal(run.status, 1);
  assert.match(run.stdout, /no history in common/);
});

test('a wrong ref or a second base is refused', () => {
  const unknown = check(origin.dir, '--deployed', 'prod');
  assert.deepEqual([unknown.status, /`prod` is not a commit/.test(unknown.stderr)], [2, true]);
  assert.equal(check(origin.dir, '--deployed', '').status, 2);
  assert.equal(check(origin.dir, '--deployed', 'v1', '--base', 'main').status, 2);
});

const url = `${project.github.url}/acme/shop`;
const checkouts = new Map([v1, v2, docs].map((sha) => [sha, project.checkout(sha, { url })]));
const run = (name, sha, inputs, options) =>
  project.run(project.event(name, {}, sha, 'refs/heads/main'), {
    checkout: checkouts.get(sha),
    permissions: { contents: 'read' },
    inputs,
    ...options,
  });

test('the action finds what runs by any name from a shallow checkout, and asks nothing of the API', async () => {
  const ways = {
    push: 'production',
    release: 'v1',
    deployment: v1,
    workflow_dispatch: v1.slice(0, 7),
    schedule: 'origin/production',
  };
  for (const [event, deployed] of Object.entries(ways)) {
    const result = await run(event, v2, { deployed });
    assert.deepEqual([...outcome(result), result.outputs.verdict], [0, 'release', 'pass'], result.log);
    assert.deepEqual(
      result.requests.filter(({ id }) => id && id !== 'git'),
      [],
    );
  }
});

test('the action blocks a rollback until its finding is approved', async () => {
  const blocked = await run('deployment', v1, { deployed: 'v2' });
  assert.deepEqual([...outcome(blocked), blocked.outputs.verdict], [1, 'rollback', 'blocked']);
  assert.match(blocked.summary, /This is a rollback from `v2`/);
  const approve = /--approve (\w{24})/.exec(blocked.summary)[1];
  const inputs = { deployed: 'v2', deploying: 'v1' };
  assert.equal((await run('workflow_dispatch', docs, inputs, { checkout: null })).status, 1);
  const approved = await run('workflow_dispatch', docs, { ...inputs, approve: `${approve}, abc` });
  assert.equal(approved.status, 0);
  assert.match(approved.log, /No finding has the fingerprint `abc`/);
});

test('the history is not asked for when no contract differs', async () => {
  assert.deepEqual(outcome(await run('push', docs, { deployed: 'v2' })), [0, undefined]);
  assert.match((await run('push', docs, { deployed: 'main' })).log, /::warning.*is the commit that goes out/);
});

test('the action never passes when it cannot tell what runs', async () => {
  origin.git('branch', 'both', v1);
  origin.git('tag', 'both', v2);
  const causes = {
    '': /`deployed` is empty/,
    prod: /no branch, tag or commit `prod`/,
    'v*': /no branch, tag or commit/,
    both: /both a tag and a branch/,
    ['0'.repeat(40)]: /first push/,
    ['1'.repeat(40)]: /could not fetch/,
  };
  for (const [deployed, cause] of Object.entries(causes)) {
    const { status, outputs, summary } = await run('push', v2, { deployed });
    assert.deepEqual([status, outputs.verdict], [2, 'could-not-check']);
    assert.match(summary, cause);
  }
});

test('a fetch that fails once, at any step, changes no verdict, and one that keeps failing never passes', async () => {
  const { github } = project;
  const attempt = async (fails) => {
    let seen = 0;
    github.interceptGit = () => (fails(seen++) ? 'server error' : undefined);
    const result = await run('deployment', v1, { deployed: 'v2' });
    github.interceptGit = () => undefined;
    return result;
  };
  const { gitRequests } = await attempt(() => false);
  for (let at = 1; at < gitRequests.length; at += 3) {
    assert.deepEqual(outcome(await attempt((index) => index === at)), [1, 'rollback']);
    assert.notEqual((await attempt((index) => index >= at)).status, 0);
  }
});

test('the action holds a release until the consumer has gone out', async () => {
  const producer = await Project.start({ ...order(INT), ...linking('acme/billing@production') });
  const running = producer.main;
  const billing = producer.addRepository('acme/billing', copy(INT));
  billing.git('tag', 'production');
  billing.commit(copy(LONG));
  const event = producer.event('push', {}, producer.commitToMain(order(LONG)), 'refs/heads/main');
  const inputs = { deployed: running, 'repositories-token': TOKENS.reader.text };
  const early = await producer.run(event, { inputs });
  assert.deepEqual([early.status, early.report.deployFirst], [1, ['acme/billing']]);
  billing.git('tag', '--force', 'production');
  assert.equal((await producer.run(event, { inputs })).status, 0);
});
