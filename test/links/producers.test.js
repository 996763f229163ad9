import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { POLICY } from '../support/product.js';
import { avro, field, jsonSchema, ORDER, optional, order, proto } from '../support/schemas.js';
import {
  application,
  blocks,
  COPY,
  copy,
  FORMATS,
  found,
  judged,
  linking,
  passes,
  payloadOf,
  published,
} from './support.js';

const [INT, LONG] = [field('total', 'int'), field('total', 'long')];
const BROKEN = 'pinned-consumer-broken total';
const NO_MODE = 'compatibility: { schema: none }';
const widening = (billing, ...expected) =>
  blocksBesidesEdit(order(INT), order(LONG), { 'acme/billing': billing }, ...expected);

/** As `blocks`, without the review that the edit needs by itself. */
function blocksBesidesEdit(before, patch, repositories, ...expected) {
  const policy = linking(Object.keys(repositories), 'rules: { type-changed: warn }');
  return blocks({ ...before, ...policy }, patch, repositories, ...expected);
}

describe('a copy in a linked repository is a pin', () => {
  for (const [format, files] of FORMATS) {
    test(`${format}: the one that fails is named, with its line and a witness, whatever the mode`, async () => {
      const repositories = {
        'acme/billing': files('billing', false, 'receive'),
        'acme/crm': files('crm', true, 'receive'),
      };
      const before = { ...files('shop', false, 'send'), ...linking(Object.keys(repositories), NO_MODE) };
      const report = await judged(before, files('shop', true, 'send'), repositories);
      const [finding, ...others] = report.findings.filter(({ rule }) => rule === 'pinned-consumer-broken');
      assert.deepEqual([finding.class, finding.needs, others], ['breaking', 'override', []]);
      assert.match(finding.consumers.join(), /^(acme\/)?billing$/);
      assert.deepEqual(report.deployFirst, finding.consumers);
      const { repository, path, line } = finding.copy;
      assert.match(
        repositories[repository][path]
          .split('\n')
          .slice(line - 1, line + 1)
          .join(),
        /total/,
      );
      assert.ok(finding.message.includes(`${path}:${line}`));
      assert.equal(finding.witnesses[0].direction, 'forward');
      assert.equal(found(report, 'consumers-read-change'), undefined);
    });

    test(`${format}: it says so when all read it`, async () => {
      const repositories = {
        'acme/billing': files('billing', true, 'receive'),
        'acme/crm': files('crm', true, 'receive'),
      };
      const before = { ...files('shop', false, 'send'), ...linking(Object.keys(repositories), NO_MODE) };
      const report = await judged(before, files('shop', true, 'send'), repositories);
      assert.equal(found(report, 'pinned-consumer-broken'), undefined);
      assert.match(found(report, 'consumers-read-change').message, /^All known consumers read .*billing.*crm/);
    });
  }

  test('a change to a shared type is tried in the events that hold it, and only there', async () => {
    const money = (cents) => ({ 'money.avsc': avro('Money', [field('cents', cents)]) });
    const event = order(field('total', 'shop.Money'));
    const lead = { 'lead.avsc': avro('LeadWon', [field('worth', 'shop.Money')]) };
    const repositories = { 'acme/billing': { ...money('int'), ...event }, 'acme/crm': { ...money('int'), ...lead } };
    const report = await blocksBesidesEdit(
      { ...money('int'), ...event },
      money('long'),
      repositories,
      `${BROKEN}.cents`,
    );
    assert.deepEqual([report.findings[0].copy.path, report.deployFirst], ['money.avsc', ['acme/billing']]);
  });

  test('an event keeps its copies when another schema comes to hold it', async () => {
    const schema = (more, rest) => ({
      'order.schema.json': jsonSchema('OrderPlaced', { orderId: { type: 'string' }, ...more }, rest),
    });
    const batch = { 'batch.schema.json': jsonSchema('Batch', { first: { $ref: 'order.schema.json' } }) };
    const repositories = { 'acme/billing': schema({}, { additionalProperties: false }) };
    await passes(schema(), batch, repositories);
    await passes({}, { ...schema({ note: { type: 'string' } }), ...batch }, repositories);
    await blocks(
      { ...schema(), ...batch },
      schema({ note: { type: 'string' } }),
      repositories,
      'pinned-consumer-broken note',
    );
  });

  test('a copy on the former address is not said to read the change', async () => {
    const as = (action, address) => ({
      'asyncapi.json': application(action, action, payloadOf('integer'), { address }),
    });
    const report = await judged(as('send', 'orders'), as('send', 'sales'), { 'acme/billing': as('receive', 'orders') });
    assert.deepEqual(
      [found(report, 'consumer-dropped').blocking, found(report, 'consumers-read-change')],
      [true, undefined],
    );
  });

  test('what every known consumer has taken already needs no review', async () => {
    const state = (...symbols) => field('state', { type: 'enum', name: 'State', symbols, default: 'A' });
    const [before, after, billing] = [
      order(INT, state('A')),
      order(LONG, state('A', 'B')),
      copy(LONG, state('A', 'B')),
    ];
    const report = await passes(before, after, { 'acme/billing': billing, 'acme/crm': copy() });
    assert.match(found(report, 'type-changed').sanction.detail, /`acme\/billing` and `acme\/crm`/);
    await blocks(before, after, { 'acme/billing': billing, 'acme/crm': copy(state('A')) }, 'enum-value-added state');
    const both = ['enum-value-added state', 'type-changed total'];
    await blocks({ ...before, ...published('knownConsumers: [mailer]') }, after, { 'acme/billing': billing }, ...both);
    await blocks(before, after, { 'acme/billing': {} }, ...both);
    const full = linking('acme/billing', 'compatibility: { schema: full }');
    await blocks({ ...before, ...full }, after, { 'acme/billing': billing }, 'type-changed total');
  });

  test('each ref of a repository is tried', () =>
    blocksBesidesEdit(
      order(INT),
      order(LONG),
      { 'acme/billing': copy(LONG), 'acme/billing@production': copy(INT) },
      BROKEN,
    ));

  test('a vendored or ignored copy counts, unless there is another', async () => {
    const [old] = Object.values(copy(INT));
    await widening({ 'vendor/order.avsc': old }, BROKEN);
    await widening({ ...copy(INT), [POLICY]: 'ignore: [src/**]' }, BROKEN);
    await widening({ ...copy(LONG), 'target/classes/order.avsc': old, 'src/test/resources/old.avsc': old });
    await widening({ ...copy(INT), [POLICY]: 'contracts: [{ paths: [src/**], role: fixture }]' });
  });

  test('of a series only the latest counts, and a major is tried against its own', async () => {
    const [old, next] = [INT, LONG].map((total) => copy(total)[COPY]);
    await widening({ 'order/v1.avsc': old, 'order/v2.avsc': next });
    const schema = (total) => jsonSchema('OrderPlaced', payloadOf(total).properties);
    const majors = { 'order/1.0.0.json': schema('integer'), 'order/2.0.0.json': schema('string') };
    const patch = { 'order/1.1.0.json': schema('number') };
    await blocksBesidesEdit(majors, patch, { 'acme/billing': { 'order.schema.json': schema('string') } });
    await blocksBesidesEdit(majors, patch, { 'acme/billing': { 'order.schema.json': schema('integer') } }, BROKEN);
    await blocksBesidesEdit(majors, patch, { 'acme/billing': majors }, BROKEN);
  });

  test('a namesake is no copy', async () => {
    await widening({ [COPY]: avro('OrderPlaced', [field('orderId'), INT], { namespace: 'market' }) });
    await widening({ 'order.proto': proto('message OrderPlaced { int32 total = 1; }', 'shop') });
    const schema = (total, more) => ({ 'order.schema.json': jsonSchema('Order', payloadOf(total).properties, more) });
    const id = { $id: 'https://shop.example/order.json' };
    const other = { 'order.schema.json': jsonSchema('Order', { rank: { type: 'integer' } }, { required: ['rank'] }) };
    for (const files of [other, schema('integer', { $id: 'https://market.example/order.json' })]) {
      const report = await blocksBesidesEdit(schema('integer', id), schema('number', id), { 'acme/billing': files });
      assert.equal(report.findings[0].consumers, undefined);
    }
  });

  test('a JSON Schema is found by its `$id` under any file name, and may not shed its copies unseen', async () => {
    const schema = (total, $id = 'https://shop.example/order') =>
      jsonSchema(undefined, payloadOf(total).properties, { $id });
    const [before, repositories] = [
      { 'order.json': schema('integer') },
      { 'acme/billing': { 'in.json': schema('integer') } },
    ];
    await blocksBesidesEdit(before, { 'order.json': schema('number') }, repositories, BROKEN);
    await blocks(
      before,
      { 'order.json': schema('integer', 'https://shop.example/new') },
      repositories,
      'consumer-dropped',
    );
  });

  test("a schema file and an application's message are copies of each other", async () => {
    const file = (total) => ({ 'schemas/order-placed.json': jsonSchema(undefined, payloadOf(total).properties) });
    const sender = { 'asyncapi.json': application('Shop', 'send', { $ref: 'schemas/order-placed.json' }) };
    const receiver = { 'asyncapi.json': application('Billing', 'receive', payloadOf('integer')) };
    const report = await judged({ ...sender, ...file('integer') }, file('number'), { 'acme/billing': file('integer') });
    assert.deepEqual(report.deployFirst, ['acme/billing']);
    assert.deepEqual((await judged(file('integer'), file('number'), { 'acme/billing': receiver })).deployFirst, [
      'Billing',
    ]);
  });

  test("a copy of the producer's own document is a pin, and another sender's is none", async () => {
    const as = (title, total) => ({ 'asyncapi.json': application(title, 'send', payloadOf(total)) });
    const repositories = { 'acme/billing': as('Shop', 'integer'), 'acme/market': as('Market', 'integer') };
    const report = await judged(as('Shop', 'integer'), as('Shop', 'number'), repositories);
    assert.deepEqual(report.deployFirst, ['acme/billing']);
  });

  test('headers are tried too', async () => {
    const as = (title, action, type) => {
      const document = JSON.parse(application(title, action, payloadOf('integer')));
      document.channels.main.messages.OrderPlaced.headers = { type: 'object', properties: { attempt: { type } } };
      return { 'asyncapi.json': JSON.stringify(document) };
    };
    const billing = { 'acme/billing': as('Billing', 'receive', 'integer') };
    const report = await judged(as('Shop', 'send', 'integer'), as('Shop', 'send', 'number'), billing);
    assert.equal(found(report, 'pinned-consumer-broken').field, 'headers.attempt');
  });

  test('a copy that failed already is a warning, and never said to read', async () => {
    const report = await passes(order(), order(optional('note')), { 'acme/billing': copy(INT) });
    assert.deepEqual(
      [found(report, 'copy-outdated').consumers, found(report, 'consumers-read-change')],
      [['acme/billing'], undefined],
    );
  });
});

