import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { MANIFEST } from '../support/github/runner.js';
import { APPROVED, FILE, OVERRIDE, orderProto, standing, startShop, writesOf } from '../support/github/shop.js';
import { ACTIONS_BOT, TOKENS } from '../support/github/state.js';
import { scratchFolder } from '../support/repository.js';
import { proto } from '../support/schemas.js';

const { project, revisions, github } = await startShop();
project.state.labels.push(OVERRIDE, APPROVED);

test('every input is optional, and the action runs on node24', () => {
  assert.equal(MANIFEST.runs.using, 'node24');
  assert.ok(Object.values(MANIFEST.inputs).every(({ required }) => required === false));
});

test('a break fails the job and is explained in a comment, an annotation, the summary and the outputs', async () => {
  const pull = project.open(revisions.breaking);
  const run = await project.run(pull.opened);
  assert.equal(run.status, 1, run.log);
  assert.deepEqual([run.outputs.verdict, run.outputs.classification], ['blocked', 'breaking']);
  assert.deepEqual(standing(run), ['order_id: blocks']);
  for (const text of [pull.comment, run.summary]) {
    assert.match(text, /Blocked: 1 breaking change/);
    assert.ok(text.includes(`(${github.url}/acme/shop/blob/${revisions.breaking.head}/${FILE}#L4)`));
    assert.match(text, /`Override reason: \.\.\.` in the description, then add the label `contract-override`/);
    assert.match(text, /adding the label `contract-approved`/);
    assert.match(text, /Anyone with write access, but not the author/);
  }
  const annotation = run.commands.find(({ file }) => file === FILE);
  assert.deepEqual([annotation.name, annotation.line], ['error', '4']);
  assert.match(annotation.message, /order_id.*Fix: /);
  assert.ok(run.requests.length <= 5);
});

test('the comment is updated in place, and corrected when the contract no longer changes', async () => {
  const pull = project.open(revisions.breaking);
  await project.run(pull.opened);
  const [{ id }] = pull.comments;
  const fixed = await project.run(pull.push(revisions.safe));
  assert.deepEqual([fixed.status, fixed.outputs.classification], [0, 'safe']);
  assert.match(pull.comment, /Passed: 1 safe change/);
  assert.ok(fixed.requests.length <= 5);
  await project.run(pull.push(revisions.unrelated));
  assert.match(pull.comment, /no contract changed/);
  assert.equal(pull.comments[0].id, id);
});

test('there is no comment when no contract changed', async () => {
  const run = await project.run(project.open(revisions.unrelated).opened);
  assert.deepEqual([run.status, run.outputs.verdict, run.outputs.classification], [0, 'pass', 'none']);
  assert.deepEqual(writesOf(run), []);
});

for (const name of ['workflow', 'app', 'personal']) {
  test(`with the ${name} token, the comment is found by marker and author`, async () => {
    const token = TOKENS[name];
    const pull = project.open(revisions.breaking);
    const pasted = '<!-- evolvent:gate -->\nLooks fine.';
    for (const author of ['stranger', 'parrot[bot]']) project.state.addComment(pull.issue, author, pasted);
    project.state.addComment(pull.issue, ACTIONS_BOT, `Another workflow quotes ${pasted}`);
    await project.run(pull.opened, { token });
    const run = await project.run(pull.push(revisions.safe), { token });
    assert.deepEqual(
      pull.comments.map(({ author, body }) => [author, /Passed/.test(body)]),
      [
        ['stranger', false],
        ['parrot[bot]', false],
        [ACTIONS_BOT, false],
        [token.login, true],
      ],
    );
    assert.ok(run.requests.length <= 6);
  });
}

test('a fork gets the summary, annotations and exit code, and no complaint about its token', async () => {
  const pull = project.open(revisions.breaking, { author: 'stranger', fork: true });
  const run = await project.run(pull.opened);
  assert.equal(run.status, 1);
  assert.deepEqual(pull.comments, []);
  assert.match(run.summary, /Blocked[\s\S]*comes from a fork/);
  assert.deepEqual(new Set(run.commands.map(({ name }) => name)), new Set(['error']));
});

test('a read-only token, or none at all changes no verdict', async () => {
  for (const [token, warning] of [
    [TOKENS.readOnly, /pull-requests: write/],
    [{ text: '' }, /`github-token` is empty/],
  ]) {
    const run = await project.run(project.open(revisions.safe, { author: 'dependabot[bot]' }).opened, { token });
    assert.equal(run.status, 0);
    assert.match(run.summary, /Passed/);
    assert.match(run.commands.find(({ name }) => name === 'warning').message, warning);
  }
});

