import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { compare, POLICY, ROOT, summary } from '../support/product.js';
import { field, ORDER, optional, order } from '../support/schemas.js';

const under = (policy, before, after) => compare({ [POLICY]: policy, ...before }, { [POLICY]: policy, ...after });
const edit = (before, after, files = order()) => compare({ [POLICY]: before, ...files }, { [POLICY]: after, ...files });
const outcome = ({ verdict, classification }) => `${verdict} ${classification}`;

const BREAKS_BACKWARD = [order(), order(field('note'))];
const BREAKS_FORWARD = [order(field('count', 'int')), order(field('count', 'long'))];

for (const [mode, backward, forward] of [
  ['none', 'dangerous', 'dangerous'],
  ['backward', 'breaking', 'dangerous'],
  ['forward', 'dangerous', 'breaking'],
  ['full', 'breaking', 'breaking'],
  ['backward-transitive', 'breaking', 'dangerous'],
  ['FORWARD_TRANSITIVE', 'dangerous', 'breaking'],
  ['Full_Transitive', 'breaking', 'breaking'],
]) {
  test(`mode ${mode} holds its own directions and leaves the others dangerous`, async () => {
    const policy = `compatibility: { schema: ${mode} }`;
    const report = await under(policy, ...BREAKS_BACKWARD);
    assert.equal(report.classification, backward);
    assert.equal(report.contracts[0].mode, mode.toLowerCase().replace('_', '-'));
    assert.deepEqual([report.contracts[0].backward, report.contracts[0].forward], ['incompatible', 'compatible']);
    assert.equal((await under(policy, ...BREAKS_FORWARD)).classification, forward);
  });
}

test('each preset does what its name says', async () => {
  const removal = [order(optional('note')), order()];
  const outcomes = async (preset) =>
    (
      await Promise.all([BREAKS_BACKWARD, BREAKS_FORWARD, removal].map((pair) => under(`extends: ${preset}`, ...pair)))
    ).map(outcome);
  assert.deepEqual(await outcomes('stable'), ['blocked breaking', 'blocked dangerous', 'blocked breaking']);
  assert.deepEqual(await outcomes('relaxed'), ['blocked breaking', 'pass dangerous', 'blocked breaking']);
  assert.deepEqual(await outcomes('strict'), ['blocked breaking', 'blocked breaking', 'blocked breaking']);
  assert.deepEqual(await outcomes('experimental'), ['pass dangerous', 'pass dangerous', 'pass dangerous']);
});

test('the presets are valid under the published schema, and a typo is not', () => {
  const schema = JSON.parse(readFileSync(`${ROOT}schemas/policy.schema.json`, 'utf8'));
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  for (const preset of ['stable', 'relaxed', 'strict', 'experimental']) {
    assert.ok(validate(parse(readFileSync(`${ROOT}policies/${preset}.yml`, 'utf8'))), preset);
  }
  assert.equal(validate({ rules: { 'feld-removed': 'off' } }), false);
});

test('the rollout order follows the directions that hold', async () => {
  const rollout = async (...pair) => (await compare(...pair)).rollout;
  assert.equal(await rollout(order(), order(optional('note'))), 'any');
  assert.equal(await rollout(...BREAKS_FORWARD), 'consumers-first');
  assert.equal(await rollout(...BREAKS_BACKWARD), 'producers-first');
  assert.equal(await rollout(order(field('count', 'int')), order(field('count'))), 'none');
});

test('rule levels hide, warn and block', async () => {
  assert.deepEqual(summary(await under('rules: { required-field-added: off }', ...BREAKS_BACKWARD)), []);
  assert.equal(outcome(await under('rules: { required-field-added: warn }', ...BREAKS_BACKWARD)), 'pass breaking');
  assert.equal(outcome(await under('rules: { field-added: block }', order(), order(optional('note')))), 'blocked safe');
});

