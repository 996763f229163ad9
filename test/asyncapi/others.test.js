// What a document does to files and applications that the change does not touch.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { record, rulesOf, strimzi } from '../topics/support.js';
import { AVRO, counted, FILE, object, orders, outcome, paid, placed, ref, report, text, v3 } from './documents.js';

const carrying = (messages, more) => v3({ orders: { messages, ...more } });

test('a key that tells of another happening is reviewed, even with the same payload', async () => {
  const before = carrying({ OrderPlaced: placed() });
  assert.deepEqual(await outcome(before, carrying({ OrderCancelled: placed() })), ['dangerous message-renamed']);
  assert.deepEqual(await outcome(before, carrying({ OrderPlacedEvent: placed() })), []);
});

describe('a broken file is one finding, however many documents refer to it', () => {
  const cases = {
    'order.json': [{ $schema: 'http://json-schema.org/draft-07/schema#', ...placed().payload }, ref('order.json')],
    'order.avsc': [
      { type: 'record', name: 'Order', fields: [] },
      { schemaFormat: AVRO, schema: ref('order.avsc') },
    ],
  };
  for (const [path, [schema, payload]] of Object.entries(cases)) {
    test(path, async () => {
      const before = { [FILE]: orders({ payload }), [path]: JSON.stringify(schema) };
      const findings = counted(await report(before, { ...before, [path]: before[path].slice(0, -1) }));
      assert.deepEqual(
        findings.map((each) => [each.rule, each.path]),
        [['file-invalid', path]],
      );
    });
  }
});

describe('one file per version', () => {
  const first = (more) => ({ 'api/1.0.0.yaml': carrying({ OrderPlaced: placed(), OrderPaid: paid(more) }) });
  const without = carrying({ OrderPlaced: placed() });
  const blocking = async (before, added) =>
    (await report(before, { ...before, ...added })).findings
      .filter((each) => each.blocking)
      .map(({ message }) => message);

  test('an event that the next version leaves out is removed', async () => {
    assert.deepEqual(await blocking(first(), { 'api/1.1.0.yaml': without }), [
      'Event `OrderPaid` was removed. The next version of this document leaves it out.',
    ]);
  });
  test('it passes once it is retired', async () => {
    const answers =
      'eventType: OrderPaid\nknownConsumers: []\nretirement: { replay: a, archivedSchema: b, rollback: c }\n';
    const before = { ...first({ 'x-sunset': '2020-01-01' }), 'paid.contract.yaml': answers };
    assert.deepEqual(await blocking(before, { 'api/1.1.0.yaml': without }), []);
  });
  test('it is not told again, nor of a new major', async () => {
    assert.deepEqual(await blocking({ ...first(), 'api/1.1.0.yaml': without }, { 'api/1.2.0.yaml': without }), []);
    assert.deepEqual(await blocking(first(), { 'api/2.0.0.yaml': without }), []);
  });
});

test("a new event on an address that another application receives is reviewed, unless it is that one's", async () => {
  const crm = { 'crm.yaml': { ...orders(placed(), { action: 'receive' }), info: { title: 'CRM' } } };
  const sending = (messages) => outcome(crm, { ...crm, [FILE]: carrying(messages) });
  assert.deepEqual(await sending({ OrderPaid: paid() }), ['dangerous event-added-to-channel', 'safe definition-added']);
  const known = ['safe definition-added', 'safe event-added'];
  assert.deepEqual(await sending({ OrderPlaced: placed() }), known);
  assert.deepEqual(await sending({ Order: { payload: object({ orderId: text, shop: text }) } }), known);
});

test('deleting a record while a manifest defines its topic loses only what the record alone said', async () => {
  const deleting = (settings) =>
    rulesOf({ ...record(settings), 'orders.yaml': strimzi() }, { 'orders.contract.yaml': null });
  assert.deepEqual(await deleting('partitions: 6'), []);
  assert.deepEqual(await deleting('partitions: 6, key: orderId'), ['setting-unknown key']);
});

test('a slip in an operation is named, in the change that brings it', async () => {
  const causes = async (before, after) =>
    (await report(before, after)).findings.filter(({ rule }) => rule === 'file-invalid').map(({ message }) => message);
  const shouting = orders(placed(), { action: 'Send' });
  const astray = orders(placed(), {}, { operations: { out: { action: 'send', channel: ref('#/channels/ordrs') } } });
  assert.match((await causes(orders(placed()), shouting)).join(), /must be `send` or `receive`, not `Send`/);
  assert.match((await causes(orders(placed()), astray)).join(), /`#\/channels\/ordrs`, leads nowhere/);
  assert.deepEqual(await causes(shouting, { ...shouting, info: { title: 'Store' } }), []);
});

test("a path on an application's own server is not shared with another's", async () => {
  const chat = { 'chat.yaml': { ...orders(placed(), { address: '/', action: 'receive' }), info: { title: 'Chat' } } };
  const after = { ...chat, [FILE]: carrying({ OrderPaid: paid() }, { address: '/' }) };
  assert.deepEqual(await outcome(chat, after), ['safe definition-added', 'safe event-added']);
});
