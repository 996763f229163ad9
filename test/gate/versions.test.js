import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY, summary } from '../support/product.js';
import { avro, field, jsonSchema, optional, proto } from '../support/schemas.js';

const ID = field('orderId');
const record = (...fields) => avro('OrderPlaced', [ID, ...fields]);
const json = (...required) => jsonSchema('OrderPlaced', { id: { type: 'string' } }, { required });
const adding = (files, more) => compare(files, { ...files, ...more });
const rules = (report) => report.findings.filter((each) => each.blocking).map((each) => `${each.class} ${each.rule}`);

for (const name of [
  (n) => `Order/v${n}/Order.avsc`,
  (n) => `order-v${n}.avsc`,
  (n) => `order/1.${n}.0.avsc`,
  (n) => `order/${n}.avsc`,
  (n) => `shop.order.${n}.avsc`,
  (n) => `order_schema_2-${n}-0.avsc`,
  (n) => `order-2_${n}_0.avsc`,
]) {
  test(`${name(11)} is checked against ${name(10)}, not ${name(9)}`, async () => {
    const files = {
      [POLICY]: 'compatibility: { schema: backward }',
      [name(9)]: record(field('n', 'int')),
      [name(10)]: record(field('n', 'long')),
    };
    assert.deepEqual(rules(await adding(files, { [name(11)]: record(field('n', 'int')) })), ['breaking type-changed']);
    assert.deepEqual(rules(await adding(files, { [name(11)]: record(field('n', 'long'), optional('note')) })), []);
  });
}

test('a transitive mode names the earlier file that breaks', async () => {
  const files = { 'v1/o.avsc': record(), 'v2/o.avsc': record(field('n', 'int', { default: 0 })) };
  const report = await adding(files, { 'v3/o.avsc': record(field('n', 'int')) });
  assert.deepEqual(rules(report), ['breaking required-field-added']);
  assert.equal(report.findings[0].version, 'v1');
  assert.equal(report.contracts[0].backward, 'compatible');
});

test('a break between two earlier files is not charged to the new one', async () => {
  const files = { 'v1/o.avsc': record(), 'v2/o.avsc': record(field('note')) };
  assert.deepEqual(rules(await adding(files, { 'v3/o.avsc': record(field('note'), optional('more')) })), []);
});

for (const [layout, before, after] of [
  ['a dotted major', { 'order/1.4.0.json': json() }, { 'order/2.0.0.json': json('id') }],
  ['an Iglu model', { 'order/jsonschema/1-0-2': json() }, { 'order/jsonschema/2-0-0': json('id') }],
  ['a counter on a JSON Schema', { 'v1/order.json': json() }, { 'v2/order.json': json('id') }],
  [
    'a versioned namespace',
    { 'a.avsc': avro('Order', [ID], { namespace: 'shop.v1' }) },
    { 'b.avsc': avro('Order', [field('id')], { namespace: 'shop.v2' }) },
  ],
  [
    'a versioned package',
    { 'shop/v1/o.proto': proto('message Sold { string id = 1; }') },
    { 'shop/v2/o.proto': proto('message Sold { int64 id = 1; }', 'shop.v2') },
  ],
]) {
  test(`${layout} beside the old one is a new event version`, async () => {
    assert.deepEqual(rules(await adding(before, after)), ['dangerous major-version-added']);
  });
}

test('a major that replaces the old version is held to the mode', async () => {
  assert.deepEqual(rules(await compare({ 'order/1.0.0.json': json() }, { 'order/2.0.0.json': json('id') })), [
    'breaking field-made-required',
  ]);
});

test('a compatible major passes, and its successors answer only to it', async () => {
  assert.deepEqual(summary(await adding({ '1.0.0.json': json() }, { '2.0.0.json': json() })), ['version-added']);
  assert.deepEqual(
    rules(await adding({ '1.0.0.json': json(), '2.0.0.json': json('id') }, { '2.1.0.json': json('id') })),
    [],
  );
});

test('`versioning` settles a doubt either way', async () => {
  const policy = (versioning) => ({ [POLICY]: `contracts: [{ paths: ["**"], versioning: ${versioning} }]` });
  const major = await adding({ ...policy('major'), 'v1/o.avsc': record() }, { 'v2/o.avsc': record(field('note')) });
  assert.deepEqual(rules(major), ['dangerous major-version-added']);
  const sequential = await adding({ ...policy('sequential'), 'v1/o.json': json() }, { 'v2/o.json': json('id') });
  assert.deepEqual(rules(sequential), ['breaking field-made-required']);
});

test('deleting a version file is dangerous, and deleting a major is a removal', async () => {
  assert.deepEqual(rules(await compare({ 'v1/o.avsc': record(), 'v2/o.avsc': record() }, { 'v2/o.avsc': record() })), [
    'dangerous version-removed',
  ]);
  assert.deepEqual(rules(await compare({ '1.0.0.json': json(), '2.0.0.json': json() }, { '2.0.0.json': json() })), [
    'breaking event-removed',
  ]);
});

test('numbered files of unrelated events are no series', async () => {
  const report = await adding({ 'event-1.avsc': record() }, { 'event-2.avsc': avro('UserBanned', [field('user')]) });
  assert.deepEqual(summary(report), ['event-added']);
});

test('deleting a whole series removes its event once', async () => {
  const files = { 'o/v1/o.avsc': record(), 'o/v2/o.avsc': record(optional('note')) };
  const { findings } = await compare(files, {});
  assert.deepEqual(
    findings.map(({ rule, path }) => `${rule} ${path}`),
    ['event-removed o/v2/o.avsc'],
  );
});

