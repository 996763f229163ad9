// `extends` across repositories, and what a change of address needs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, evolvent, POLICY, summary, sunsets, TODAY } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { optional, order } from '../support/schemas.js';

const extending = (more = '') => `extends: { repository: acme/platform, path: evolvent.yml${more} }\n`;
const EXTENDS = extending();
const platform = (text, more) => ({ 'acme/platform': { 'evolvent.yml': text, ...more } });
const blocking = ({ findings }) =>
  findings
    .filter((each) => each.blocking)
    .map(({ rule, field, needs }) => `${rule} ${field}: ${needs}`)
    .sort();

/** The mode that an edit to a contract is judged by. */
async function modeUnder(policy, repositories) {
  const files = typeof policy === 'string' ? { [POLICY]: policy } : policy;
  const report = await compare({ ...files, ...order() }, { ...files, ...order(optional('note')) }, { repositories });
  return report.contracts[0].mode;
}

const editing = (from, to, repositories, more) =>
  compare(
    { [POLICY]: from, ...order() },
    { ...(to !== undefined && { [POLICY]: to }), ...order(), ...more },
    { repositories },
  );

test('a shared policy applies, under what the repository adds', async () => {
  const full = 'compatibility: { schema: full }';
  assert.equal(await modeUnder(EXTENDS, platform(full)), 'full');
  assert.equal(await modeUnder(`${EXTENDS}compatibility: { schema: none }`, platform(full)), 'none');
  assert.equal(await modeUnder('extends: { repository: ACME/Platform }', platform('', { [POLICY]: full })), 'full');
  assert.equal(
    await modeUnder(extending(', ref: v1'), { ...platform(''), 'acme/platform@v1': { 'evolvent.yml': full } }),
    'full',
  );
  assert.equal(await modeUnder(EXTENDS, platform(`\uFEFF# Ours\r\n${full}\r\n`)), 'full');
});

test('a chain goes on through presets, files and repositories, and a file is looked for where its extender lies', async () => {
  const repositories = {
    ...platform('extends: base.yml', { 'base.yml': 'extends: { repository: acme/root }' }),
    'acme/root': { [POLICY]: 'extends: strict' },
  };
  const own = { [POLICY]: 'extends: team.yml', 'team.yml': EXTENDS, 'base.yml': 'extends: experimental' };
  assert.equal(await modeUnder(own, repositories), 'full-transitive');
});

test('the repository that holds the shared policy extends its own file, and has edits to it judged', async () => {
  const before = { [POLICY]: EXTENDS, 'evolvent.yml': 'locked: true\nextends: strict' };
  const report = await compare(before, { ...before, 'evolvent.yml': 'locked: true' }, { self: 'acme/platform' });
  assert.deepEqual(blocking(report), [
    'policy-loosened compatibility.schema: review',
    'policy-loosened records.required: review',
  ]);
});

test('a shared policy that cannot be used is "could not check", and says why', async () => {
  for (const [repositories, cause] of [
    [{}, /`acme\/platform:evolvent.yml` could not be read: its files were not given\. Pass/],
    [{ 'acme/platform': {} }, /there is no such file/],
    [platform('\nignor: []'), /is invalid\. `evolvent.yml:2`: Unknown key `ignor`/],
    [platform(EXTENDS), /goes round in a loop/],
    [platform('extends: { repository: acme/root }'), /`acme\/root:.github\/evolvent.yml` could not be read/],
  ]) {
    await assert.rejects(modeUnder(EXTENDS, repositories), cause);
    await assert.rejects(sunsets({ [POLICY]: EXTENDS }, { repositories }), cause);
  }
});

