import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { parse, stringify } from 'yaml';
import { evolvent, POLICY } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { avro, field, jsonSchema, optional, order } from '../support/schemas.js';

function backtest({ dir }, ...args) {
  const { status, stdout, stderr } = evolvent(dir, ['backtest', '--format', 'json', ...args]);
  assert.deepEqual([status, stderr], [0, '']);
  return JSON.parse(stdout);
}
const verdictsOf = ({ commits }) => commits.map(({ verdict }) => verdict);
const rulesOf = ({ causes }) => causes.map(({ rule }) => rule).sort();
const draft = (...fields) => ({ 'lab/[x]/idea.avsc': avro('IdeaHad', [field('id'), ...fields]) });

const shop = new Repository();
shop.commit({ ...order(optional('note')), ...draft(optional('a')), 'other/tick.avsc': avro('Ticked', []) });
const ids = [
  shop.commit(order(optional('note'), optional('tip'))),
  shop.commit(draft()),
  shop.commit(order(optional('note'), optional('tip'), field('total'))),
  shop.commit({ 'events/template.avsc': '{{ schema }}' }),
].reverse();
shop.commit({ 'package.json': '{}', 'README.md': 'Hello' });

test('it judges the last commits that touch contracts, newest first, and groups the blocks by cause', () => {
  const result = backtest(shop);
  assert.deepEqual(
    result.commits.map(({ commit, verdict, classification }) => [commit, verdict, classification]),
    ids.map((id, at) => (at < 3 ? [id, 'blocked', 'breaking'] : [id, 'pass', 'safe'])),
  );
  assert.deepEqual(rulesOf(result), ['field-removed', 'file-invalid', 'required-field-added']);
  assert.deepEqual(backtest(shop, '--last', '2').commits, result.commits.slice(0, 2));
  assert.deepEqual(backtest(shop, '--base', ids[2]).commits, result.commits.slice(2));
  assert.equal(evolvent(shop.dir, ['backtest', '--last', '0']).status, 2);
});

test("pasting a group's lines into the work tree's policy quietens that group and no other", () => {
  const { stdout } = evolvent(shop.dir, ['backtest']);
  assert.match(stdout, /Of 4 commits to contracts since 2026-06-01, 3 would have been blocked: 3 for a break\.\n$/);
  const all = rulesOf(backtest(shop));
  const groups = [...stdout.matchAll(/^([a-z-]+) .*\n(?: .*\n)*? {2}To let it pass:\n((?: {4}.*\n)+)/gm)];
  assert.equal(groups.length, all.length);
  const [, together] = /To let them all pass\n((?: {4}.*\n)+)/.exec(stdout);
  for (const [, rule, lines] of [...groups, [undefined, undefined, together]]) {
    shop.write({ [POLICY]: lines.replace(/^ {4}/gm, '') });
    assert.deepEqual(rulesOf(backtest(shop)), rule ? all.filter((other) => other !== rule) : [], lines);
  }
  shop.write({ [POLICY]: null });
});

test('the lines keep what the displaced entry said, and a trial hides no block', () => {
  const entry = { paths: ['lab'], compatibility: { schema: 'full' }, rules: { 'field-removed': 'block' } };
  shop.write({ [POLICY]: stringify({ enforce: false, contracts: [entry] }) });
  const { policy } = backtest(shop).causes.find(({ rule }) => rule === 'field-removed');
  assert.deepEqual(policy, {
    contracts: [{ ...entry, paths: ['lab/\\[x]/**'], rules: { 'field-removed': 'warn' } }],
  });
  shop.write({ [POLICY]: stringify({ contracts: [...parse(shop.read(POLICY)).contracts, ...policy.contracts] }) });
  assert.deepEqual(rulesOf(backtest(shop)), ['file-invalid', 'required-field-added']);

  shop.write({ [POLICY]: 'rulez: {}' });
  assert.match(evolvent(shop.dir, ['backtest']).stderr, /The policy is invalid.*Did you mean `rules`/);
  shop.write({ [POLICY]: null });
});

