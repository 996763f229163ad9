// The official parser says what a document means. Its reading, written out with no traits, references or `oneOf`,
// must be the same contract to Evolvent, and the direction that it gives must be the one that hurts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Parser } from '@asyncapi/parser';
import { integer, object, outcome, paid, placed, ref, report, text, v2, v3 } from './documents.js';

const parser = new Parser();

const traited = {
  name: 'OrderPlaced',
  ...placed(),
  contentType: 'application/json',
  headers: object({ shop: text, attempt: text }, ['shop']),
  correlationId: ref('#/components/correlationIds/own'),
  traits: [ref('#/components/messageTraits/common'), { bindings: { kafka: { key: { format: 'uuid' } } } }],
};
const components = {
  correlationIds: { own: { location: '$message.header#/shop' } },
  schemas: { Trace: object({ id: text }) },
  messageTraits: {
    common: {
      contentType: 'application/xml',
      headers: object({ attempt: integer, trace: ref('#/components/schemas/Trace') }, ['attempt']),
      correlationId: { location: '$message.header#/trace' },
      bindings: { kafka: { key: text } },
    },
  },
  messages: { placed: traited, paid: paid({ name: 'OrderPaid' }), ping: { name: 'Ping', payload: text } },
};
const [PLACED, PAID, PING] = ['placed', 'paid', 'ping'].map((key) => ref(`#/components/messages/${key}`));
const on = (channel, ...keys) => ({
  channel: ref(`#/channels/${channel}`),
  ...(keys.length > 0 && { messages: keys.map((key) => ref(`#/channels/${channel}/messages/${key}`)) }),
});
const ALL = { orders: { address: 'shop/orders', messages: { a: PLACED, b: PAID } }, pings: { messages: { c: PING } } };

const DOCUMENTS = {
  'traits win in 2.x': v2({ orders: { subscribe: { message: PLACED } } }, { components }),
  'traits fill gaps in 3.x': v3({ orders: { messages: { a: PLACED } } }, { components }),
  'both verbs and a oneOf': v2(
    { orders: { publish: { message: { oneOf: [PLACED, PAID] } }, subscribe: { message: PING } } },
    { components, defaultContentType: 'text/plain' },
  ),
  'one message, both ways': v2(
    { a: { publish: { message: PAID } }, b: { subscribe: { message: PAID } } },
    { components },
  ),
  'a channel that is a component, in 2.x': v2(
    { 'shop/orders': ref('#/components/channels/orders') },
    { components: { ...components, channels: { orders: { subscribe: { message: PAID } } } } },
  ),
  'operations that pick messages': v3(ALL, {
    components,
    operations: {
      out: { action: 'send', ...on('orders', 'a') },
      in: { action: 'receive', ...on('orders', 'b') },
      ping: { action: 'send', ...on('pings') },
    },
  }),
  'a request and its reply': v3(ALL, {
    components,
    operations: { ask: { action: 'send', ...on('pings', 'c'), reply: on('orders', 'a', 'b') } },
  }),
  'an operation and a channel that are components': v3(
    {},
    {
      channels: { orders: ref('#/components/channels/orders') },
      operations: { in: ref('#/components/operations/in') },
      components: {
        ...components,
        channels: { orders: ALL.orders },
        operations: { in: { action: 'receive', ...on('orders') } },
      },
    },
  ),
};

const bare = (value) =>
  value && JSON.parse(JSON.stringify(value, (key, each) => (key.startsWith('x-parser') ? undefined : each)));

/** One row for each message of each operation and reply. The documents refer only to themselves, so nothing is fetched. */
async function meaningOf(source) {
  const { document, diagnostics } = await parser.parse(JSON.stringify(source));
  assert.ok(document, JSON.stringify(diagnostics));
  const rows = (channel, messages, sends) =>
    messages.all().map((message) => ({
      address: channel.address(),
      sends,
      message: {
        name: message.name(),
        contentType: message.contentType(),
        correlationId: message.correlationId() && { location: message.correlationId().location() },
        headers: bare(message.headers()?.json()),
        payload: bare(message.payload().json()),
        bindings: bare(message.json().bindings),
      },
    }));
  return document
    .operations()
    .all()
    .flatMap((operation) => {
      const reply = operation.reply();
      return [
        ...rows(operation.channels().all()[0], operation.messages(), operation.isSend()),
        ...(reply ? rows(reply.channel(), reply.messages(), !operation.isSend()) : []),
      ];
    });
}

const spelledOut = (rows) =>
  v3(
    Object.fromEntries(
      rows.map(({ address, sends, message }, index) => [
        `row${index}`,
        { address, action: sends ? 'send' : 'receive', messages: { [message.name]: message } },
      ]),
    ),
  );

for (const [name, document] of Object.entries(DOCUMENTS)) {
  test(name, async () => {
    const rows = await meaningOf(document);
    assert.ok(rows.length > 0);
    assert.deepEqual(await outcome(document, spelledOut(rows)), []);
    assert.deepEqual(await outcome(spelledOut(rows), document), []);
    for (const row of rows) {
      const { verdict } = await report(document, spelledOut(rows.filter((other) => other !== row)));
      assert.equal(verdict, row.sends ? 'blocked' : 'pass', `without ${row.message.name} on ${row.address}`);
    }
  });
}

test('the two ways of applying traits are told apart', async () => {
  assert.deepEqual(await outcome(DOCUMENTS['traits win in 2.x'], DOCUMENTS['traits fill gaps in 3.x']), [
    'breaking content-type-changed',
    'breaking correlation-id-changed',
    'breaking field-made-optional headers.attempt',
    'breaking field-made-required headers.shop',
    'breaking type-changed headers.attempt',
  ]);
});