for (const at of [3, 25, 40]) {
  test(`a transitive break at v${at} of forty versions that come together is reported once`, async () => {
    const count = (n) => (n < at - 1 ? [] : [field('n', 'int', n < at ? { default: 0 } : {})]);
    const series = Array.from({ length: 40 }, (_, index) => [`v${index + 1}/o.avsc`, record(...count(index + 1))]);
    const report = await compare({}, Object.fromEntries(series));
    assert.deepEqual(rules(report), ['breaking required-field-added']);
    assert.equal(report.findings[0].version, `v${at - 2}`);
  });
}

test('deleting a release and its `current` copy removes the event once', async () => {
  const { findings } = await compare({ 'order/1.0.0.json': json(), 'order/current.json': json() }, {});
  assert.deepEqual(
    findings.map(({ rule, path }) => `${rule} ${path}`),
    ['event-removed order/1.0.0.json'],
  );
});

test('the copy of a shared type is no event', async () => {
  const money = jsonSchema('Money', { cents: { type: 'integer' } });
  const files = {
    'money/1.0.0.json': money,
    'money/current.json': money,
    'sold.json': jsonSchema('Sold', { total: { $ref: 'money/current.json' } }),
  };
  const inlined = jsonSchema('Sold', { total: { type: 'object', properties: { cents: { type: 'integer' } } } });
  assert.deepEqual(rules(await compare(files, { 'sold.json': inlined })), []);
});

test('an event that only shares its title with a shared type stays an event', async () => {
  const files = { 'part.json': json(), 'sold.json': jsonSchema('Sold', { part: { $ref: 'part.json' } }) };
  const report = await compare({ ...files, 'placed.json': json('id') }, { ...files, 'part.json': `${json()}\n` });
  assert.deepEqual(rules(report), ['breaking event-removed']);
});

const counted = (type, value) => record(field('n', type, { default: value }));

test('a backport that a later version cannot read is told where it is made', async () => {
  const files = { 'o/1.0.0.avsc': record(), 'o/1.1.0.avsc': record(), 'o/1.2.0.avsc': counted('string', '') };
  for (const path of ['o/1.0.1.avsc', 'o/1.0.0.avsc']) {
    const report = await adding(files, { [path]: counted('long', 0) });
    assert.deepEqual(rules(report), ['breaking type-changed']);
    assert.deepEqual([report.findings[0].path, report.findings[0].version], [path, '1.2.0']);
    assert.deepEqual(rules(await adding(files, { [path]: counted('string', '') })), []);
  }
});

test('a backport answers neither for what later versions broke before, nor to the next major', async () => {
  const files = {
    'o/1.0.0.avsc': record(),
    'o/1.1.0.avsc': record(field('sku')),
    'o/2.0.0.avsc': counted('string', ''),
  };
  assert.deepEqual(rules(await adding(files, { 'o/1.0.1.avsc': counted('long', 0) })), []);
});

test('a mode that is not transitive holds an edited version file to its neighbours', async () => {
  const files = { [POLICY]: 'compatibility: { schema: backward }', 'v2/o.avsc': record(), 'v3/o.avsc': record() };
  const edit = { 'v2/o.avsc': counted('long', 0) };
  const breaksWith = async (n) =>
    rules(await adding({ ...files, [`v${n}/o.avsc`]: counted('string', '') }, edit)).length;
  assert.deepEqual(await Promise.all([1, 3, 4].map(breaksWith)), [1, 1, 0]);
});

test('a break that comes and goes early in a long run of new versions is found', async () => {
  const series = Array.from({ length: 40 }, (_, index) => [`v${index + 1}/o.avsc`, record()]);
  const files = { ...Object.fromEntries(series), 'v2/o.avsc': counted('string', ''), 'v4/o.avsc': counted('long', 0) };
  const { findings } = await compare({}, files);
  assert.deepEqual(
    findings.filter(({ version }) => version).map(({ path, version }) => [path, version]),
    [['v4/o.avsc', 'v2']],
  );
});

test('a field that a run of additions once had is still found in it', async () => {
  const grown = (count, ...more) => record(...more, ...Array.from({ length: count }, (_, n) => optional(`f${n}`)));
  const series = [grown(0), grown(1, optional('n')), grown(2, optional('n')), grown(2), grown(3), grown(4)];
  const files = Object.fromEntries(series.map((text, index) => [`v${index + 1}/o.avsc`, text]));
  const report = await adding(files, { 'v7/o.avsc': grown(4, optional('n', 'long')) });
  assert.deepEqual([rules(report), report.findings[0].version], [['breaking type-changed'], 'v3']);
});

test('a version from before an enum had its default still answers for a new symbol', async () => {
  const kinds = (symbols, more) => record(field('kind', { type: 'enum', name: 'Kind', symbols, ...more }));
  const files = {
    [POLICY]: 'compatibility: { schema: full-transitive }',
    'v1/o.avsc': kinds(['UNKNOWN']),
    'v2/o.avsc': kinds(['UNKNOWN'], { default: 'UNKNOWN' }),
  };
  const { findings } = await adding(files, { 'v3/o.avsc': kinds(['UNKNOWN', 'SOLD'], { default: 'UNKNOWN' }) });
  assert.ok(findings.some(({ version, blocking }) => version === 'v1' && blocking));
});
