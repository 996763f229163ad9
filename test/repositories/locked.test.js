// Nothing that extends a locked policy gets round it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { compare, POLICY, ROOT, summary, TODAY } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { avro, field, jsonSchema, optional } from '../support/schemas.js';

const SHARED = { repository: 'acme/platform', path: 'evolvent.yml' };
const json = JSON.stringify;
const own = (settings) => ({ [POLICY]: json({ extends: SHARED, ...settings }) });
const platform = (settings) => ({ 'acme/platform': { 'evolvent.yml': json({ locked: true, ...settings }) } });

const FILES = {
  'events/placed.avsc': avro('OrderPlaced', [field('id', 'int')]),
  'events/paid.avsc': avro('OrderPaid', [field('id'), optional('note')]),
  'other/shipped.avsc': avro('OrderShipped', [field('id', 'int')]),
  'other/returned.json': jsonSchema('OrderReturned', { id: { type: 'string' } }),
  'topics/orders.yaml': 'name: orders\npartitions: 6\n',
};
const EDITS = {
  'events/placed.avsc': avro('OrderPlaced', [field('id')]),
  'events/paid.avsc': avro('OrderPaid', [field('id')]),
  'other/shipped.avsc': avro('OrderShipped', [field('id', 'long')]),
  'other/returned.json': jsonSchema('OrderReturned', { id: { type: 'integer' } }),
  'topics/orders.yaml': 'name: orders\npartitions: 3\n',
};

const LOCK = {
  compatibility: { since: '2020-01-01', jsonSchema: 'strict', protobuf: 'json' },
  records: { required: true },
  override: { approvers: ['@acme/platform'], allowSelfApproval: false },
  rules: { 'field-added': 'block' },
  contracts: [{ paths: ['events/**'], compatibility: { schema: 'full-transitive' } }],
  topicFiles: [{ paths: ['topics/*.yaml'], name: '/name', partitions: '/partitions' }],
};

const LOOSER = [
  { enforce: false },
  { compatibility: { schema: 'none' } },
  { compatibility: { schema: 'forward-transitive' } },
  { compatibility: { semanticReviewRequired: false } },
  { compatibility: { kafkaContractReviewRequired: false } },
  { compatibility: { since: '2030-01-01' } },
  { compatibility: { jsonSchema: 'declared' } },
  { compatibility: { protobuf: 'binary' } },
  { deprecation: { required: false } },
  { deprecation: { minimumNoticeDays: 1 } },
  { records: { required: false } },
  { dualPublish: { maximumDays: 9999 } },
  { override: { approvers: [] } },
  { override: { approvers: ['@acme/platform', 'me'] } },
  { override: { allowSelfApproval: true } },
  { override: { label: 'bug' } },
  { override: { approvalLabel: 'bug' } },
  { rules: { '*': 'off' } },
  { rules: { fields: 'warn' } },
  { rules: { 'type-changed': 'off' } },
  { rules: { 'field-added': 'warn' } },
  { ignore: ['events'] },
  { ignore: ['not-yet/**'] },
  { ignore: ['**', '!README.md'] },
  ...['api', 'fixture', 'consumer'].map((role) => ({ contracts: [{ paths: ['**'], role }] })),
  { contracts: [{ paths: ['other/*.json'], format: 'avro' }] },
  { contracts: [{ paths: ['other'], versioning: 'major' }] },
  { contracts: [{ paths: ['other/[r-s]*'], rules: { '*': 'warn' } }] },
  // It only tightens, but takes the place of the lock's entry.
  { contracts: [{ paths: ['events/**'], rules: { advice: 'block' } }] },
];

const judged = (files, edits, repositories) =>
  compare({ ...FILES, ...files }, { ...FILES, ...files, ...edits }, { repositories, today: TODAY });

/** What each blocking finding needs. */
const barriers = ({ verdict, findings }) =>
  new Map(
    findings
      .filter(({ blocking }) => blocking && verdict === 'blocked')
      .map((each) => [`${each.path} ${each.rule}`, each.needs]),
  );