test('the last matching entry applies to a path', async () => {
  const entries = (...modes) =>
    `contracts:\n${modes.map(([glob, mode]) => `  - { paths: ["${glob}"], compatibility: { schema: ${mode} } }\n`).join('')}`;
  const modeUnder = async (...modes) => (await under(entries(...modes), ...BREAKS_BACKWARD)).contracts[0].mode;
  assert.equal(await modeUnder(['**', 'none'], ['events/**', 'full']), 'full');
  assert.equal(await modeUnder(['events/**', 'full'], ['**', 'none']), 'none');
  assert.equal(await modeUnder(['./events/', 'full']), 'full');
  assert.equal(await modeUnder(['other/**', 'full']), 'backward-transitive');
});

test('ignored files are not judged, apart from exceptions', async () => {
  assert.equal(outcome(await under('ignore: [events]', ...BREAKS_BACKWARD)), 'pass none');
  assert.equal(outcome(await under('ignore: [events, "!**/order-*"]', ...BREAKS_BACKWARD)), 'blocked breaking');
});

test('a policy extends a file in the repository, which is guarded like the policy itself', async () => {
  const files = (shared) => ({ [POLICY]: 'extends: policies/team.yml', 'policies/team.yml': shared });
  const report = await compare(
    { ...files('extends: strict'), ...BREAKS_FORWARD[0] },
    { ...files('extends: strict'), ...BREAKS_FORWARD[1] },
  );
  assert.equal(outcome(report), 'blocked breaking');
  assert.deepEqual(
    summary(await compare(files('compatibility: { schema: full }'), files('compatibility: { schema: backward }'))),
    ['policy-loosened compatibility.schema'],
  );
  assert.match((await compare({}, files('extends: .github/evolvent.yml'))).findings[0].message, /loop/);
});

test('a pull request is judged by the policy on its base', async () => {
  const report = await compare(order(), { ...order(field('note')), [POLICY]: 'extends: experimental' });
  assert.equal(outcome(report), 'blocked breaking');
});

for (const [setting, before, after] of [
  ['compatibility.schema', '', 'compatibility: { schema: backward }'],
  ['compatibility.schema', '', 'compatibility: { schema: forward-transitive }'],
  ['compatibility.schema', '', 'contracts: [{ paths: [later/**], compatibility: { schema: none } }]'],
  ['compatibility.schema', 'contracts: [{ paths: [events/**], compatibility: { schema: full-transitive } }]', ''],
  ['compatibility.since', '', 'compatibility: { since: 2026-01-01 }'],
  ['compatibility.jsonSchema', 'compatibility: { jsonSchema: strict }', ''],
  ['compatibility.protobuf', 'compatibility: { protobuf: json }', ''],
  ['deprecation.minimumNoticeDays', '', 'deprecation: { minimumNoticeDays: 30 }'],
  ['dualPublish.maximumDays', '', 'dualPublish: { maximumDays: 900 }'],
  ['ignore', 'ignore: [old/**]', 'ignore: [old/**, "later/*.avsc"]'],
  ['override.allowSelfApproval', '', 'override: { allowSelfApproval: true }'],
  ['override.approvers', 'override: { approvers: ["@shop/platform"] }', ''],
  ['records.required', 'records: { required: true }', ''],
  ['rules.field-removed', '', 'rules: { field-removed: warn }'],
]) {
  test(`loosening ${setting} needs review even where review is waived: ${after || `dropping ${before}`}`, async () => {
    const report = await edit(`extends: relaxed\n${before}`, `extends: relaxed\n${after}`);
    assert.deepEqual(summary(report), [`policy-loosened ${setting}`]);
    assert.equal(outcome(report), 'blocked dangerous');
  });
}

test('a review of one ignore does not cover another', async () => {
  const [narrow, wide] = await Promise.all(['old/**', '**'].map((glob) => edit('', `ignore: ["${glob}"]`)));
  assert.notEqual(narrow.findings[0].fingerprint, wide.findings[0].fingerprint);
});

test('tightening passes, and deleting a strict policy does not', async () => {
  assert.equal(outcome(await edit('extends: relaxed\nignore: [old]', 'extends: strict')), 'pass safe');
  assert.equal(outcome(await compare({ [POLICY]: 'extends: strict' }, {})), 'blocked dangerous');
});

test('a first policy merges, unless it is looser than the defaults', async () => {
  assert.equal(outcome(await compare({}, { [POLICY]: 'extends: strict' })), 'pass safe');
  assert.equal(outcome(await compare({}, { [POLICY]: 'extends: relaxed' })), 'blocked dangerous');
});

