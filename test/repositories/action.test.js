// How the action gets at other repositories.
import assert from 'node:assert/strict';
import { chmodSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { GitHubServer } from '../support/github/server.js';
import { APPROVED } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { POLICY, summary } from '../support/product.js';
import { field, optional, order } from '../support/schemas.js';
import { BILLING, COPY, namesCopy, SIGNED_IN, startProducer, toOthers, uncheckedIn, WIDER } from './support.js';

const LINKS = 'repositories: [acme/shop, acme/billing]';
const EXTENDS = 'extends: { repository: acme/platform, path: evolvent.yml }';
const propose = (project, patch, options, pull) =>
  project.run(project.open(project.revision(patch), pull).opened, options);

test('it takes one commit and the files that can be contracts, in two fetches, and leaves nothing behind', async () => {
  const project = await startProducer(LINKS);
  const billing = project.addRepository('acme/billing', { [COPY]: 'An earlier state' });
  billing.write({ 'bin/tool': 'A program' });
  chmodSync(`${billing.dir}/bin/tool`, 0o755);
  const tip = billing.commit({
    ...BILLING,
    'src/Main.java': 'OrderPlaced',
    'package-lock.json': '{}',
  });
  const run = await propose(project, WIDER, SIGNED_IN);
  assert.equal(run.status, 1);
  assert.ok(namesCopy(run.report));
  const fetches = toOthers(run.gitRequests).filter(({ wants }) => wants.length > 0);
  assert.deepEqual(
    fetches.map(({ step, wants }) => [step, wants.includes(tip)]),
    [
      ['commit', true],
      ['files', false],
    ],
  );
  assert.deepEqual(
    fetches.slice(1).flatMap(({ wants }) => wants),
    [billing.git('rev-parse', `HEAD:${COPY}`)],
  );
  assert.deepEqual(
    readdirSync(run.temp).filter((name) => name.includes('linked')),
    [],
  );
  // Each token stays with the repositories that it was given for.
  for (const { repository, token } of run.gitRequests)
    assert.equal(token, (repository === 'acme/shop' ? TOKENS.workflow : TOKENS.reader).text);
});

test('a large repository is searched by git, still with no lock file', async () => {
  const project = await startProducer(LINKS);
  const settings = Array.from({ length: 320 }, (_, index) => [`config/${index}.json`, `{ "id": ${index} }`]);
  const billing = project.addRepository('acme/billing', {
    ...BILLING,
    ...Object.fromEntries(settings),
    'web/package-lock.json': '[]',
    'vendor/a.json': '1',
  });
  const run = await propose(project, WIDER, SIGNED_IN);
  assert.ok(namesCopy(run.report), run.log);
  assert.ok(
    !run.gitRequests.flatMap(({ wants }) => wants).includes(billing.git('rev-parse', 'HEAD:web/package-lock.json')),
  );
});

test('it asks for nothing when no contract changed, nor for what the pull request or a linked repository names', async () => {
  const project = await startProducer(LINKS);
  const elsewhere = 'extends: { repository: acme/vault }\nrepositories: [acme/billing, acme/vault]';
  project.addRepository('acme/billing', { ...BILLING, [POLICY]: elsewhere });
  project.addRepository('acme/vault', BILLING);
  const quiet = await propose(project, { 'README.md': 'Hello', 'config.json': '{}' }, SIGNED_IN);
  assert.deepEqual([quiet.status, toOthers(quiet.gitRequests)], [0, []]);
  const run = await propose(project, { ...WIDER, [POLICY]: elsewhere }, SIGNED_IN);
  assert.ok(namesCopy(run.report));
  assert.deepEqual(new Set(toOthers(run.gitRequests).map(({ repository }) => repository)), new Set(['acme/billing']));
});

test('a public repository needs no token, and is read in spite of one that has expired', async () => {
  const project = await startProducer(LINKS);
  project.addRepository('acme/billing', BILLING, { isPublic: true });
  const { opened } = project.open(project.revision(WIDER));
  const run = await project.run(opened);
  assert.ok(namesCopy(run.report));
  assert.deepEqual(
    toOthers(run.gitRequests).filter(({ token }) => token),
    [],
  );
  assert.ok(namesCopy((await project.run(opened, { inputs: { 'repositories-token': 'ghs_expired' } })).report));
});

test('a branch, a tag and a commit are each read as they are, whatever the default branch holds', async () => {
  const project = await startProducer('');
  const billing = project.addRepository('acme/billing', BILLING);
  const commit = billing.git('rev-parse', 'HEAD');
  billing.git('branch', 'release/production');
  billing.git('tag', '-a', '-m', 'Release', 'v1.0');
  billing.commit({ [COPY]: null });
  const labels = ['release/production', 'v1.0', commit].map((ref, index) => `acme/reader${index}@${ref}`);
  for (const label of labels) project.addRepository(label.split('@')[0], billing);
  project.commitToMain({ [POLICY]: `repositories: [${labels}]` });
  const { report } = await propose(project, WIDER, SIGNED_IN);
  assert.equal(uncheckedIn(report), '');
  for (const label of labels) assert.ok(JSON.stringify(report).includes(label), label);
});

test('missing rights, a fork, a wrong ref and an outage each say what to do, and a review gets past them', async () => {
  const project = await startProducer('repositories: [acme/billing, acme/ledger@prod, acme/down]');
  project.addRepository('acme/billing', BILLING);
  for (const name of ['acme/ledger', 'acme/down']) project.addRepository(name, BILLING, { isPublic: true });
  project.github.interceptGit = ({ repository }) => repository === 'acme/down' && 'server error';
  const revision = project.revision(WIDER);
  const pull = project.open(revision);
  const run = await project.run(pull.opened);
  assert.equal(run.status, 1);
  for (const said of [
    /`acme\/billing` could not be read: it does not exist, or is not public.*set the input `repositories-token`/s,
    /`acme\/ledger@prod` could not be read: it has no branch, tag or commit `prod`.*Correct the ref/s,
    /`acme\/down` could not be read: the server answered 502.*Re-run the job/s,
  ])
    assert.match(uncheckedIn(run.report), said);

  const weak = await project.run(pull.opened, { inputs: { 'repositories-token': TOKENS.app.text } });
  assert.match(uncheckedIn(weak.report), /`repositories-token` may not read it.*`contents: read`/s);
  assert.equal((await project.run(pull.label(APPROVED, 'writer'))).status, 0);
  const fork = await project.run(project.open(revision, { fork: true }).opened);
  assert.equal(fork.status, 1);
  assert.match(uncheckedIn(fork.report), /a run for a fork or for Dependabot gets no secrets.*A maintainer can/s);
  const harmless = await propose(project, order(field('total', 'int'), optional('note')));
  assert.equal(harmless.status, 0);
});

test('the token does not follow a redirect', async () => {
  const [project, elsewhere] = await Promise.all([startProducer(LINKS), GitHubServer.start()]);
  project.github.isPublic = true;
  project.github.others.set('acme/billing', { movedTo: `${elsewhere.url}/acme/billing` });
  const { report } = await propose(project, WIDER, SIGNED_IN);
  assert.match(uncheckedIn(report), /it has moved/);
  assert.deepEqual(elsewhere.gitRequests, []);
});

test("a public repository shows a public consumer's files, and not those of one that may be private", async () => {
  const project = await startProducer(LINKS);
  project.github.isPublic = true;
  const billing = project.addRepository('acme/billing', BILLING, { isPublic: true });
  const pull = project.open(project.revision(WIDER));
  const { repository: _, ...payload } = pull.opened.payload;
  delete payload.pull_request.base.repo.private;
  const shows = async (event = pull.opened) => {
    const run = await project.run(event, SIGNED_IN);
    assert.deepEqual([run.status, uncheckedIn(run.report)], [1, '']);
    return JSON.stringify([run.log, run.summary, run.outputs, run.report, pull.comment]).includes('Invoicing');
  };
  assert.equal(await shows(), true);
  project.github.interceptGit = ({ repository, token }) => repository === 'acme/billing' && !token && 'server error';
  assert.equal(await shows(), false);
  project.github.interceptGit = () => undefined;
  project.addRepository('acme/billing', billing);
  assert.equal(await shows(), false);
  // An event that does not say whether the repository is private leaves it to the server.
  assert.equal(await shows({ ...pull.opened, payload }), false);
  project.github.isPublic = false;
  assert.equal(await shows({ ...pull.opened, payload }), true);
});

test('a shared policy names the approvers, and only its own file is fetched', async () => {
  const project = await startProducer(EXTENDS);
  const platform = project.addRepository('acme/platform', {
    'evolvent.yml': 'override: { approvers: [admin] }',
    'other.yml': 'a: 1',
  });
  const pull = project.open(project.revision(WIDER));
  const run = await project.run(pull.opened, SIGNED_IN);
  const files = toOthers(run.gitRequests).filter(({ step }) => step === 'files');
  assert.deepEqual(
    files.flatMap(({ wants }) => wants),
    [platform.git('rev-parse', 'HEAD:evolvent.yml')],
  );
  assert.equal((await project.run(pull.label(APPROVED, 'writer'), SIGNED_IN)).status, 1);
  pull.unlabel(APPROVED, 'admin');
  assert.equal((await project.run(pull.label(APPROVED, 'admin'), SIGNED_IN)).status, 0);

  const unread = await project.run(pull.label('bug', 'admin'));
  assert.deepEqual([unread.status, unread.outputs.verdict], [2, 'could-not-check']);
  assert.match(unread.summary, /acme\/platform:evolvent.yml.* could not be read.*repositories-token/);
});

test("a public repository does not show a private policy's text", async () => {
  const project = await startProducer(EXTENDS);
  project.github.isPublic = true;
  const platform = project.addRepository('acme/platform', {
    'evolvent.yml': 'locked: true\noverride: { approvers: [hush] }',
  });
  const loosened = await propose(project, { [POLICY]: `${EXTENDS}\noverride: { approvers: [author] }` }, SIGNED_IN);
  assert.deepEqual(summary(loosened.report), ['policy-invalid override.approvers']);
  platform.commit({ 'evolvent.yml': 'hush: true' });
  const invalid = await propose(project, WIDER, SIGNED_IN);
  assert.equal(invalid.status, 2);
  for (const run of [loosened, invalid])
    assert.doesNotMatch(JSON.stringify([run.log, run.summary, run.report]), /hush/);
});
