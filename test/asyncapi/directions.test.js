import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { POLICY } from '../support/product.js';
import { avro, field } from '../support/schemas.js';
import {
  AVRO,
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

const status = (...values) => object({ status: { type: 'string', enum: values } });
const ID = object({ id: text }, ['id']);

/** The edit, and its class for a sender, for a receiver, and where no operation says. */
const TABLE = [
  ['an optional field', ID, object({ id: text, note: text }, ['id']), 'safe', 'safe', 'safe'],
  ['a required field', ID, object({ id: text, note: text }, ['id', 'note']), 'breaking', 'breaking', 'breaking'],
  ['a removed field', object({ id: text, note: text }, ['id']), ID, 'breaking', 'safe', 'breaking'],
  ['a field made optional', ID, object({ id: text }), 'breaking', 'safe', 'dangerous'],
  ['a wider type', object({ n: integer }), object({ n: { type: 'number' } }), 'breaking', 'safe', 'dangerous'],
  ['a narrower type', object({ n: { type: 'number' } }), object({ n: integer }), 'breaking', 'breaking', 'breaking'],
  ['a new enum value', status('OPEN', 'DONE'), status('OPEN', 'DONE', 'HELD'), 'dangerous', 'safe', 'dangerous'],
  ['a lost enum value', status('OPEN', 'DONE', 'HELD'), status('OPEN', 'DONE'), 'breaking', 'breaking', 'breaking'],
];

const classesOf = async (before, after) => counted(await report(before, after)).map((finding) => finding.class);

describe('who sends decides which direction hurts', () => {
  for (const [edit, before, after, sender, receiver, unsaid] of TABLE) {
    test(edit, async () => {
      for (const [action, expected] of [
        ['send', sender],
        ['receive', receiver],
        [null, unsaid],
      ]) {
        const side = (payload) => orders({ payload }, { action });
        assert.deepEqual(await classesOf(side(before), side(after)), [expected], `3.0, ${action}`);
      }
      for (const [verb, expected] of [
        ['subscribe', sender],
        ['publish', receiver],
      ]) {
        const side = (payload) => v2({ orders: { [verb]: { message: { payload } } } });
        assert.deepEqual(await classesOf(side(before), side(after)), [expected], `2.6, ${verb}`);
      }
    });
  }
});

test('a rename with an alias stays dangerous for a sent event', async () => {
  const side = (each) => orders({ payload: { schemaFormat: AVRO, schema: JSON.parse(avro('OrderPlaced', [each])) } });
  const renamed = side(field('state', 'string', { aliases: ['status'] }));
  assert.deepEqual(await outcome(side(field('status')), renamed), ['dangerous field-renamed state']);
});

test('a component that is both sent and received is judged as sent, once', async () => {
  const payload = ref('#/components/schemas/Order');
  const side = (Order) =>
    v3(
      { in: { action: 'receive', messages: { Place: { payload } } }, out: { messages: { Placed: { payload } } } },
      { components: { schemas: { Order } } },
    );
  assert.deepEqual(await outcome(side(object({ id: text, note: text })), side(object({ id: text }))), [
    'breaking field-removed note',
  ]);
});

test('a full mode holds a receiver to both directions', async () => {
  const side = (payload) => ({
    [POLICY]: 'compatibility: { schema: full }',
    [FILE]: orders({ payload }, { action: 'receive' }),
  });
  assert.deepEqual(await classesOf(side(ID), side(object({ id: text }))), ['breaking']);
});

test('an application may stop receiving a message, a channel or everything', async () => {
  const receiving = (messages, more) => ({ action: 'receive', messages, ...more });
  const kafka = { bindings: { kafka: { partitions: 3 } } };
  const before = v3({
    orders: receiving({ Placed: placed(), Paid: paid() }),
    refunds: receiving({ Refund: { payload: text } }, kafka),
  });
  const fewer = v3({ orders: receiving({ Placed: placed() }) });
  assert.deepEqual(await outcome(before, fewer), ['safe receiving-stopped', 'safe receiving-stopped']);
  assert.equal((await report(before, {})).verdict, 'pass');
  assert.deepEqual(await outcome(before, { ...before, operations: {} }), []);
});

test('an event that is no longer sent is removed, though its message stays', async () => {
  for (const action of ['receive', null]) {
    assert.deepEqual(await outcome(orders(placed()), orders(placed(), { action })), ['breaking event-removed']);
  }
});

describe('replies', () => {
  const responder = (payload, location = '$message.header#/replyTo') =>
    v3(
      { requests: { messages: { Ask: placed() } }, answers: { address: null, messages: { Answer: { payload } } } },
      {
        operations: {
          ask: {
            action: 'receive',
            channel: ref('#/channels/requests'),
            reply: { channel: ref('#/channels/answers'), address: { location } },
          },
        },
      },
    );

  test('go the other way', async () => {
    assert.deepEqual(await outcome(responder(ID), responder(object({ id: text }))), [
      'breaking field-made-optional id',
    ]);
  });

  test('keep their address', async () => {
    assert.deepEqual(await outcome(responder(ID), responder(ID, '$message.header#/to')), [
      'breaking reply-address-changed',
    ]);
  });
});

describe('receivers count as consumers', () => {
  const receiver = (title, message) => ({
    [`${title}/asyncapi.yaml`]: v2({ orders: { publish: { message } } }, { info: { title, version: '1' } }),
  });
  const others = {
    ...receiver('billing', { payload: object({ id: text, note: text }) }),
    ...receiver('audit', { name: 'OrderPlaced', payload: object({ id: text }) }),
    ...receiver('refunds', { name: 'OrderPaid', ...paid() }),
  };
  const shop = (payload, channel) => ({ ...others, [FILE]: orders({ payload }, channel) });
  const BOTH = object({ id: text, note: text });

  test('of the fields that they declare', async () => {
    const [finding] = counted(await report(shop(BOTH), shop(object({ id: text }))));
    assert.deepEqual([finding.rule, finding.consumers], ['field-removed', ['billing']]);
  });

  test('of the address', async () => {
    const [finding] = counted(await report(shop(BOTH), shop(BOTH, { address: 'shop.orders' })));
    assert.deepEqual([finding.rule, finding.consumers], ['channel-address-changed', ['audit', 'billing', 'refunds']]);
  });
});