test('a merge stands for its pull request, on its own date, and an edit of the policy counts for nothing', () => {
  const repository = new Repository();
  repository.date = '2020-01-01T12:00:00Z';
  repository.commit(order(optional('note')));
  repository.commit({ [POLICY]: 'ignore: ["**"]' });
  repository.git('switch', '-qc', 'notice');
  repository.commit(order());
  const record =
    'eventType: OrderPlaced\nfields: { note: { lifecycle: deprecated, sunsetTarget: 2020-06-01, reason: Unused } }';
  repository.commit({ ...order(optional('note')), 'events/order-placed.contract.yaml': record });
  repository.git('switch', '-q', 'main');
  repository.git('merge', '-q', '--no-ff', '-m', 'Merge pull request #7 from acme/notice\n\nGive notice', 'notice');
  repository.write({ [POLICY]: null });
  assert.deepEqual(
    backtest(repository).commits.map(({ title, date, verdict }) => [title, date, verdict]),
    [['Give notice (#7)', '2020-01-01', 'pass']],
  );
});

test('a fragment counts through the contracts that use it, also in a bare or shallow clone', () => {
  const repository = new Repository();
  const amount = (type) => ({ 'amount.json': JSON.stringify({ type }) });
  repository.commit({ 'paid.json': jsonSchema('Paid', { amount: { $ref: 'amount.json' } }), ...amount('integer') });
  for (const type of ['string', 'boolean', 'array', 'object']) repository.commit(amount(type));
  assert.deepEqual(verdictsOf(backtest(repository.clone('--bare'))), Array(4).fill('blocked'));
  assert.match(evolvent(repository.clone('--depth=2').dir, ['backtest']).stdout, /shallow.*\n\nOf 1 commit /);
});

test('progress shows on a terminal, and is wiped', () => {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent('process.stderr.isTTY=true')}`;
  const { stderr } = evolvent(shop.dir, ['backtest'], { env: { PATH: process.env.PATH, NODE_OPTIONS } });
  assert.ok(stderr.startsWith('\rJudged 0 of 50 commits') && stderr.endsWith('\r\u001b[K'), stderr);
});

test('the lines name the parent of a release folder, so that they hold for the next release', () => {
  const repository = new Repository();
  const paid = (type) => ({ 'site/paid/1-0-2/paid.json': jsonSchema('Paid', { amount: { type } }) });
  repository.commit({ ...order(), ...paid('string') });
  repository.commit(paid('boolean'));
  assert.deepEqual(backtest(repository).policy.contracts[0].paths, ['site/paid/**']);
});

test('a commit whose file the clone lacks is not checked, and the others are judged', () => {
  const repository = new Repository();
  const paid = (type) => ({ 'paid.proto': `syntax = "proto3"; message Paid { ${type} amount = 1; }` });
  const first = repository.commit({ ...order(), ...paid('string') });
  const lacking = repository.commit(paid('bool'));
  const newer = repository.commit(order(optional('tip')));
  const blob = repository.git('rev-parse', `${first}:paid.proto`);
  rmSync(`${repository.dir}/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`);
  const { commits, unchecked } = backtest(repository);
  assert.deepEqual([commits[0].commit, commits[0].verdict, unchecked[0].commit], [newer, 'pass', lacking]);
  assert.match(unchecked[0].reason, /paid\.proto.* is missing/);
  assert.match(evolvent(repository.dir, ['backtest']).stdout, /^Not checked\n.*could not be checked\.$/ms);
  assert.equal(evolvent(repository.dir, ['backtest', '--base', lacking]).status, 2);
});

test('an edit beside a topic takes no place among the commits', () => {
  const infrastructure = new Repository();
  const stream = (hours, shards) => ({
    'main.tf': `resource "aws_kinesis_stream" "a" {\n  name = "a"\n  retention_period = ${hours}\n  shard_count = ${shards}\n}\n`,
  });
  infrastructure.commit(stream(48, 1));
  const shortened = infrastructure.commit(stream(24, 1));
  infrastructure.commit(stream(24, 2));
  assert.equal(backtest(infrastructure, '--last', '1').commits[0].commit, shortened);
});
