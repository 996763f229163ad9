// What the action fetches, from each kind of checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { Project } from '../support/github/project.js';
import { FILE, orderProto, standing, startShop } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { POLICY } from '../support/product.js';
import { scratchFolder } from '../support/repository.js';
import { proto } from '../support/schemas.js';

const shared = (type) => ({ 'types/money.proto': proto(`message Money { ${type} cents = 1; }`) });
const users = Array.from({ length: 80 }, (_, index) => [
  `far/e${index}.proto`,
  proto(`import "types/money.proto";\nmessage E${index} { Money price = 1; }`),
]);
const { project, github } = await startShop({ ...shared('int64'), ...Object.fromEntries(users) });
const branch = project.revision(shared('string'));
// The base moves on, with a break of its own that the pull request must not be blamed for.
const openedOn = project.main;
project.commitToMain(orderProto({ 2: 'int64 total' }));
const revision = project.merged(branch.head);

function open() {
  const pull = project.open(revision);
  pull.opened.payload.pull_request.base.sha = openedOn;
  return pull;
}

function assertJudgedAlone(run) {
  assert.equal(run.status, 1, run.log);
  assert.deepEqual(standing(run), ['cents: blocks']);
  assert.equal(run.report.findings[0].events.length, 80);
}

/** Notes each git command, including those that git starts by itself. */
async function traced(where, event, options) {
  const trace = path.join(scratchFolder(), 'trace');
  const run = await where.run(event, { ...options, env: { GIT_TRACE: trace } });
  const commands = fs.readFileSync(trace, 'utf8');
  return { ...run, trace: commands, fetches: commands.match(/built-in: git fetch .*/g) ?? [] };
}

const CHECKOUTS = {
  plain: () => project.checkout(revision.merge),
  'the head': () => project.checkout(revision.head),
  sparse: () => project.checkout(revision.merge, { fetch: ['--depth=1', '--filter=blob:none'], sparse: 'docs' }),
  treeless: () => project.checkout(revision.merge, { fetch: ['--filter=tree:0'] }),
  none: () => null,
};
for (const [name, checkOut] of Object.entries(CHECKOUTS)) {
  test(`checkout (${name}): the merge commit is compared with its first parent, in a few fetches`, async () => {
    const run = await traced(project, open().opened, { checkout: checkOut() });
    assertJudgedAlone(run);
    assert.ok(run.fetches.length <= 7, run.fetches.join('\n'));
    assert.ok(run.fetches.every((command) => command.includes('--filter=blob:none')));
  });
}

test('a full checkout needs no fetch', async () => {
  const run = await traced(project, open().opened, { checkout: project.checkout(revision.merge, { fetch: [] }) });
  assertJudgedAlone(run);
  assert.deepEqual(run.fetches, []);
});

for (const persisted of [false, true]) {
  test(`a private repository with persist-credentials ${persisted} is fetched, and left as it was`, async () => {
    const checkout = project.checkout(revision.merge, { url: `${github.url}/acme/shop` });
    const credentials = btoa(`x-access-token:${TOKENS.workflow.text}`);
    if (persisted) checkout.git('config', `http.${github.url}/.extraheader`, `AUTHORIZATION: basic ${credentials}`);
    const contents = () => execFileSync('find', ['.', '-type', 'f', '-printf', '%p %s\n'], { cwd: checkout.dir });
    const before = contents();
    const run = await traced(project, open().opened, { checkout });
    assertJudgedAlone(run);
    assert.ok(run.fetches.length > 0);
    assert.ok(![TOKENS.workflow.text, credentials].some((secret) => run.trace.includes(secret)));
    assert.deepEqual(contents(), before);
  });
}

test('the token goes to no other host, as a remote or as the next page of a list', async (t) => {
  const seen = [];
  const other = http.createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(401).end();
  });
  await new Promise((resolve) => other.listen(0, '127.0.0.1', resolve));
  t.after(() => other.close());
  const url = `http://127.0.0.1:${other.address().port}`;
  const pull = open();
  for (let index = 0; index < 101; index++) project.state.addComment(pull.issue, 'writer', 'Hello');
  github.linkOrigin = url;
  const run = await project.run(pull.opened, { checkout: project.checkout(revision.merge, { url: `${url}/mirror` }) });
  github.linkOrigin = undefined;
  assert.match(run.log, /named another host/);
  assert.deepEqual(new Set(seen), new Set([undefined]));
});

test('pull_request_target fetches the pull request as data, and refuses one that conflicts', async () => {
  const asTarget = ({ opened }) => ({ ...opened, name: 'pull_request_target', sha: project.main });
  const pull = project.open(revision, { author: 'stranger', fork: true });
  assertJudgedAlone(await project.run(asTarget(pull)));
  assert.match(pull.comment, /Blocked/);

  project.origin.git('checkout', '-q', '--detach', openedOn);
  const head = project.origin.commit(orderProto({ 2: 'bytes total' }));
  const run = await project.run(asTarget(project.open({ head })));
  assert.equal(run.status, 2);
  assert.match(run.log, /conflicts with `main`/);
});

test('a merge commit of an earlier head is not judged in place of the pull request', async () => {
  const stale = project.revision({ 'README.md': 'Harmless' });
  assertJudgedAlone(await project.run({ ...open().opened, sha: stale.merge }));
});

test('a transitive mode fetches all earlier versions together, through a move', async () => {
  const versioned = (fields) => orderProto(fields)[FILE];
  const old = await Project.start({ 'old.proto': versioned({ 9: 'string legacy' }), 'big.bin': 'Gone later' });
  for (let index = 0; index < 12; index++)
    old.commitToMain({ 'old.proto': `// ${index}\n${versioned()}`, 'big.bin': `${index}` });
  old.commitToMain({ 'old.proto': null, [FILE]: `// Moved\n${versioned()}` });
  const pull = old.open(old.revision(orderProto({ 9: 'int64 reused' })));
  const run = await traced(old, pull.opened);
  assert.equal(run.outputs.classification, 'breaking', run.log);
  assert.match(run.report.findings[0].version, /^commit /);
  assert.ok(run.fetches.length <= 6, run.fetches.join('\n'));

  const checkout = old.checkout(pull.opened.sha, { fetch: ['--depth=2'], url: 'file:///nowhere' });
  const offline = await old.run(pull.opened, { checkout });
  assert.equal(offline.status, 1);
  assert.ok(offline.report.findings.some(({ rule, blocking }) => rule === 'history-unavailable' && blocking));
});

test('history is fetched only when the mode or a revert asks for it', async () => {
  const { project: plain } = await startShop({ [POLICY]: 'compatibility: { schema: backward }' });
  plain.origin.date = new Date().toISOString();
  plain.commitToMain(orderProto({ 1: 'int64 order_id' }));
  const safe = await traced(plain, plain.open(plain.revision(orderProto({ 1: 'int64 order_id', 5: 'bool x' }))).opened);
  assert.equal(safe.status, 0);
  assert.doesNotMatch(safe.trace, /--unshallow/);
  const revert = await plain.run(plain.open(plain.revision(orderProto())).opened);
  assert.equal(revert.outputs.classification, 'dangerous');
  assert.match(revert.report.findings[0].message, /exactly reverts/);
});