test('an address that could lead anywhere else is invalid', async () => {
  for (const [policy, cause] of [
    ['extends: acme/platform', /write `extends: \{ repository/],
    ['extends: { path: evolvent.yml }', /needs the key `repository`/],
    ['extends: { repository: acme/platform, branch: v1 }', /Unknown key `branch`/],
    [extending(', ref: 1.0'), /Put it in quotes/],
    ...['https://example.test/a/b', 'acme/..', '../acme', 'acme/a/b', '-acme/a', 'acme', 'acme/a@v1'].map((name) => [
      `extends: { repository: "${name}" }`,
      /`extends.repository` is not well formed/,
    ]),
    ...['--tags', '+main', 'a:b', 'main~1', 'a b', 'a\\nb', 'refs/*', 'a..b', ''].map((ref) => [
      `repositories: ["acme/billing@${ref}"]`,
      /`repositories.0` is not well formed/,
    ]),
  ]) {
    const [finding] = (await editing('', policy)).findings;
    assert.equal(finding.rule, 'policy-invalid', policy);
    assert.match(finding.message, cause);
  }
});

test('to add, drop or move `extends` needs a review, and what it then names is not read', async () => {
  const repositories = {
    ...platform('', { 'other.yml': 'secret: 1' }),
    'acme/platform@v2': { 'evolvent.yml': 'deprecation: { required: false }' },
    'acme/platform@v3': {},
    'acme/vault': { [POLICY]: 'secret: 1' },
  };
  const moved = ['policy-loosened extends: review'];
  for (const [from, to, expected] of [
    ['', EXTENDS, moved],
    [EXTENDS, '', moved],
    [EXTENDS, undefined, moved],
    [EXTENDS, 'extends: { repository: acme/vault }', moved],
    [EXTENDS, 'extends: { repository: acme/platform, path: other.yml }', moved],
    [EXTENDS, extending(', ref: v1'), moved],
    [EXTENDS, extending(', ref: v2'), moved],
    [EXTENDS, extending(', ref: v3'), moved],
    [EXTENDS, `# A comment\n${EXTENDS.replace('evolvent', './evolvent')}`, []],
  ]) {
    const report = await editing(from, to, repositories);
    assert.deepEqual(blocking(report), expected, to);
    assert.doesNotMatch(JSON.stringify(report), /secret/);
  }
});

test('to add, drop or move a link needs a review, and to spell it anew does not', async () => {
  const linking = (...names) => `repositories: [${names}]`;
  const from = linking('acme/a', 'acme/b@prod');
  for (const [to, said] of [
    [linking('acme/a'), /consumers in `acme\/b@prod` no longer count\./],
    [linking('acme/a', 'acme/b@prod', 'acme/c'), /`acme\/c` will be read/],
    [linking('acme/a', 'acme/b@old'), /`acme\/b@prod` no longer count; `acme\/b@old` will be read/],
  ]) {
    const report = await editing(from, to);
    assert.deepEqual(blocking(report), ['policy-loosened repositories: review']);
    assert.match(report.findings[0].message, said);
  }
  assert.deepEqual(summary(await editing(from, linking('acme/b@prod', 'ACME/a', 'acme/a'))), ['policy-changed']);
});

test('a wrong address can be corrected, by a pull request that does nothing else', async () => {
  const wrong = `${EXTENDS.replace('evolvent', 'evolvnt')}enforce: false`;
  const repositories = platform('locked: true');
  const report = await editing(wrong, EXTENDS, repositories);
  assert.deepEqual([report.verdict, blocking(report)], ['blocked', ['policy-loosened extends: review']]);
  await assert.rejects(editing(wrong, EXTENDS, repositories, order(optional('note'))), /no such file/);
  await assert.rejects(editing(wrong, `${wrong}\n# Still wrong`, repositories), /no such file/);
  // Neither an outage nor a slip in the shared file lets a repository leave.
  await assert.rejects(editing(EXTENDS, '', {}), /were not given/);
  await assert.rejects(editing(EXTENDS, '', platform('lockd: true')), /is invalid/);
  const versions = { ...platform('lockd: true'), 'acme/platform@v1': { 'evolvent.yml': 'locked: true' } };
  assert.deepEqual(blocking(await editing(EXTENDS, extending(', ref: v1'), versions)), [
    'policy-loosened extends: review',
  ]);
});

test('every command that reads the policy follows `extends`, and none goes on without it', () => {
  const shared = new Repository(scratchFolder());
  shared.write({
    'evolvent.yml': 'locked: true\ncompatibility: { schema: full }\ndeprecation: { minimumNoticeDays: 200 }',
  });
  const repository = new Repository();
  repository.commit({ [POLICY]: `${EXTENDS}ignore: [events]`, ...order() });
  const old = repository.clone().dir;
  repository.commit(order(optional('note')));
  const today = ['--today', TODAY];
  for (const [args, shown] of [
    [['check', '--base', 'HEAD~1', '-f', 'json'], /"mode": "full"/],
    [['check', '--deployed', 'HEAD~1', '-f', 'json'], /"mode": "full"/],
    [['diff', old, '.', '-f', 'json'], /"mode": "full"/],
    [['status'], /no effect\s+The policy is looser for.*It\s+may\s+only\s+tighten\s+`?acme\/platform/s],
    [['backtest', '-f', 'json'], /"verdict": "pass"/],
    [['catalog', '--out', scratchFolder()], /1 event/],
    [['init', '--action', 'acme/evolvent@v1'], /Found 1 contract/],
    [['deprecate', 'OrderPlaced', ...today], /on\s+or\s+after\s+2027-08-17/],
    [['sunsets', ...today], /2027-08-17/],
  ]) {
    const without = evolvent(repository.dir, args);
    assert.equal(without.status, 2, args[0]);
    assert.match(without.stderr, /The shared policy .* has no remote.*--repository acme\/platform=DIR/s);
    const { status, stdout, stderr } = evolvent(repository.dir, [
      ...args,
      '--repository',
      `acme/platform=${shared.dir}`,
    ]);
    assert.equal(status, 0, stderr);
    assert.match(stdout, shown);
  }
});
