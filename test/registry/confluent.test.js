import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SchemaRegistry, SchemaType } from '@kafkajs/confluent-schema-registry';
import { wordsInSight } from '../outputs/support.js';
import { compare, evolvent, POLICY, ROOT, summary } from '../support/product.js';
import { RegistryServer } from '../support/registry.js';
import { checkUnder } from '../support/registry-check.js';
import { avro, field, jsonSchema, ORDER, optional, order, proto } from '../support/schemas.js';

const SUBJECT = 'shop.OrderPlaced';
const text = (...fields) => order(...fields)[ORDER];
const policyOf = ({ url }, more = '') => `registry: { url: "${url}" }\n${more}`;
const record = (body) => ({ 'events/order.contract.yaml': `eventType: OrderPlaced\n${body}` });

/** Git never saw `note` as a number, so only the registry knows that it cannot come back as text. */
function registerOldNote(registry, subject = SUBJECT, more = {}) {
  registry.register(subject, text(optional('note', 'int')), more);
  registry.register(subject, text(), more);
}
const addNote = (registry, base = {}, policy = '', env = {}) =>
  checkUnder(policyOf(registry, policy), { ...order(), ...base }, order(optional('note')), env);

test('versions that a third-party client registered count as history', async (context) => {
  const registry = await RegistryServer.start(context);
  const client = new SchemaRegistry({ host: registry.url });
  const { id } = await client.register(
    { type: SchemaType.AVRO, schema: text(optional('note', 'int')) },
    { subject: SUBJECT },
  );
  await client.register({ type: SchemaType.AVRO, schema: text() }, { subject: SUBJECT });
  const fresh = new SchemaRegistry({ host: registry.url });
  assert.equal(await fresh.getRegistryId(SUBJECT, 1), id);
  assert.equal(await fresh.getLatestSchemaId(SUBJECT), id + 1);
  assert.equal((await fresh.decode(await client.encode(id, { orderId: 'a', note: 7 }))).note, 7);

  registry.requests = [];
  const { report } = await addNote(registry);
  assert.deepEqual(summary(report), ['type-changed note']);
  assert.deepEqual(
    [report.classification, report.findings[0].version],
    ['breaking', 'version 1 of the subject `shop.OrderPlaced`'],
  );
  assert.deepEqual([...new Set(registry.requests.map(({ method }) => method))], ['GET']);
});

for (const [subject, body] of [
  ['our/own subject', 'subject: our/own subject'],
  ['orders-value', 'publishedTo: [orders]'],
  ['orders-shop.OrderPlaced', 'publishedTo: [orders]'],
]) {
  test(`the subject ${subject} is found, under Apicurio's prefix too`, async (context) => {
    const registry = await RegistryServer.start(context, '/apis/ccompat/v7');
    registry.register('orders-value', avro('CartEmptied', [field('cart')]));
    registry.subjects.delete(subject);
    registerOldNote(registry, subject);
    assert.deepEqual(summary((await addNote(registry, record(body))).report), ['type-changed note']);
  });
}

test("a pull request cannot leave its subject's history", async (context) => {
  const registry = await RegistryServer.start(context);
  registerOldNote(registry);
  const { report } = await checkUnder(policyOf(registry), order(), {
    ...order(optional('note')),
    ...record('subject: elsewhere'),
  });
  assert.equal(report.classification, 'breaking');
});

test('a new subject is no error, and only changed contracts are asked about', async (context) => {
  const registry = await RegistryServer.start(context);
  const other = { 'sold.avsc': avro('Sold', []) };
  assert.deepEqual(summary((await addNote(registry, other)).report), ['field-added note']);
  assert.deepEqual(
    registry.requests.map(({ url }) => url),
    [`/subjects/${SUBJECT}/versions/latest`],
  );
  assert.equal((await checkUnder(policyOf(registry), order(), { 'notes.md': 'Hello' })).status, 0);
  assert.equal(registry.requests.length, 1);
});