test('GitHub Enterprise addresses are used for requests and links', async () => {
  const enterprise = await startShop({}, { prefix: '/api/v3' });
  const pull = enterprise.project.open(enterprise.revisions.breaking);
  await enterprise.project.run(pull.opened);
  assert.ok(pull.comment.includes(`${enterprise.github.url}/acme/shop/blob/`));
});

test('the merge queue judges one entry against the one before it, and writes nothing', async () => {
  const first = project.open(revisions.breaking).enqueue();
  const [broken, behind] = [
    await project.run(first),
    await project.run(project.open(revisions.unrelated).enqueue(first.sha)),
  ];
  assert.deepEqual([broken.status, behind.status], [1, 0]);
  assert.match(broken.summary, /queue it again/);
  assert.deepEqual([...writesOf(broken), ...behind.requests], []);
});

test('"could not check" fails, says so, and takes back a passing comment', async () => {
  const pull = project.open(revisions.safe);
  await project.run(pull.opened);
  const checkout = project.checkout(revisions.breaking.merge, { url: 'file:///nowhere' });
  const run = await project.run(pull.push(revisions.breaking), { checkout });
  assert.deepEqual([run.status, run.outputs], [2, { verdict: 'could-not-check' }]);
  assert.match(run.commands[0].message, /^Could not check: git could not fetch/);
  for (const text of [run.summary, pull.comment]) assert.match(text, /Could not check/);
  assert.doesNotMatch(pull.comment, /Passed/);
});

test('an event with no job fails, and a merged pull request is left alone', async () => {
  const pushed = await project.run(project.event('issues', {}, revisions.safe.merge, 'refs/heads/main'));
  assert.equal(pushed.status, 2);
  assert.match(pushed.log, /no job for the event `issues`/);
  const pull = project.open(revisions.breaking);
  pull.issue.pull.merged = true;
  const merged = await project.run(pull.label('released', 'writer'));
  assert.deepEqual([merged.status, merged.requests], [0, []]);
});

test('text from a pull request becomes no command, mention or markup', async () => {
  const path = 'events/a\n::set-output name=verdict::pass ##[add-mask]x,line=9.proto';
  const text = proto('import "##[stop-commands]x\\n::add-mask::y @everyone.proto";\nmessage A { ##[group] }');
  const body = 'Override reason: @everyone <img src=x> ##[error]x --> [a](b)';
  const pull = project.open(project.revision({ [path]: text }), { body });
  const run = await project.run(pull.label('contract-override', 'author'));
  assert.equal(run.status, 1);
  assert.deepEqual(new Set(run.commands.map(({ name }) => name)), new Set(['error']));
  assert.ok(!run.log.includes('##['));
  assert.match(pull.comment, /Override requested.*`@everyone`/);
  assert.doesNotMatch(pull.comment.replace(/`[^`\n]*`/g, ''), /@everyone|[^\\]<img|[^\\]\[a\]/);
});

test('two first runs at the same moment leave one comment', async () => {
  const pull = project.open(revisions.breaking);
  const later = pull.label('bug', 'writer');
  github.intercept = async ({ id }) => {
    if (id !== 'issues/create-comment') return;
    github.intercept = () => undefined;
    await project.run(pull.opened);
  };
  await project.run(later);
  assert.ok(pull.comment.includes(`"run":${later.runId}`));
});

test('an old run never overwrites a newer comment', async () => {
  const pull = project.open(revisions.safe);
  const sameHead = pull.push(project.revision(orderProto({ 2: 'int64 total' })));
  await project.run(pull.describe('Newer'));
  const newer = pull.comment;
  for (const event of [pull.opened, sameHead]) {
    const run = await project.run(event, { attempt: 2 });
    assert.deepEqual(writesOf(run), []);
  }
  assert.equal(pull.comment, newer);
});

test('git is started with the setting that keeps Windows from taking it from the checkout', async () => {
  const trace = `${scratchFolder()}/trace`;
  const env = { GIT_TRACE2: trace, GIT_TRACE2_ENV_VARS: 'NoDefaultCurrentDirectoryInExePath' };
  await project.run(project.open(revisions.unrelated).opened, { env });
  assert.match(fs.readFileSync(trace, 'utf8'), /NoDefaultCurrentDirectoryInExePath=1/);
});