test('moving a contract does not escape its settings', async () => {
  const policy = 'ignore: [attic]\ncontracts: [{ paths: [drafts], compatibility: { schema: none } }]';
  const moved = (folder, files) => ({ [`${folder}/order.avsc`]: files[ORDER] });
  const report = await under(policy, order(), moved('drafts', order(field('note'))));
  assert.deepEqual(summary(report), ['required-field-added note', 'policy-loosened', 'contract-moved']);
  assert.equal(report.classification, 'breaking');
  assert.deepEqual(summary(await under(policy, order(), moved('attic', order()))), ['event-removed']);
});

for (const [text, line, cause] of [
  ['ignore: []\ncompatibilty: {}', 2, /Did you mean `compatibility`/],
  ['compatibility:\n  schema: backwards', 2, /Did you mean `backward`/],
  ['rules:\n  feld-removed: off', 2, /Did you mean `field-removed`/],
  ['rules:\n  policy-loosened: off', 2, /Unknown key `policy-loosened`/],
  ['compatibility:\n  since: 2026-02-30', 2, /real date/],
  ['deprecation:\n  required: maybe', 2, /`true` or `false`/],
  ['\nextends: stricter', 2, /Did you mean `strict`/],
  ['extends: ../../outside.yml', 1, /neither a preset nor a file/],
  ['contracts:\n  - format: avro', 2, /needs the key `paths`/],
  ['ignore: [a\nrules: {}', 2, /Not valid YAML/],
]) {
  test(`an invalid policy names its line and cause: ${text.replaceAll('\n', ' ')}`, async () => {
    const [finding] = (await compare({}, { [POLICY]: text })).findings;
    assert.deepEqual(
      [finding.rule, finding.path, finding.line, finding.blocking],
      ['policy-invalid', POLICY, line, true],
    );
    assert.match(finding.message, cause);
    assert.equal(finding.needs, undefined);
  });
}

test('an invalid policy blocks every pull request but its repair', async () => {
  assert.equal((await under('extends: nothing', order(), order(optional('note')))).verdict, 'blocked');
  assert.equal((await edit('extends: nothing', 'extends: stable')).verdict, 'pass');
  assert.equal((await edit('extends: nothing', 'extends: relaxed')).verdict, 'blocked');
});

test('a policy reads the same as people save it', async () => {
  const saved =
    '\uFEFF# Ours\r\nextends: "experimental"\r\nrules:\r\n#  field-added: off\r\ncompatibility: { since: null }\r\n';
  assert.equal((await under(saved, ...BREAKS_BACKWARD)).verdict, 'pass');
  const files = { '.github/evolvent.yaml': 'extends: experimental' };
  assert.equal((await compare({ ...files, ...order() }, { ...files, ...order(field('note')) })).verdict, 'pass');
  assert.equal((await under('# Nothing yet\n', ...BREAKS_BACKWARD)).classification, 'breaking');
});

test('a removed field goes to consumers first, and no order is promised for a deleted event or a changed meaning', async () => {
  assert.equal((await compare(order(optional('note')), order())).rollout, 'consumers-first');
  assert.equal((await compare(order(), {})).rollout, undefined);
  const fires = (timing) => ({ 'a.contract.yaml': `eventType: OrderPlaced\nsemantics: { timing: ${timing} }` });
  const report = await compare({ ...order(), ...fires('early') }, { ...order(optional('note')), ...fires('late') });
  assert.deepEqual([outcome(report), report.rollout], ['blocked breaking', undefined]);
});

test('a mode that is written in place of its section is shown where it goes', async () => {
  for (const text of ['compatibility: BACKWARD', 'contracts: [{ paths: [a], compatibility: backward }]']) {
    const [{ message }] = (await compare({}, { [POLICY]: text })).findings;
    assert.match(message, /Write `compatibility: \{ schema: backward \}`/);
  }
});

test('what was not decided gets no rollout order', async () => {
  const report = await compare(order(field('a', 'other.Old')), order(field('a', 'other.New')));
  assert.deepEqual([report.contracts[0].backward, report.rollout], ['unknown', undefined]);
});