test('a contract that is new to git is checked against its subject', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, text());
  assert.deepEqual(summary((await checkUnder(policyOf(registry), {}, order(field('note')))).report), [
    'required-field-added note',
    'event-added',
  ]);
});

test('every page is read, a few requests at a time', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.pageSize = 7;
  for (let version = 1; version <= 40; version++)
    registry.register(SUBJECT, version === 30 ? text(optional('note', 'int')) : text());
  registry.subjects.get(SUBJECT).splice(3, 2);
  registry.fault = () => new Promise((resolve) => setTimeout(resolve, 5));
  assert.match((await addNote(registry)).report.findings[0].version, /^version 30 /);
  assert.ok(registry.mostAtOnce > 1 && registry.mostAtOnce <= 8, String(registry.mostAtOnce));
});

test('without a transitive mode only the latest version counts, and `since` leaves out the older', async (context) => {
  const registry = await RegistryServer.start(context);
  registerOldNote(registry, SUBJECT, { ts: Date.parse('2026-03-01') });
  assert.equal((await addNote(registry, {}, 'compatibility: { schema: backward }')).status, 0);
  assert.equal((await addNote(registry, {}, 'compatibility: { since: 2026-03-02 }')).status, 0);
  assert.equal((await addNote(registry, {}, 'compatibility: { since: 2026-03-01 }')).status, 1);
});

const withPart = {
  AVRO: {
    name: 'shop.Part',
    path: 'sold.avsc',
    part: (type) => avro('Part', [field('size', type)]),
    root: (part) => avro('Sold', part ? [optional('part', part)] : []),
    old: 'shop.Part',
    next: { type: 'record', name: 'Part', fields: [field('size')] },
  },
  PROTOBUF: {
    name: 'parts/part.proto',
    path: 'sold.proto',
    part: () => proto('message Part { int32 size = 1; }'),
    root: (part = 'message Sold {}') => proto(part),
    old: 'import "parts/part.proto"; message Sold { Part part = 1; }',
    next: 'message Sold { message Part { string size = 1; } Part part = 1; }',
  },
  JSON: {
    name: 'https://example.com/part',
    path: 'sold.json',
    part: () => jsonSchema('Part', { size: { type: 'integer' } }),
    root: (part) => jsonSchema('Sold', { id: {}, part }),
    old: { $ref: 'https://example.com/part' },
    next: { type: 'object', properties: { size: { type: 'string' } } },
  },
};
for (const [schemaType, { name, path, part, root, old, next }] of Object.entries(withPart)) {
  test(`references are followed in ${schemaType}`, async (context) => {
    const registry = await RegistryServer.start(context);
    registry.globalMode = 'NONE';
    registry.register('part', part('int'), { schemaType });
    registry.register('sold', root(old), { schemaType, references: [{ name, subject: 'part', version: 1 }] });
    registry.register('sold', root(), { schemaType });
    const base = { [path]: root(), 'sold.contract.yaml': 'eventType: Sold\nsubject: sold' };
    const { report } = await checkUnder(policyOf(registry), base, { [path]: root(next) });
    assert.deepEqual([report.classification, report.findings[0].field], ['breaking', 'part.size']);
  });
}

test("an AsyncAPI message's payload is checked against its channel's subject", async (context) => {
  const registry = await RegistryServer.start(context);
  registerOldNote(registry, 'orders-value');
  const document = (...fields) => ({
    'asyncapi.json': JSON.stringify({
      asyncapi: '3.0.0',
      info: { title: 'Shop', version: '1' },
      channels: {
        orders: {
          address: 'orders',
          messages: {
            OrderPlaced: {
              payload: {
                schemaFormat: 'application/vnd.apache.avro;version=1.9.0',
                schema: JSON.parse(text(...fields)),
              },
            },
          },
        },
      },
    }),
  });
  assert.deepEqual(summary((await checkUnder(policyOf(registry), document(), document(optional('note')))).report), [
    'type-changed note',
  ]);
});

