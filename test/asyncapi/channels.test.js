import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  counted,
  FILE,
  integer,
  object,
  orders,
  outcome,
  paid,
  placed,
  ref,
  report,
  text,
  v2,
  v3,
} from './documents.js';

const kafka = (settings) => ({ bindings: { kafka: settings } });
const BOUND = kafka({ partitions: 3, topicConfiguration: { 'retention.ms': 604800000 } });
const BOTH = { OrderPlaced: placed(), OrderPaid: paid() };
const REFUNDS = { refunds: { messages: { Refunded: { payload: text } } } };

describe('one cause gives one finding', () => {
  test('a changed address', async () => {
    const side = (address) => v3({ orders: { address, messages: BOTH, ...BOUND } });
    const [finding, ...others] = counted(await report(side('orders'), side('shop.orders')));
    assert.deepEqual([finding.rule, finding.class, others], ['channel-address-changed', 'breaking', []]);
    assert.deepEqual(finding.events, ['OrderPaid', 'OrderPlaced']);
    assert.match(finding.message, /`orders` changed to `shop.orders`/);
  });

  test('a changed address in version 2, where it is the key', async () => {
    const side = (address) => v2({ [address]: { subscribe: { message: placed() }, ...BOUND } });
    assert.deepEqual(await outcome(side('orders'), side('shop.orders')), ['breaking channel-address-changed']);
  });

  test('a removed channel', async () => {
    const side = (messages) => v3({ ...REFUNDS, orders: { messages, ...BOUND } });
    assert.deepEqual(await outcome(side(BOTH), v3(REFUNDS)), ['breaking channel-removed']);
    assert.deepEqual(await outcome(side({ OrderPlaced: placed() }), v3(REFUNDS)), ['breaking event-removed']);
  });

  test('a removed channel whose event is still sent elsewhere', async () => {
    const channel = { messages: { OrderPlaced: placed() } };
    assert.deepEqual(await outcome(v3({ old: channel, next: channel }), v3({ next: channel })), [
      'breaking channel-removed',
    ]);
  });

  test('an event that moves to another channel', async () => {
    const before = v3({ ...REFUNDS, orders: { messages: BOTH } });
    const after = v3({
      orders: { messages: { OrderPlaced: placed() } },
      refunds: { messages: { ...REFUNDS.refunds.messages, OrderPaid: paid() } },
    });
    assert.deepEqual(await outcome(before, after), ['breaking event-left-topic']);
  });

  test('two renderings of one API', async () => {
    const twice = (document) => ({ [FILE]: document, 'docs/asyncapi.json': document });
    const once = async (before, after) => assert.equal((await outcome(twice(before), twice(after))).length, 1);
    await once(orders(placed()), orders({ payload: object({ orderId: integer }) }));
    await once(orders(placed()), orders(placed(), { address: 'other' }));
    await once(orders(placed(), kafka({ partitions: 3 })), orders(placed(), kafka({ partitions: 2 })));
    await once(v3({ orders: { messages: BOTH } }), orders(placed()));
    assert.deepEqual(await outcome(twice(orders(placed())), orders(placed())), []);
  });
});

test('channels whose names end alike are not confused', async () => {
  const side = (address, message) => v2({ [address]: { subscribe: { message } } });
  assert.deepEqual(await outcome(side('order.created', placed()), side('payment.created', paid())), [
    'breaking event-removed',
    'safe definition-added',
    'safe event-added',
  ]);
});

test('a new event is safe on a new channel, and dangerous on one that others read', async () => {
  const apart = v3({
    orders: { messages: { OrderPlaced: placed() } },
    payments: { messages: { OrderPaid: paid() }, ...BOUND },
  });
  assert.deepEqual(await outcome(orders(placed()), apart), ['safe definition-added', 'safe event-added']);
  assert.deepEqual(await outcome(orders(placed()), v3({ orders: { messages: BOTH } })), [
    'dangerous event-added-to-channel',
  ]);
  const action = 'receive';
  assert.deepEqual(await outcome(orders(placed(), { action }), v3({ orders: { action, messages: BOTH } })), [
    'safe event-added',
  ]);
});

test('a second version of a channel, beside the first, is safe', async () => {
  const channel = { messages: { OrderPlaced: placed() } };
  const result = await report(v3({ 'orders.v1': channel }), v3({ 'orders.v1': channel, 'orders.v2': channel }));
  assert.equal(result.classification, 'safe');
});

describe('addresses', () => {
  test("a Kafka binding's topic overrides the address", async () => {
    const side = (address, topic) => orders(placed(), { address, ...kafka({ topic }) });
    assert.deepEqual(await outcome(side('a', 'orders'), side('b', 'orders')), []);
    assert.deepEqual(await outcome(side('a', 'orders'), side('a', 'sales')), ['breaking channel-address-changed']);
  });

  test("so does an AMQP binding's exchange", async () => {
    const side = (name) => orders(placed(), { bindings: { amqp: { exchange: { name } } } });
    assert.deepEqual(await outcome(side('shop'), side('sales')), ['breaking channel-address-changed']);
  });

  test('with none, the key stands in, and another key is undecided', async () => {
    const side = (key, address) => v3({ [key]: { address, messages: { OrderPlaced: placed() } } });
    assert.deepEqual(await outcome(side('orders'), side('other', 'orders')), []);
    assert.deepEqual(await outcome(side('orders'), side('sales')), ['dangerous change-undecided']);
    assert.deepEqual(await outcome(side('replies', null), side('answers', null)), []);
  });

  test('parameters may be renamed and gain values, but not lose them', async () => {
    const side = (name, ...values) =>
      orders(placed(), { address: `orders.{${name}}`, parameters: { [name]: { enum: values } } });
    assert.deepEqual(await outcome(side('region', 'eu'), side('zone', 'eu', 'us')), []);
    assert.deepEqual(await outcome(side('region', 'eu', 'us'), side('zone', 'eu')), [
      'breaking channel-parameter-changed',
    ]);
  });
});