describe('what else a linked repository says of consumers', () => {
  const before = { ...order(optional('note')), ...published('publishedTo: orders') };
  const sources = {
    record: ['mailer', { 'a.contract.yaml': 'consumer:\n  name: mailer\n  reads: [{ eventType: shop.OrderPlaced }]' }],
    'topic record': ['mailer', { 'a.contract.yaml': 'consumer:\n  name: mailer\n  reads: [{ topic: orders }]' }],
    Backstage: [
      'mailer',
      {
        'catalog-info.yaml':
          'apiVersion: backstage.io/v1alpha1\nkind: Component\nmetadata: { name: mailer }\nspec: { consumesApis: [order-placed] }',
      },
    ],
    EventCatalog: ['mailer', { 'services/mailer/index.md': '---\nid: mailer\nreceives: [{ id: OrderPlaced }]\n---\n' }],
    AsyncAPI: ['Mailer', { 'asyncapi.json': application('Mailer', 'receive', { type: 'object' }) }],
  };
  for (const [source, [name, files]] of Object.entries(sources)) {
    test(`${source}: it is affected, and not said to read`, async () => {
      const report = await blocks(before, order(), { 'acme/mail': files, 'acme/crm': copy() }, 'field-removed note');
      assert.deepEqual(report.findings[0].consumers, [name]);
      assert.match(found(report, 'consumers-read-change').message, new RegExp(`none to try for \`${name}\``));
    });
  }

  test('a record gives the copy its name and owner, and CODEOWNERS does without one', async () => {
    const record = {
      'a.contract.yaml': 'consumer:\n  name: invoicer\n  owner: "@acme/pay"\n  reads: [{ eventType: OrderPlaced }]',
    };
    const owned = async (files) => (await widening({ ...copy(INT), ...files }, BROKEN)).findings[0].consumerDetails;
    assert.deepEqual(await owned(record), { invoicer: { owner: '@acme/pay' } });
    assert.deepEqual(await owned({ CODEOWNERS: '* @acme/bill' }), { 'acme/billing': { owner: '@acme/bill' } });
  });

  test('a deprecation names those who hold the field', async () => {
    const patch = published('publishedTo: orders\nfields:\n  note: { sunsetTarget: 2027-06-01, reason: Unused. }');
    const report = await passes(before, patch, { 'acme/billing': copy(optional('note')), 'acme/crm': copy() });
    assert.deepEqual(found(report, 'deprecation-added').consumers, ['acme/billing']);
  });
});