test('a pull request that loosens is blocked, and nothing lifts that', async () => {
  for (const settings of LOOSER) {
    for (const edits of [
      own(settings),
      own({ ...settings, locked: false }),
      { [POLICY]: json({ extends: 'team.yml' }), 'team.yml': own(settings)[POLICY] },
    ]) {
      const { verdict, findings } = await judged(own(), edits, platform(LOCK));
      assert.equal(verdict, 'blocked', json(settings));
      for (const { rule, needs, message } of findings) {
        assert.deepEqual([rule, needs], ['policy-invalid', undefined], json(settings));
        assert.match(message, /than `acme\/platform:evolvent.yml`, which is locked/);
      }
    }
  }
});

test('each key of the policy is tried here, but for one that changes no verdict', () => {
  const { properties } = JSON.parse(readFileSync(`${ROOT}schemas/policy.schema.json`, 'utf8'));
  const tried = new Set([
    ...LOOSER.flatMap(Object.keys),
    'extends',
    'locked',
    'registry',
    'repositories',
    'topicFiles',
  ]);
  assert.deepEqual(
    Object.keys(properties).filter((key) => !tried.has(key)),
    ['reminders'],
  );
});

test('tightening passes, and so does an edit beside a setting that the lock already holds back', async () => {
  const held = { ignore: ['events'], rules: { '*': 'off' } };
  for (const [from, to] of [
    [{}, { compatibility: { schema: 'full-transitive' }, deprecation: { minimumNoticeDays: 120 } }],
    [{}, { contracts: [{ paths: ['other'], role: 'event', rules: { advice: 'block' } }] }],
    [{}, { reminders: { daysBefore: [14] } }],
    [held, { ...held, deprecation: { minimumNoticeDays: 120 } }],
    [held, {}],
  ])
    assert.deepEqual(summary(await judged(own(from), own(to), platform(LOCK))), ['policy-changed'], json(to));
});

test('a repository can add a registry or a link with a review, and cannot move those of the lock', async () => {
  const registry = { url: 'http://127.0.0.1:1', cluster: 'lsrc-1' };
  const needs = async (lock, settings) => summary(await judged(own(), own(settings), platform(lock)));
  assert.deepEqual(await needs({}, { registry }), ['policy-loosened registry']);
  assert.deepEqual(await needs({ registry }, { registry: { url: 'http://127.0.0.1:2' } }), ['policy-invalid registry']);
  assert.deepEqual(await needs({ registry }, { registry: { ...registry, cluster: 'lsrc-2' } }), [
    'policy-invalid registry.cluster',
  ]);
  const repositories = ['acme/billing'];
  assert.deepEqual(await needs({ repositories }, { repositories: [] }), ['policy-changed']);
  assert.deepEqual(await needs({ repositories }, { repositories: ['acme/billing@old'] }), [
    'policy-loosened repositories',
  ]);
});

test('no review lets a repository leave the lock', () => {
  const shared = new Repository();
  shared.commit({ 'evolvent.yml': '', 'open.yml': '' });
  shared.git('tag', 'v0');
  shared.commit({ 'evolvent.yml': 'locked: true' });
  shared.git('tag', 'v2');
  const repository = new Repository();
  const base = repository.commit({ '.github/evolvent.yaml': own()[POLICY] });
  const statusOf = (patch) => {
    repository.git('reset', '-q', '--hard', base);
    repository.commit(patch);
    return repository.checkLast('--reviewed', '--repository', `acme/platform=${shared.dir}`).status;
  };
  const ways = [{ ref: 'v0' }, { ref: 'v2' }, { ref: 'gone' }, { path: 'open.yml' }, { repository: 'acme/mine' }];
  for (const patch of [
    { '.github/evolvent.yaml': null },
    { [POLICY]: '' },
    ...ways.map((way) => own({ extends: { ...SHARED, ...way } })),
  ])
    assert.equal(statusOf(patch), 1, json(patch));
  assert.equal(statusOf(own({ reminders: { daysBefore: [7] } })), 0);
});

