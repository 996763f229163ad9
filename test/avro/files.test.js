import assert from 'node:assert/strict';
import { test } from 'node:test';
import { summary } from '../support/product.js';
import { avro, field, ORDER, optional, order } from '../support/schemas.js';
import { answers, array, enumOf, fixed, json, judged, record, witness } from './support.js';

const money = (type) => avro('Money', [field('cents', type)]);
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 90\n`;
const paying = (name) => avro(name, [field('total', 'Money')]);

test('a shared type breaks all its users in one finding, proved with an event', async () => {
  const users = {
    'a/paid.avsc': paying('Paid'),
    'b/refunded.avdl': 'namespace shop; record Refunded { Money total; }',
  };
  const report = await judged(
    { ...users, 'types/m.avsc': money('long') },
    { ...users, 'types/m.avsc': money('string') },
  );
  assert.deepEqual(summary(report), ['type-changed cents']);
  assert.deepEqual(report.findings[0].events, ['shop.Paid', 'shop.Refunded']);
  assert.deepEqual(witness(report.findings[0], 'backward').message, { total: { cents: 1 } });
});

test('a name defined twice resolves to the nearest definition in its namespace', async () => {
  const files = {
    'eu/paid.avsc': paying('Paid'),
    'eu/other.avsc': avro('Money', [], { namespace: 'bank' }),
    'eu/types/money.avsc': money('long'),
    'us/money.avsc': money('long'),
  };
  const touched = async (path) =>
    (await judged(files, { ...files, [path]: money('int') })).contracts.map(({ path }) => path).sort();
  assert.deepEqual(await touched('eu/types/money.avsc'), ['eu/paid.avsc', 'eu/types/money.avsc']);
  assert.deepEqual(await touched('us/money.avsc'), ['us/money.avsc']);
});

test('files may refer to each other', async () => {
  const files = (type) => ({
    'a.avsc': avro('A', [optional('b', 'B')]),
    'b.avsc': avro('B', [optional('a', 'A'), field('n', type)]),
  });
  assert.deepEqual(summary(await judged(files('long'), files('int'))), ['type-changed n']);
});

test('moving a type into its own file changes nothing', async () => {
  const inline = order(field('total', JSON.parse(money('long'))));
  const report = await judged(inline, { ...order(field('total', 'Money')), 'money.avsc': money('long') });
  assert.deepEqual(summary(report), ['definition-added']);
});

test('a type that has always lived elsewhere blocks only a change to its field', async () => {
  const outside = field('total', 'bank.Money');
  assert.equal((await judged(order(outside), order(outside, optional('tip', 'bank.Money')))).classification, 'safe');
  const report = await judged(order(outside), order(field('total', 'bank.Amount')));
  assert.deepEqual(summary(report), ['reference-unresolved total']);
  assert.equal(answers(report.contracts[0]), 'unknown unknown');
  assert.equal(answers((await judged(order(field('total')), order(outside))).findings[0]), 'incompatible incompatible');
});

test('a name that starts to lead nowhere does not pass', async () => {
  const user = order(field('total', 'Money'));
  const changes = [
    [{ ...user, 'money.avsc': money('long') }, user],
    [order(), order(optional('total', 'Mony'))],
    [{}, user],
  ];
  for (const [before, after] of changes) {
    const { findings } = await judged(before, after);
    assert.deepEqual(
      findings.filter(({ blocking }) => blocking).map(({ rule }) => rule),
      ['reference-unresolved'],
    );
  }
});

test('a broken shared type is one finding, and its repair passes', async () => {
  const whole = { ...order(field('total', 'Money')), 'money.avsc': money('long') };
  const broken = { ...whole, 'money.avsc': money('long').slice(0, -1) };
  assert.deepEqual(summary(await judged(whole, broken)), ['file-invalid']);
  assert.equal((await judged(broken, whole)).verdict, 'pass');
});

test('an edit to a borrowed type that stays invalid is unknown', async () => {
  const side = (type) => ({ ...order(field('total', 'Money')), 'third_party/m.avsc': money(type).slice(0, -1) });
  assert.deepEqual(summary(await judged(side('long'), side('string'))), ['reference-unresolved']);
});

test('a borrowed type that goes out of sight, or comes into it, is unknown', async () => {
  const side = (text) => ({ ...order(field('total', 'Money')), 'third_party/types.avsc': text });
  const deep = avro('Money', [field('cents')], { x: JSON.parse('['.repeat(500) + ']'.repeat(500)) });
  for (const hidden of [LFS_POINTER, deep]) {
    assert.ok(summary(await judged(side(money('long')), side(hidden))).includes('reference-unresolved total'));
    assert.ok(summary(await judged(side(hidden), side(money('long')))).includes('reference-unresolved total'));
  }
});

const INVALID = [
  [field('orderId'), /two fields named `orderId`/],
  [field('my-field'), /`my-field` is not a valid name/],
  [{ name: 'v' }, /`v` needs a `type`/],
  [field('v', 'strng'), /Did you mean `string`/],
  [field('v', 'String'), /Did you mean `string`/],
  [field('v', 'integer'), /Did you mean `int`/],
  [field('v', 'array', { items: 'int' }), /Nest its attributes/],
  [field('v', [null, 'string']), /written in quotes/],
  [field('v', ['null', ['int']]), /another union/],
  [field('v', [array('int'), array('long')]), /holds `array` twice/],
  [field('v', { type: 'map' }), /needs `values`/],
  [field('v', { type: 'record', name: 'R' }), /needs a list of `fields`/],
  [field('v', record('OrderPlaced', [])), /defined twice/],
  [field('v', enumOf('E', ['A', 'A'])), /lists `A` twice/],
  [field('v', enumOf('E', ['in stock'])), /not a valid name/],
  [field('v', enumOf('E', ['A'], { default: 'B' })), /`B` is not a symbol/],
  [field('v', fixed('F', '4')), /needs a `size`/],
  [field('v', 'int', { aliases: 'w' }), /list of names/],
  [field('v', 'string', { default: null }), /needs a union with `null`/],
  [field('v', 'int', { default: 2 ** 31 }), /does not suit its type/],
  [field('v', record('R', [field('x')]), { default: {} }), /`x` is missing/],
];

for (const [bad, cause] of INVALID) {
  test(`${JSON.stringify(bad)} is invalid`, async () => {
    const text = `{ "type": "record", "name": "OrderPlaced", "fields": [\n${JSON.stringify(field('orderId'))},\n${JSON.stringify(bad)}\n] }`;
    const finding = (await judged({}, { [ORDER]: text })).findings.find(({ rule }) => rule === 'file-invalid');
    assert.match(finding.message, cause);
    assert.deepEqual([finding.line, finding.blocking], [3, true]);
  });
}

test('what Apache Avro accepts is valid', async () => {
  const report = await judged(
    {},
    order(
      field('größe', 'float', { default: 'NaN' }),
      field('early', 'Late'),
      field('late', fixed('Late', 2, { namespace: 'shop' })),
      field('spelled', { type: 'Late' }),
      field('dashed', enumOf('E', ['A'], { namespace: 'my-team.events' })),
      field('loose', { type: 'bytes', logicalType: 'decimal', precision: 1, scale: 5 }),
    ),
  );
  assert.deepEqual(summary(report), ['event-added']);
});

test('a bad default that was already there neither blocks nor hides other changes', async () => {
  const flawed = field('tags', array('string'), { default: null });
  assert.deepEqual(summary(await judged(order(flawed), order(flawed, optional('note')))), ['field-added note']);
  assert.deepEqual(summary(await judged(order(flawed), order(flawed, field('note')))), ['required-field-added note']);
});

test('a bad default is not blamed on the rename of its record', async () => {
  const named = (name) => ({ [ORDER]: avro(name, [field('note', 'string', { default: null })]) });
  assert.deepEqual(summary(await judged(named('OrderPlaced'), named('OrderMade'))), ['type-renamed']);
});

test('a new field is not optional by a default that it cannot use', async () => {
  const report = await judged(order(), order(field('note', 'string', { default: null })));
  assert.equal(answers(report.contracts[0]), 'incompatible compatible');
});

test('a file as people save it gives the result of the clean one', async () => {
  const clean = order(field('note', 'string', { doc: 'See https://example.com/a // b' }))[ORDER];
  const commented = `/* Licence */\n${clean.replace('"fields": [', '"fields": [ // all of them')}`;
  const saved = [
    [ORDER, commented],
    [ORDER, `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['événements/ORDER PLACED.AVSC', clean],
    ['schemas/order.json', commented],
    ['com.acme/order/avro/1-0-0', clean],
  ];
  for (const [path, text] of saved) {
    const report = await judged({ [path]: order()[ORDER] }, { [path]: text });
    assert.deepEqual(summary(report), ['required-field-added note'], path);
  }
});