describe('at a sunset', () => {
  const before = (more = '') => ({
    ...order(field('note')),
    ...published(`${more}\nfields:\n  note: { sunsetTarget: 2027-01-01, reason: Unused. }`),
  });
  const [moved, needing] = [copy(), copy(field('note'))];

  test('a required field can go once every copy does without it', async () => {
    await passes(before(), order(), {
      'acme/billing': moved,
      'acme/crm': copy(field('note', 'string', { default: '' })),
    });
    await passes(before(), order(), { 'acme/billing': order() });
    await passes(before('knownConsumers: [billing]'), order(), { 'acme/billing': moved });
    await blocks(before('knownConsumers: [mailer]'), order(), { 'acme/billing': moved }, 'field-removed note');
    await blocks(
      before(),
      order(),
      { 'acme/billing': moved, 'acme/crm': needing },
      'field-removed note',
      'pinned-consumer-broken note',
    );
  });

  const retiring = (more = '') => ({
    ...order(),
    ...published(
      `sunsetTarget: 2027-01-01\nreason: Old.\nknownConsumers: []\nretirement: { replay: No., archivedSchema: In git., rollback: Revert.${more} }`,
    ),
  });

  test('a copy keeps its event, unless it is an exception', async () => {
    const report = await blocks(retiring(), { [ORDER]: null }, { 'acme/billing': moved }, 'event-removed');
    assert.ok(report.findings[0].checklist.some(({ item }) => item === 'Still read by `acme/billing`'));
    await passes(retiring(', exceptions: [billing]'), { [ORDER]: null }, { 'acme/billing': moved });
  });

  test('a review gets past a repository that cannot be read', async () => {
    const gone = await blocks(retiring(), { [ORDER]: null }, { 'acme/billing': null }, 'repository-unchecked');
    const lost = await judged(before(), order(), { 'acme/billing': moved, 'acme/crm': null });
    const needs = [gone, lost].flatMap(({ findings }) => findings.flatMap(({ needs }) => needs ?? []));
    assert.deepEqual(needs, ['review', 'review', 'review']);
  });
});

