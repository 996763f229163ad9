import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY, summary } from '../support/product.js';
import { avro, field, jsonSchema, ORDER, optional, order, proto } from '../support/schemas.js';

const money = (type) => ({ 'types/money.avsc': avro('Money', [field('cents', type)]) });
const priced = (name) => [`events/${name}.avsc`, avro(name, [field('price', 'shop.Money')])];

test('files that are no contracts give no finding', async () => {
  const report = await compare(order(), {
    ...order(),
    'package.json': '{ "name": ',
    'notes.md': 'Hello',
    'config.yaml': 'a: [',
  });
  assert.deepEqual(
    [report.verdict, report.classification, report.contracts, report.findings],
    ['pass', 'none', [], []],
  );
});

test('a shared type that breaks forty events is one finding that lists them', async () => {
  const events = Object.fromEntries(Array.from({ length: 40 }, (_, index) => priced(`Sold${index}`)));
  const report = await compare(
    { ...events, ...money('long'), ...order() },
    { ...events, ...money('string'), ...order() },
  );
  assert.deepEqual(summary(report), ['type-changed cents']);
  assert.equal(report.findings[0].path, 'types/money.avsc');
  assert.equal(report.findings[0].events.length, 40);
  assert.equal(report.contracts.filter(({ backward }) => backward === 'incompatible').length, 41);
});

test('users are found through other users', async () => {
  const files = (type) => ({
    'a/money.proto': proto(`message Money { ${type} cents = 1; }`),
    'a/line.proto': proto('import "a/money.proto"; message Line { Money price = 1; }'),
    'a/sold.proto': proto('import "a/line.proto"; message ItemSold { Line line = 1; }'),
  });
  assert.deepEqual((await compare(files('int64'), files('string'))).findings[0].events, ['shop.v1.ItemSold']);
});

test('a shared type is held to the strictest mode among its users', async () => {
  const rest = {
    ...Object.fromEntries([priced('Sold')]),
    [POLICY]: 'contracts: [{ paths: [events], compatibility: { schema: full } }]',
  };
  assert.equal((await compare({ ...rest, ...money('int') }, { ...rest, ...money('long') })).classification, 'breaking');
});

test('vendored and build folders serve references and are not judged', async () => {
  for (const folder of ['third_party', 'node_modules/x', 'vendor', 'service/build/avro', 'target/classes']) {
    const at = (type) => ({ [`${folder}/money.avsc`]: money(type)['types/money.avsc'] });
    assert.deepEqual(summary(await compare(at('long'), at('string'))), [], folder);
    const user = Object.fromEntries([priced('Sold')]);
    assert.deepEqual(summary(await compare({ ...user, ...at('long') }, { ...user, ...at('string') })), [
      'type-changed price.cents',
    ]);
  }
});

test('a folder about builds is judged', async () => {
  for (const path of ['events/build/started.avsc', 'acme/build/v1/started.avsc']) {
    assert.equal(
      (await compare({ [path]: order()[ORDER] }, { [path]: order(field('note'))[ORDER] })).verdict,
      'blocked',
      path,
    );
  }
});

test('a contract keeps its identity when it moves, edited or not', async () => {
  assert.deepEqual(summary(await compare(order(), { 'moved/a.avsc': order()[ORDER] })), ['contract-moved']);
  const edited = await compare(order(), { 'moved/a.avsc': order(field('note'))[ORDER] });
  assert.deepEqual(summary(edited), ['required-field-added note', 'contract-moved']);
});

test('an untitled schema keeps its identity when its file is renamed', async () => {
  const text = jsonSchema(undefined, { id: { type: 'string' } });
  assert.equal((await compare({ 'order.schema.json': text }, { 'order-placed.schema.json': text })).verdict, 'pass');
});

test('a root type that is renamed in its file is no removal', async () => {
  const renamed = { [ORDER]: avro('OrderCreated', [field('orderId')], { aliases: ['OrderPlaced'] }) };
  assert.deepEqual(summary(await compare(order(), renamed)), ['type-renamed']);
});

test('an event replaced by an unrelated one in the same file is a removal', async () => {
  const file = (body) => ({ 'shop.proto': proto(`message OrderPlaced { string id = 1; } ${body}`) });
  const report = await compare(
    file('message CartEmptied { string cart = 1; }'),
    file('message UserBanned { string user = 1; }'),
  );
  assert.deepEqual(summary(report).sort(), ['event-added', 'event-removed']);
});

test('only events need a retirement', async () => {
  const file = (body) => ({ 'shop.proto': proto(body) });
  const rpc = (name) =>
    `message ${name} { string id = 1; } message Reply {} service Shop { rpc Get(${name}) returns (Reply); }`;
  assert.deepEqual(summary(await compare(file(rpc('Ask')), file(''))).sort(), [
    'service-removed',
    'type-removed',
    'type-removed',
  ]);
  const cycle = 'message Opened { Closed next = 1; } message Closed { Opened next = 1; }';
  assert.deepEqual(summary(await compare(file(cycle), file(''))), ['event-removed', 'event-removed']);
});

