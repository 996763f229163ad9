import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { avro, field, ORDER, optional, order, proto } from '../support/schemas.js';
import { about, blocks, CONFIRMED, consumer, PAST, passes, policy, RECORD, RETIRING, records } from './support.js';

const BOTH = { ...order(), ...CONFIRMED };
const dual = (dates, ends = 'oldEvent: OrderPlaced, newEvent: OrderConfirmed') =>
  records(`dualPublish: { ${ends}, ${dates} }`);
const until = (day) => dual(`startDate: 2026-12-01, targetEndDate: ${day}`);
const TOPICS = { 'topics.contract.yaml': 'topic: { name: orders }\n---\ntopic: { name: orders-v2 }\n' };

describe('a dual publish', () => {
  test('needs an end within the maximum', async () => {
    await passes(BOTH, until('2027-12-02'));
    assert.match((await blocks(BOTH, until('2027-12-03'), 'dual-publish-too-long')).fix, /2027-12-02/);
    await blocks(
      { ...BOTH, ...policy('dualPublish: { maximumDays: 30 }') },
      until('2027-02-01'),
      'dual-publish-too-long',
    );
    await blocks(BOTH, dual('startDate: 2031-01-01, targetEndDate: 2031-02-01'), 'dual-publish-too-long');
    await blocks(BOTH, until(PAST), 'dual-publish-overdue');
    assert.match((await blocks(BOTH, dual('startDate: 2027-02-01'), 'file-invalid')).message, /targetEndDate/);
    assert.match((await blocks(BOTH, until('2026-11-01'), 'file-invalid')).message, /before the `startDate`/);
  });

  test('needs two ends that exist', async () => {
    const ends = (text) => dual('targetEndDate: 2027-06-01', text);
    const unknown = await blocks(
      BOTH,
      ends('oldEvent: OrderPlaced, newEvent: OrderConfirmd'),
      'record-reference-unknown',
    );
    assert.match(unknown.message, /Did you mean `OrderConfirmed`/);
    await blocks(BOTH, ends('oldEvent: OrderPlaced'), 'file-invalid');
    await blocks(BOTH, ends('oldEvent: OrderPlaced, newEvent: OrderPlaced'), 'file-invalid');
    const byTopic = ends('oldEvent: OrderPlaced, newEvent: OrderPlaced, oldTopic: orders, newTopic: orders-v2');
    await passes({ ...BOTH, ...TOPICS }, byTopic);
    await blocks(BOTH, byTopic, 'record-reference-unknown', 'record-reference-unknown');
  });

  test('once overdue, blocks changes to both of its events and nothing else', async () => {
    const other = (...fields) => ({ 'events/refund.avsc': avro('Refunded', fields) });
    const before = { ...BOTH, ...other(), ...until('2027-01-14') };
    await blocks(before, order(optional('note')), 'dual-publish-overdue');
    await blocks(
      before,
      { 'events/order-confirmed.avsc': avro('OrderConfirmed', [field('orderId'), optional('note')]) },
      'dual-publish-overdue',
    );
    await passes(before, other(optional('note')));
    await passes(before, { 'events/placed.contract.yaml': 'eventType: OrderPlaced\nknownConsumers: []\n' });
    await passes({ ...BOTH, ...until('2027-01-15') }, order(optional('note')));
  });

  test('is extended by at most the maximum from today, with review under every policy', async () => {
    const before = { ...BOTH, ...until(PAST), ...policy('extends: experimental') };
    const finding = await blocks(
      before,
      { ...until('2028-01-16'), ...order(optional('note')) },
      'dual-publish-extended',
    );
    assert.equal(finding.needs, 'review');
    await blocks(before, until('2028-01-17'), 'dual-publish-too-long');
  });

  test('does not start afresh under another spelling or in another file', async () => {
    const text = dual('targetEndDate: 2027-12-01', 'oldEvent: shop.OrderPlaced, newEvent: shop.OrderConfirmed')[RECORD];
    await blocks({ ...BOTH, ...until(PAST) }, { [RECORD]: null, 'new.contract.yaml': text }, 'dual-publish-extended');
  });

  test('is not ended by deleting or shortening its record', async () => {
    await blocks({ ...BOTH, ...until(PAST) }, { [RECORD]: null }, 'dual-publish-extended');
    await blocks({ ...BOTH, ...until('2027-06-01') }, until('2027-01-15'), 'dual-publish-cut-short');
  });
});