test('an invalid policy is still held to the lock of its last valid state', () => {
  const shared = new Repository(scratchFolder());
  shared.write({ 'evolvent.yml': 'locked: true' });
  const repository = new Repository();
  for (const patch of [own(), { [POLICY]: 'extends: [' }, { [POLICY]: '' }]) repository.commit(patch);
  const { report } = repository.checkLast('--reviewed', '--repository', `acme/platform=${shared.dir}`);
  assert.deepEqual([report.verdict, summary(report)], ['blocked', ['policy-invalid extends']]);
});

test('a locked file of the same repository holds too, and to unlock it needs a review', async () => {
  const files = { [POLICY]: 'extends: base.yml', 'base.yml': 'locked: true' };
  assert.deepEqual(summary(await judged(files, { [POLICY]: 'extends: base.yml\nenforce: false' })), [
    'policy-invalid enforce',
  ]);
  assert.deepEqual(summary(await judged(files, { 'base.yml': '' })), ['policy-loosened locked']);
  assert.deepEqual(summary(await judged({}, { [POLICY]: 'locked: true' })), ['policy-changed']);
});

test('whatever chain of settings is already merged, all that the lock blocks is blocked', async () => {
  const maybe = (model) => fc.record(model, { requiredKeys: [] });
  const of = fc.constantFrom;
  const globs = fc.uniqueArray(of('**', 'events', 'other/*', '**/*.json', '*/p*.avsc', 'topics', '!events/paid.avsc'), {
    minLength: 1,
    maxLength: 2,
  });
  const byPath = {
    compatibility: maybe({
      schema: of('none', 'backward', 'forward', 'full', 'forward-transitive'),
      semanticReviewRequired: fc.boolean(),
      kafkaContractReviewRequired: fc.boolean(),
    }),
    deprecation: maybe({ required: fc.boolean() }),
    rules: fc.dictionary(of('*', 'fields', 'topics', 'type-changed', 'field-removed'), of('off', 'warn', 'block'), {
      maxKeys: 2,
    }),
  };
  const entry = fc.record(
    {
      paths: globs,
      ...byPath,
      role: of('event', 'api', 'fixture', 'consumer'),
      format: of('avro', 'json-schema', 'topic'),
    },
    { requiredKeys: ['paths'] },
  );
  const layer = maybe({
    ...byPath,
    enforce: fc.boolean(),
    locked: fc.boolean(),
    ignore: globs,
    contracts: fc.array(entry, { maxLength: 2 }),
    topicFiles: fc.array(
      fc.record({ paths: globs, name: of('/other', '/name'), each: of('/none') }, { requiredKeys: ['paths'] }),
      { maxLength: 1 },
    ),
  });
  const lock = fc.oneof(fc.constant(LOCK), maybe({ ...byPath, topicFiles: fc.constant(LOCK.topicFiles) }));
  let compared = 0;
  const holds = async (locked, middle, team, leaf) => {
    const least = barriers(await judged(own(), EDITS, platform(locked)));
    const repositories = { ...platform(locked), 'acme/division': { [POLICY]: json({ ...middle, extends: SHARED }) } };
    const files = {
      [POLICY]: json({ ...leaf, extends: 'team.yml' }),
      'team.yml': json({ ...team, extends: { repository: 'acme/division' } }),
    };
    const found = barriers(await judged(files, EDITS, repositories));
    for (const [finding, needs] of least) {
      assert.ok(found.has(finding), `${finding} passes`);
      if (needs === 'override') assert.notEqual(found.get(finding), 'review', finding);
      compared++;
    }
  };
  const examples = [[LOCK, {}, { locked: true, contracts: [{ paths: ['**'], format: 'avro' }] }, {}]];
  await fc.assert(fc.asyncProperty(lock, layer, layer, layer, holds), { seed: 15, numRuns: 50, examples });
  assert.ok(compared > 100);
});
