import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { CLI, check, evolvent, POLICY, ROOT, summary } from '../support/product.js';
import { scratchFolder } from '../support/repository.js';
import { field, ORDER, optional, order } from '../support/schemas.js';
import { branchWith } from './support.js';

const status = (...symbols) => field('status', { type: 'enum', name: 'Status', symbols });
const breaking = () => branchWith(order(), order(field('currency')));

test('a break exits with 1, and the text says what, where, who and how to fix', () => {
  const { status, stdout, stderr } = evolvent(breaking().dir, ['check']);
  assert.deepEqual([status, stderr], [1, '']);
  assert.match(stdout, /^breaking, blocks {2}events\/order-placed\.avsc:\d+ {2}shop\.OrderPlaced\n.*`currency`/);
  assert.match(stdout, /Replay +The new schema cannot read old messages\./);
  assert.match(stdout, /Affected +Unknown: no consumers are listed/);
  assert.match(stdout, /Proof .*\n +\{ "orderId"/);
  assert.match(stdout, /Fix +\S/);
  assert.match(stdout, /--approve FINGERPRINT.*`contract-override`/);
  assert.match(stdout, /\nBlocked: 1 breaking change \(1 contract checked\)\n$/);
});

test('a safe change and no change exit with 0', () => {
  const repository = branchWith(order(), {});
  repository.commit({ 'README.md': 'Hello' });
  assert.deepEqual(evolvent(repository.dir, ['check']), {
    status: 0,
    stdout: 'Passed: no contract changed\n',
    stderr: '',
  });
  repository.write(order(optional('note')));
  const { status, stdout } = evolvent(repository.dir, ['check']);
  assert.equal(status, 0);
  assert.match(stdout, /Passed: 1 safe change/);
});

test('a subfolder gives the same report, with paths from the root', () => {
  const { dir } = breaking();
  const { report } = check(`${dir}/events`);
  assert.equal(report.findings[0].path, ORDER);
  assert.deepEqual(report, check(dir).report);
});

test('--reviewed lifts what needs a review, and --approve only the break that it names', () => {
  const { dir } = branchWith(order(status('NEW')), order(status('NEW', 'PAID'), field('currency'), field('total')));
  const blocking = ({ report }) => summary({ findings: report.findings.filter((each) => each.blocking) });
  const [currency, total] = check(dir).report.findings.map(({ fingerprint }) => fingerprint);

  assert.deepEqual(blocking(check(dir, '--reviewed', '--approve', currency)), ['required-field-added total']);
  assert.deepEqual(blocking(check(dir, '--approve', `${currency},${total}`)), ['enum-value-added status']);
  const all = check(dir, '--reviewed', '--approve', currency, '--approve', total.toUpperCase());
  assert.deepEqual([all.status, all.report.classification], [0, 'breaking']);
  assert.deepEqual(
    all.report.findings.flatMap(({ sanction }) => sanction?.by ?? []),
    ['override', 'override', 'review'],
  );
});

test('a fingerprint that no finding has approves nothing, and says so', () => {
  const { status, stderr } = check(breaking().dir, '--approve', 'a'.repeat(24));
  assert.equal(status, 1);
  assert.match(stderr, /^warning: no finding has the fingerprint a{24}/);
});

test('nothing approves an invalid policy', () => {
  const { dir } = branchWith(order(), { [POLICY]: 'compatibilty: {}\n' });
  const [{ fingerprint }] = check(dir).report.findings;
  const { status, stdout } = evolvent(dir, ['check', '--reviewed', '--approve', fingerprint]);
  assert.equal(status, 1);
  assert.match(stdout, /No review or override lifts this block/);
  assert.doesNotMatch(stdout, /Affected/);
});

test('a usage error exits with 2 and points the way', () => {
  const { dir } = breaking();
  for (const [args, advice] of [
    [[], /Usage: evolvent/],
    [['chek'], /Did you mean check\?/],
    [['check', '--formt', 'json'], /Did you mean --format\?/],
    [['check', '--format', 'jsno'], /text, json, markdown, sarif/],
    [['check', '--today', '2027-02-30'], /YYYY-MM-DD/],
    [['check', '--base', ''], /Name a branch/],
    [['check', '--base', 'mian'], /`mian` is not a commit/],
    [['check', '--approve', 'abc'], /whole fingerprint/],
    [['check', 'events'], /too many arguments/],
  ]) {
    const { status, stdout, stderr } = evolvent(dir, args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, advice);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
  assert.match(evolvent(scratchFolder(), ['check']).stderr, /^error: .*not in a git repository.*evolvent diff/);
});

test('--version and --help exit with 0', () => {
  const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
  assert.deepEqual(evolvent(ROOT, ['--version']), { status: 0, stdout: `${version}\n`, stderr: '' });
  const { status, stdout } = evolvent(ROOT, ['check', '--help']);
  assert.equal(status, 0);
  assert.match(stdout, /--approve <fingerprint>[\s\S]*Exit codes/);
});

test('a large report reaches a slow reader whole, and a reader that leaves changes no verdict', async () => {
  const fields = Array.from({ length: 300 }, (_, index) => field(`extra${index}`));
  const { dir } = branchWith(order(), order(...fields));
  const command = [process.execPath, CLI, 'check', '--format', 'json'];

  const slowly = execFileSync('sh', ['-c', '"$@" | (sleep 1; cat)', 'sh', ...command], {
    cwd: dir,
    maxBuffer: 2 ** 28,
  });
  assert.equal(summary(JSON.parse(slowly)).length, fields.length);

  const left = spawn(command[0], command.slice(1), { cwd: dir });
  left.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(left.stderr), once(left, 'exit')]);
  assert.deepEqual([status, stderr], [1, '']);
});