describe('a new major version', () => {
  const [V1, V2] = [{ 'events/1.0.0.avsc': order()[ORDER] }, { 'events/2.0.0.avsc': order(field('total'))[ORDER] }];
  const ends = (old, next) =>
    `oldEvent: OrderPlaced, newEvent: OrderPlaced, oldSchema: ${old}.avsc, newSchema: ${next}.avsc`;

  test('is covered by a dual publish of the two versions', async () => {
    await blocks(V1, V2, 'major-version-added');
    const finding = await passes(V1, { ...V2, ...dual('targetEndDate: 2027-06-01', ends('1.0.0', '2.0.0')) });
    assert.deepEqual([finding.class, finding.sanction.by], ['dangerous', 'migration']);
    await blocks({ ...V1, ...CONFIRMED }, { ...V2, ...dual('targetEndDate: 2027-06-01') }, 'major-version-added');
  });

  test('in a new Protobuf package is named in full', async () => {
    const version = (number, type) => ({
      [`shop/v${number}/order.proto`]: proto(`message Order { ${type} id = 1; }`, `shop.v${number}`),
    });
    const before = {
      ...version(1, 'string'),
      'order.contract.yaml': 'eventType: Order\nsemantics: { timing: after-commit }\n',
    };
    await passes(before, {
      ...version(2, 'int64'),
      ...dual('targetEndDate: 2027-06-01', 'oldEvent: shop.v1.Order, newEvent: shop.v2.Order'),
    });
  });

  test('is covered by a translation between its topics, and by no other', async () => {
    const placed = [
      'eventType: OrderPlaced\nschema: 1.0.0.avsc\npublishedTo: [orders]',
      'eventType: OrderPlaced\nschema: 2.0.0.avsc\npublishedTo: [orders-v2]',
    ];
    const before = { ...V1, ...TOPICS, ...records(placed[0]), 'other.contract.yaml': 'topic: { name: refunds }\n' };
    const translated = (source) =>
      records(...placed, `translation: { sourceTopic: ${source}, targetTopic: orders-v2 }`);
    await passes(before, { ...V2, ...translated('orders') });
    await blocks(before, { ...V2, ...translated('refunds') }, 'major-version-added');
  });

  test('lets the old one retire', async () => {
    const retiring = { 'events/old.contract.yaml': `eventType: OrderPlaced\nschema: 1.0.0.avsc\n${RETIRING}\n` };
    const before = { ...V1, ...V2, ...retiring, ...dual(`targetEndDate: ${PAST}`, ends('1.0.0', '2.0.0')) };
    await passes(before, { 'events/1.0.0.avsc': null, [RECORD]: null });
    await passes(
      { ...before, ...consumer('billing', ', schema: ../events/2.0.0.avsc') },
      { 'events/1.0.0.avsc': null, [RECORD]: null },
    );
  });
});