test("it says when the registry's own mode would reject what the policy passes, and only then", async (context) => {
  const registry = await RegistryServer.start(context);
  const schema = (more) => jsonSchema('Sold', { id: { type: 'string' }, ...more });
  registry.register('Sold', schema(), { schemaType: 'JSON' });
  const rulesFor = async (more) =>
    summary((await checkUnder(policyOf(registry), { 'sold.json': schema() }, { 'sold.json': schema(more) })).report);
  assert.deepEqual(await rulesFor({ note: { type: 'string' } }), ['registry-would-reject', 'field-added note']);
  assert.deepEqual(await rulesFor({ id: { type: 'integer' } }), ['type-changed id']);
  registry.modes.set('Sold', 'FORWARD');
  assert.deepEqual(await rulesFor({ note: { type: 'string' } }), ['field-added note']);
});

test('drift is told and does not block, and the pull request that ends it is quiet', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, text(optional('rogue')));
  const { report } = await addNote(registry);
  assert.equal(report.verdict, 'pass');
  assert.match(report.findings.find(({ rule }) => rule === 'registry-drift').message, /`rogue`/);
  assert.deepEqual(summary((await checkUnder(policyOf(registry), order(), order(optional('rogue')))).report), [
    'field-added rogue',
  ]);
});

test('owners and tags come from the metadata', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, text(), {
    metadata: { properties: { owner: 'checkout' }, tags: { '**.passportNumber': ['PII'] } },
  });
  const { report } = await checkUnder(policyOf(registry), order(), order(optional('passportNumber')));
  assert.deepEqual(report.contracts[0].registry, {
    subject: SUBJECT,
    version: 1,
    owner: 'checkout',
    tags: { passportNumber: ['PII'] },
  });
  assert.deepEqual(
    report.findings.filter(({ rule }) => rule.includes('personal')),
    [],
  );
});

const TAGGED = {
  AVRO: ['a.avsc', (tags) => avro('A', [{ ...field('mail'), 'confluent:tags': tags }])],
  JSON: ['a.json', (tags) => jsonSchema('A', { mail: { type: 'string', 'confluent:tags': tags } })],
};

test('tags inside the registered schema count', async (context) => {
  const registry = await RegistryServer.start(context);
  const message = (type, options = '') =>
    `syntax = "proto3";\n${options && 'import "confluent/meta.proto";'}\nmessage A { ${type} mail = 1 ${options}; }`;
  const tagsAfter = async (schemaType, registered, path, before, after) => {
    registry.subjects.clear();
    registry.register('a', registered, { schemaType });
    const base = { [path]: before, 'a.contract.yaml': 'eventType: A\nsubject: a' };
    return (await checkUnder(policyOf(registry), base, { [path]: after })).report.contracts[0].registry.tags;
  };
  const expected = { mail: ['PII', 'EU'] };
  for (const [type, [path, schema]] of Object.entries(TAGGED)) {
    const retyped = schema().replace('"string"', '"boolean"');
    assert.deepEqual(await tagsAfter(type, schema(['PII', 'EU']), path, schema(), retyped), expected);
  }
  for (const options of [
    '[(confluent.field_meta).tags = "PII", (confluent.field_meta).tags = "EU"]',
    '[(confluent.field_meta) = { doc: "Theirs", tags: ["PII", "EU"] }]',
  ]) {
    const sides = [message('string'), message('bool')];
    assert.deepEqual(await tagsAfter('PROTOBUF', message('string', options), 'a.proto', ...sides), expected);
  }
});

test('a mode that is not known never passes as none', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, text());
  registry.globalMode = 'SIDEWAYS';
  const { report } = await addNote(registry);
  assert.deepEqual([report.verdict, summary(report)], ['blocked', ['registry-unavailable', 'field-added note']]);
});