test('JSON that only carries a schema, or looks like one, is left alone, unless it is an upload file', async () => {
  const schema = JSON.parse(order()[ORDER]);
  const files = {
    'message.json': json({ type: 'record', name: 'Abbey Road', year: 1969 }),
    'connector.json': json({ name: 'sink', config: schema }),
  };
  assert.deepEqual(summary(await judged({}, files)), []);
  const upload = { 'subject.json': json({ schema: JSON.stringify(schema) }) };
  assert.deepEqual(summary(await judged({}, upload)), ['event-added']);
});

test('a protocol gives its types and its messages', async () => {
  const protocol = (fields, messages) => ({
    'shop.avpr': json({ protocol: 'Shop', namespace: 'shop', types: [record('Order', fields)], messages }),
  });
  const place = (...request) => ({ request: [field('order', 'Order'), ...request], response: 'null' });
  const before = protocol([field('id')], { place: place(), cancel: place() });
  const after = protocol([field('id', 'int')], { place: place(field('rush', 'boolean')), track: place() });
  assert.deepEqual(summary(await judged(before, after)).sort(), [
    'protocol-message-added track',
    'protocol-message-removed cancel',
    'required-field-added place.request.rush',
    'type-changed id',
  ]);
});

test('input past a limit is refused by name', async () => {
  const chain = (type) =>
    `record R0 { ${type} n; }\n${Array.from({ length: 110 }, (_, at) => `record R${at + 1} { R${at} next; }`).join('\n')}`;
  const cases = [
    [{}, { 'deep.avsc': `${'{"type":"array","items":'.repeat(50_000)}"int"${'}'.repeat(50_000)}` }],
    [{}, { 'deep.avdl': `record R { ${'array<'.repeat(50_000)}int${'>'.repeat(50_000)} v; }` }],
    [{}, { 'deep.avdl': `record R { int v = ${'['.repeat(50_000)}; }` }],
    [{}, { 'many.avdl': Array.from({ length: 10_001 }, (_, at) => `fixed F${at}(1);`).join('\n') }],
    [{ 'chain.avdl': chain('int') }, { 'chain.avdl': chain('long') }],
  ];
  for (const [before, after] of cases) {
    const { findings } = await judged(before, after);
    const refusals = findings.filter(({ rule, blocking }) => rule === 'limit-exceeded' && blocking);
    assert.deepEqual(
      refusals.map(({ path }) => path),
      Object.keys(after),
    );
  }
});

test('a break in a type with no small message is reported without a witness', async () => {
  const doubling = (type) => ({
    'wide.avdl': `record R0 { ${type} n; }\n${Array.from({ length: 60 }, (_, at) => `record R${at + 1} { R${at} a; R${at} b; }`).join('\n')}`,
  });
  const { findings } = await judged(doubling('long'), doubling('int'));
  assert.deepEqual(
    findings.map(({ rule, witnesses }) => [rule, witnesses]),
    [['type-changed', undefined]],
  );
});