test('deleting a type that an unchanged event uses blocks', async () => {
  const user = Object.fromEntries([priced('Sold')]);
  assert.equal((await compare({ ...user, ...money('long') }, user)).verdict, 'blocked');
});

test('copies give no second finding, and deleting one removes nothing', async () => {
  const twice = (files) => ({ ...files, 'client/order.avsc': files[ORDER] });
  assert.deepEqual(summary(await compare(twice(order()), twice(order(field('note'))))), ['required-field-added note']);
  assert.deepEqual(summary(await compare(twice(order()), order())), []);
  assert.equal(
    (await compare({ ...order(), 'client/order.avsc': order(field('note'))[ORDER] }, order())).verdict,
    'blocked',
  );
});

test('a broken new file blocks with its line and cause, and the others are still checked', async () => {
  const report = await compare(
    { ...order(), ...money('long') },
    { [ORDER]: '{\n  "type": "record",\n}', ...money('string') },
  );
  assert.deepEqual(summary(report), ['file-invalid', 'type-changed cents']);
  assert.deepEqual([report.findings[0].path, report.findings[0].line], [ORDER, 3]);
  assert.match(report.findings[0].message, /trailing comma/);
});

test('an override of one broken text does not cover another', async () => {
  const [first, second] = await Promise.all(
    ['{ "a": 1, ', '{ "b": 2, '].map((text) => compare(order(), { [ORDER]: text })),
  );
  assert.notEqual(first.findings[0].fingerprint, second.findings[0].fingerprint);
});

test('a broken old file blocks neither its repair nor its deletion, nor other changes', async () => {
  const broken = { [ORDER]: '{ "type": ' };
  assert.deepEqual(summary(await compare(broken, order())), ['file-repaired']);
  assert.equal((await compare(broken, {})).verdict, 'pass');
  assert.equal((await compare(broken, { ...broken, ...money('long') })).verdict, 'pass');
});

test('a fingerprint outlasts layout, other edits, moves and the date', async () => {
  const fingerprint = async (after, today) =>
    (await compare(order(), after, { today })).findings.find(({ rule }) => rule === 'required-field-added').fingerprint;
  const first = await fingerprint(order(field('note')), '2027-01-01');
  const compact = JSON.stringify(JSON.parse(order(optional('other'), field('note'))[ORDER]));
  assert.equal(await fingerprint({ 'moved.avsc': compact }, '2028-05-05'), first);
  assert.notEqual(await fingerprint(order(field('remark')), '2027-01-01'), first);
});

test('what is experimental on the base is reported and never blocks', async () => {
  const file = (type, name) => ({ 'shop.proto': proto(`message OrderPlaced { ${type} id = 1; }`, name) });
  const report = await compare(file('string', 'shop.v1alpha1'), file('int64', 'shop.v1alpha1'));
  assert.deepEqual(
    [report.verdict, report.classification, report.findings[0].sanction.by],
    ['pass', 'breaking', 'experimental'],
  );
  assert.equal((await compare(file('string', 'shop.v1'), file('int64', 'shop.v1alpha1'))).verdict, 'blocked');
});

test('the library refuses what is not files or a day', async () => {
  await assert.rejects(compare({ 'a.avsc': Buffer.from('') }, {}), /`before` must be/);
  await assert.rejects(compare({}, new Map()), /`after` must be/);
  await assert.rejects(compare({}, {}, { today: '15/01/2027' }), /YYYY-MM-DD/);
});

test('a chain of users past the limit is refused by name, and one within it is followed', async () => {
  const chain = (length, more) => ({
    'link0.proto': proto(`message Link0 { ${more} }`),
    ...Object.fromEntries(
      Array.from({ length }, (_, at) => [
        `link${at + 1}.proto`,
        proto(`import "link${at}.proto"; message Link${at + 1} { Link${at} next = 1; }`),
      ]),
    ),
  });
  const run = (length) => compare(chain(length, ''), chain(length, 'string note = 1;'));
  assert.deepEqual((await run(60)).findings[0].events, ['shop.v1.Link60']);
  assert.deepEqual(summary(await run(70)), ['limit-exceeded', 'field-added note']);
});

test('a broken .proto is one finding, whoever imports it', async () => {
  const files = (number) => ({
    'money.proto': proto(`message Money { int64 cents = 1; string currency = ${number}; }`),
    'order.proto': proto('import "money.proto"; message Sold { Money total = 1; }'),
  });
  const { findings } = await compare(files(2), files(1));
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ['file-invalid'],
  );
});

test('a JSON Schema is found under each extension that people give it', async () => {
  const schema = (type) => `// Ours\n${jsonSchema('Sold', { id: { type } })}`;
  for (const path of ['sold.jsonc', 'sold.jsonschema']) {
    assert.deepEqual(summary(await compare({ [path]: schema('string') }, { [path]: schema('integer') })), [
      'type-changed id',
    ]);
  }
});