test("a subject whose settings name no mode has the registry's", async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, text(optional('count', 'int')));
  registry.globalMode = 'FULL';
  registry.fault = ({ url }, response) => url.startsWith('/config/') && response.end('{ "normalize": true }');
  const { report } = await checkUnder(
    policyOf(registry),
    order(optional('count', 'int')),
    order(optional('count', 'long')),
  );
  assert.ok(summary(report).includes('registry-would-reject'));
});

for (const status of [404, 501]) {
  test(`a plain registry is enough: no queries, no error codes, and ${status} for its settings`, async (context) => {
    const registry = await RegistryServer.start(context);
    registerOldNote(registry);
    registry.fault = ({ url }, response) => {
      if (url.startsWith('/config')) return response.writeHead(status).end('No such page');
      return (url.includes('?') || url.startsWith('/subjects/orders')) && response.writeHead(404).end();
    };
    const { report } = await addNote(registry, record('publishedTo: [orders]'));
    assert.deepEqual(summary(report), ['type-changed note']);
  });
}

test('a registered version that is no valid schema never passes as safe', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register(SUBJECT, '{ "type": ');
  registry.register(SUBJECT, text());
  assert.deepEqual(summary((await addNote(registry)).report), ['registry-unavailable', 'field-added note']);
});

test('the library has no network, and says so rather than pass', async () => {
  const policy = { [POLICY]: 'extends: relaxed\nregistry: { url: "http://127.0.0.1:9" }' };
  const report = await compare({ ...policy, ...order() }, { ...policy, ...order(optional('note')) });
  assert.deepEqual([report.verdict, report.findings[0].rule], ['blocked', 'registry-unavailable']);
});

for (const { id, example } of JSON.parse(evolvent(ROOT, ['explain', '--format', 'json']).stdout).filter(
  (rule) => rule.example.registered,
)) {
  test(`the example of ${id} gives it, with its fingerprint`, async (context) => {
    const registry = await RegistryServer.start(context);
    const { subject, mode, schema } = example.registered;
    registry.register(subject, schema);
    registry.modes.set(subject, mode);
    const { [POLICY]: _, ...before } = example.before;
    const { findings, rollout } = (await checkUnder(policyOf(registry), before, example.after)).report;
    if (id === 'registry-would-reject') assert.equal(rollout, undefined);
    const { stdout } = await checkUnder(policyOf(registry), before, example.after, {}, 'markdown');
    if (findings.filter(({ blocking }) => blocking).length === 1) assert.ok(wordsInSight(stdout) < 90, stdout);
    const fingerprints = JSON.parse(readFileSync(`${ROOT}test/fingerprints.json`, 'utf8'));
    assert.equal(findings.find(({ rule }) => rule === id).fingerprint, fingerprints[id]);
  });
}

test("a topic's subject that holds a look-alike is the event's only when the repository has no such event", async (context) => {
  const registry = await RegistryServer.start(context);
  const shipped = avro('OrderShipped', [field('orderId'), field('at'), optional('note', 'int')]);
  registry.register('orders-value', shipped);
  const run = async (more) => {
    const base = { ...order(field('at')), ...record('publishedTo: [orders]'), ...more };
    return (await checkUnder(policyOf(registry), base, order(field('at'), optional('note')))).report.classification;
  };
  assert.equal(await run({ 'shipped.avsc': shipped }), 'safe');
  assert.equal(await run({}), 'breaking');
  registry.register('orders-shop.OrderPlaced', text(field('at')));
  assert.equal(await run({}), 'safe');
});

test('a version from before a message joined its file is not its past', async (context) => {
  const registry = await RegistryServer.start(context);
  const placed = 'message Placed { string id = 1; int64 note = 2; }';
  const file = (fields) => proto(`${placed} message Sold { string id = 1; ${fields} }`);
  for (const schema of [proto(placed), file('')]) registry.register('shop.v1.Sold', schema, { schemaType: 'PROTOBUF' });
  const { report } = await checkUnder(
    policyOf(registry),
    { 'a.proto': file('') },
    { 'a.proto': file('string note = 2;') },
  );
  assert.deepEqual(summary(report), ['field-added note']);
});