describe('a translation', () => {
  const translation = (more, target = 'orders-v2') =>
    records(`translation: { sourceTopic: orders, targetTopic: ${target}, ${more} }`);

  test('that keeps order, within a scope or wholly, and loses nothing is safe', async () => {
    await passes(
      TOPICS,
      translation('orderingPreserved: per-customer, semanticLoss: none, keyMapping: a to b, ownerTeam: platform'),
    );
    await passes(TOPICS, translation('orderingPreserved: true, backfillSupported: false'));
  });

  test('that loses order or meaning is dangerous', async () => {
    for (const more of [
      'orderingPreserved: false',
      'orderingPreserved: none',
      'semanticLoss: The reason is dropped.',
    ]) {
      assert.equal((await blocks(TOPICS, translation(more), 'translation-lossy')).class, 'dangerous');
    }
    await blocks(
      { ...TOPICS, ...translation('orderingPreserved: true') },
      translation('orderingPreserved: per-customer'),
      'translation-lossy',
    );
    await passes(
      { ...TOPICS, ...translation('orderingPreserved: false') },
      translation('orderingPreserved: false, ownerTeam: platform'),
    );
  });

  test('needs both topics, and stays while they do', async () => {
    assert.match(
      (await blocks(TOPICS, translation('ownerTeam: a', 'orders-v3'), 'record-reference-unknown')).message,
      /`orders-v2`/,
    );
    await blocks({ ...TOPICS, ...translation('ownerTeam: a') }, { [RECORD]: null }, 'translation-removed');
  });
});

describe("an event's topics", () => {
  const on = (topics, ...others) => about(`publishedTo: [${topics}]`, ...others);
  const before = { ...order(), ...TOPICS };
  const moving = (end) => `dualPublish: { oldTopic: orders, newTopic: orders-v2, targetEndDate: ${end} }`;

  test('cannot be left unannounced, nor by deleting the record', async () => {
    assert.equal((await blocks({ ...before, ...on('orders') }, on('orders-v2'), 'event-left-topic')).class, 'breaking');
    await blocks({ ...before, ...on('orders') }, { [RECORD]: null }, 'event-left-topic');
    await blocks({ ...before, ...on('orders') }, on('orders-v2', moving('2027-01-15')), 'event-left-topic');
  });

  test('can be left when the dual publish ends', async () => {
    await passes({ ...before, ...on('orders, orders-v2', moving(PAST)) }, on('orders-v2', moving(PAST)));
    await blocks(
      { ...before, ...on('orders, orders-v2', moving('2027-06-01')) },
      on('orders-v2', moving('2027-06-01')),
      'event-left-topic',
    );
  });

  test('can be left when a translation keeps the old topic filled', async () => {
    await passes(
      { ...before, ...on('orders') },
      on('orders-v2', 'translation: { sourceTopic: orders-v2, targetTopic: orders }'),
    );
  });

  test('surprise those who already read one', async () => {
    const joining = {
      ...CONFIRMED,
      'events/confirmed.contract.yaml': 'eventType: OrderConfirmed\npublishedTo: orders\n',
    };
    const read = { ...before, ...on('orders'), ...consumer('billing') };
    const finding = await blocks(read, joining, 'event-joined-topic');
    assert.deepEqual([finding.class, finding.consumers], ['dangerous', ['billing']]);
    await passes({ ...read, ...policy('compatibility: { kafkaContractReviewRequired: false }') }, joining);
    await passes({ ...before, ...on('orders') }, joining);
    await passes({ ...read, ...CONFIRMED }, joining);
  });
});

test('a relaxed policy lets a dual publish end sooner, but not lose its end', async () => {
  const until = (end) =>
    records(`dualPublish: { oldEvent: OrderPlaced, newEvent: OrderConfirmed, targetEndDate: ${end} }`);
  const before = { ...order(), ...CONFIRMED, ...policy('extends: relaxed'), ...until('2027-06-01') };
  assert.equal((await passes(before, until('2027-05-01'))).rule, 'dual-publish-cut-short');
  await blocks(before, { [RECORD]: null }, 'dual-publish-extended');
});

test('topics that are managed elsewhere need no definition, unless the other end has one', async () => {
  const translation = records('translation: { sourceTopic: orders, targetTopic: orders-v2 }');
  await passes(order(), translation);
  await blocks({ ...order(), ...translation }, { [RECORD]: null }, 'translation-removed');
  const known = { ...order(), 'topics.contract.yaml': 'topic: { name: orders }\n' };
  assert.match((await blocks(known, translation, 'record-reference-unknown')).fix, /topic: \{ name: orders-v2 \}/);
});