describe('Kafka channel bindings are topics', () => {
  const configured = (topicConfiguration) => orders(placed(), kafka({ topicConfiguration }));

  test('and are judged as such', async () => {
    const retention = (days) => configured({ 'retention.ms': days * 86400000 });
    const cleanup = (...policies) => configured({ 'cleanup.policy': policies });
    const partitioned = (partitions) => orders(placed(), kafka({ partitions }));
    const rulesOf = async (before, after) =>
      counted(await report(before, after)).map((each) => `${each.class} ${each.rule}`);
    assert.deepEqual(await rulesOf(retention(90), retention(7)), ['breaking topic-retention-shortened']);
    assert.deepEqual(await rulesOf(cleanup('compact'), cleanup('delete')), ['breaking topic-cleanup-changed']);
    assert.deepEqual(await rulesOf(cleanup('compact', 'delete'), cleanup('delete', 'compact')), []);
    assert.deepEqual(await rulesOf(partitioned(3), partitioned(6)), ['dangerous topic-partitions-increased']);
  });

  test('a binding that goes deletes no topic, but is not safe', async () => {
    assert.deepEqual(await outcome(orders(placed(), BOUND), orders(placed())), ['dangerous topic-setting-unknown']);
    assert.deepEqual(await outcome(orders(placed()), orders(placed(), BOUND)), []);
  });
});

describe('x-sunset', () => {
  const RETIREMENT =
    'knownConsumers: [], retirement: { replay: Archived., archivedSchema: In git., rollback: Revert. }';
  const removal = (message, channel, record) => {
    const records = { 'orders.contract.yaml': record };
    const before = v3({ ...REFUNDS, orders: { messages: { OrderPlaced: message }, ...BOUND, ...channel } });
    return report({ ...records, [FILE]: before }, { ...records, [FILE]: v3(REFUNDS) });
  };
  const marked = (date) => ({ deprecated: true, 'x-sunset': date });

  test('on a message lets it go with its channel', async () => {
    const record = `{ eventType: OrderPlaced, ${RETIREMENT} }`;
    assert.equal((await removal(placed(marked('2027-01-01')), {}, record)).verdict, 'pass');
    assert.equal((await removal(placed(marked('2027-02-01')), {}, record)).verdict, 'blocked');
  });

  test('on a channel lets it go with its messages', async () => {
    const record = `topic: { name: orders, ${RETIREMENT} }`;
    assert.equal((await removal(placed(), { 'x-sunset': '2027-01-01' }, record)).verdict, 'pass');
    assert.equal((await removal(placed(), { 'x-sunset': '2027-02-01' }, record)).verdict, 'blocked');
  });

  test('on a channel does not strand a consumer of its events', async () => {
    const reader = 'consumer: { name: crm, reads: [{ eventType: OrderPlaced }] }';
    const record = `topic: { name: orders, ${RETIREMENT} }\n---\n${reader}`;
    assert.equal((await removal(placed(), { 'x-sunset': '2027-01-01' }, record)).verdict, 'blocked');
  });

  test('with too little notice is one break, also beside a $ref', async () => {
    const side = (more) =>
      orders({ ...ref('#/components/messages/OrderPlaced'), ...more }, BOUND, { components: { messages: BOTH } });
    const classes = async (after) => counted(await report(side(), after)).map((finding) => finding.class);
    assert.deepEqual(await classes(side(marked('2027-01-20'))), ['breaking']);
    assert.deepEqual(await classes(side(marked('2027-09-01'))), ['safe']);
    assert.deepEqual(await classes(orders(placed(), { ...BOUND, 'x-sunset': '2027-01-20' })), ['breaking']);
  });
});

test('an event may leave a channel at the end of a dual publish', async () => {
  const side = (messages) => v3({ orders: { messages }, payments: { messages: { OrderPaid: paid() } } });
  const verdictWith = async (end) => {
    const ends = 'oldEvent: OrderPaid, newEvent: OrderPaid, oldTopic: orders, newTopic: payments';
    const record = { 'move.contract.yaml': `dualPublish: { ${ends}, startDate: 2026-09-01, targetEndDate: ${end} }` };
    return (await report({ ...record, [FILE]: side(BOTH) }, side({ OrderPlaced: placed() }))).verdict;
  };
  assert.deepEqual([await verdictWith('2027-01-01'), await verdictWith('2027-03-01')], ['pass', 'blocked']);
});

test('a sent channel that becomes two is followed to the one that is sent', async () => {
  const messages = { OrderPlaced: placed() };
  const after = v3({ control: { action: 'receive', messages }, notices: { messages } });
  const [finding] = counted(await report(v3({ orders: { messages } }), after));
  assert.match(finding.message, /`orders` changed to `notices`/);
});