describe('what cannot be read', () => {
  test('is unknown for a change that could hurt, under any policy', async () => {
    const before = { ...order(INT), ...linking('acme/billing, acme/crm', 'extends: relaxed') };
    const report = await blocks(
      before,
      order(LONG),
      { 'acme/billing': null, 'acme/crm': copy(LONG) },
      'repository-unchecked',
    );
    const { forward, needs, message } = report.findings[0];
    assert.deepEqual([forward, needs, found(report, 'consumers-read-change')], ['unknown', 'review', undefined]);
    assert.match(message, /^`acme\/billing` could not be read/);
  });

  test('is only mentioned for a harmless change, and not at all where no contract changed', async () => {
    const report = await passes(order(), order(optional('note')), { 'acme/billing': null });
    assert.equal(found(report, 'repository-unchecked').class, 'safe');
    assert.deepEqual((await passes(order(), { 'README.md': 'Hi' }, { 'acme/billing': null })).findings, []);
  });

  const invalid = {
    'a cut-off copy': { [COPY]: copy(INT)[COPY].slice(0, -20) },
    'a file that only its name gives away': { 'order_placed.avsc': '<<<<<<< HEAD' },
    'a record': { 'a.contract.yaml': 'consumer:\n  reads: [{ eventType: OrderPlaced' },
    'a missing pin': {
      'a.contract.yaml': 'consumer:\n  name: b\n  reads: [{ eventType: OrderPlaced, schema: x.avsc }]',
    },
    'a catalog': { 'catalog-info.yaml': 'kind: Component\nspec:\n  consumesApis: [order-placed\n' },
  };
  for (const [what, files] of Object.entries(invalid))
    test(`${what} is unknown`, () => widening(files, 'repository-unchecked'));

  test('so is a copy whose type is missing', async () => {
    const event = order(field('total', 'shop.Money'));
    const money = (cents) => ({ 'money.avsc': avro('Money', [field('cents', cents)]) });
    const report = await judged({ ...event, ...money('int') }, money('long'), { 'acme/billing': event });
    assert.equal(found(report, 'repository-unchecked').needs, 'review');
  });

  test('other broken files there hold nothing up', () =>
    widening({
      ...copy(LONG),
      'refund.avsc': '{ "name": "OrderPlacedTwice"',
      'src/test/resources/order-placed.avsc': '{',
      [POLICY]: '{',
    }));
});
