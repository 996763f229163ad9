import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { pullRequest } from '../support/repository.js';
import { avro, field } from '../support/schemas.js';
import {
  AVRO,
  FILE,
  filesOf,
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

const silent = async (before, after) => assert.deepEqual(await outcome(before, after), []);
const component = (key, message = placed()) =>
  v3(
    { orders: { messages: { [key]: ref(`#/components/messages/${key}`) } } },
    { components: { messages: { [key]: message } } },
  );

describe('what is not on the wire gives no finding', () => {
  const bound = orders(placed(), { bindings: { kafka: { partitions: 3 } } });
  const retitled = { ...bound, info: { title: 'Store', version: '2.0.0' } };

  test('a new title and version', () => silent(bound, retitled));
  test('a moved file, in another syntax and with another title', () =>
    silent({ 'test/asyncapi.yaml': bound }, { 'docs/store.json': retitled }));
  test("a channel's key", () =>
    silent(orders(placed()), v3({ sales: { address: 'orders', messages: { OrderPlaced: placed() } } })));
  test('a renamed component', () => silent(component('OrderPlaced'), component('placedOrder')));
  test('a renamed component with no fields', () =>
    silent(component('Ping', { payload: text }), component('Beat', { payload: text })));
  test('a component that nothing uses', () =>
    silent({ ...orders(placed()), components: { messages: { Old: paid() } } }, orders(placed())));

  test('a renamed schema', () => {
    const side = (key) =>
      orders(
        { payload: ref(`#/components/schemas/${key}`) },
        {},
        { components: { schemas: { [key]: placed().payload } } },
      );
    return silent(side('Order'), side('PlacedOrder'));
  });

  test('a message that moves to files of its own', () =>
    silent(orders(placed()), {
      [FILE]: orders(ref('./parts/order%20placed.yaml')),
      'parts/order placed.yaml': { payload: ref('../parts/schemas.yaml#/order') },
      'parts/schemas.yaml': { order: placed().payload },
    }));

  test('a document that is split in two', () => {
    const [first, second] = [
      { orders: { messages: { OrderPlaced: placed() } } },
      { payments: { messages: { OrderPaid: paid() } } },
    ];
    return silent(v3({ ...first, ...second }), {
      [FILE]: v3(first),
      'payments.yaml': v3(second, { info: { title: 'Pay' } }),
    });
  });

  test('the order of a oneOf', () => {
    const side = (...oneOf) => v2({ orders: { subscribe: { message: { oneOf } } } });
    return silent(side(placed(), paid()), side(paid(), placed()));
  });

  test('copies of a message that become one component, and back', async () => {
    const copies = v2({ eu: { subscribe: { message: placed() } }, us: { subscribe: { message: placed() } } });
    const channel = { messages: { OrderPlaced: ref('#/components/messages/OrderPlaced') } };
    const shared = v3({ eu: channel, us: channel }, { components: { messages: { OrderPlaced: placed() } } });
    await silent(copies, shared);
    assert.equal((await report(shared, copies)).verdict, 'pass');
  });
});

describe('from version 2 to 3', () => {
  const region = { enum: ['eu', 'us'] };
  const before = v2({
    'orders/{region}': {
      parameters: { region: { schema: { ...text, ...region } } },
      subscribe: { message: { oneOf: [placed(), paid()] } },
      publish: { message: { payload: text } },
    },
  });
  const after = (second, action = 'send') => {
    const messages = { 'out.message.0': placed(), Paid: second, 'in.message': { payload: text } };
    const operation = (does, ...keys) => ({
      action: does,
      channel: ref('#/channels/orders'),
      messages: keys.map((key) => ref(`#/channels/orders/messages/${key}`)),
    });
    const operations = { out: operation(action, 'out.message.0', 'Paid'), in: operation('receive', 'in.message') };
    return v3({ orders: { address: 'orders/{region}', parameters: { region }, messages } }, { operations });
  };

  test('a migration that keeps the contract', () => silent(before, after(paid())));

  test('one that hides a break', async () => {
    assert.deepEqual(await outcome(before, after({ payload: object({ cents: text }) })), [
      'breaking type-changed cents',
    ]);
  });

  test('one that takes `subscribe` for receiving', async () => {
    assert.deepEqual(await outcome(before, after(paid(), 'receive')), [
      'breaking event-removed',
      'breaking event-removed',
    ]);
  });
});

test('a renamed component is still compared', async () => {
  const after = component('placedOrder', { payload: object({ orderId: integer }) });
  assert.deepEqual(await outcome(component('OrderPlaced'), after), ['breaking type-changed orderId']);
});

test('another event in the place of one is a removal', async () => {
  assert.deepEqual(await outcome(component('OrderPlaced'), component('OrderPaid', paid())), [
    'breaking event-removed',
    'dangerous event-added-to-channel',
  ]);
});

test('another `name` is dangerous', async () => {
  const side = (name) => orders(placed({ name }));
  assert.deepEqual(await outcome(side('OrderPlaced'), side('OrderCancelled')), ['dangerous message-renamed']);
});

test('a library of messages is guarded, and a break in it is told once', async () => {
  const library = (payload) => ({
    'common/asyncapi.yaml': v3({}, { components: { messages: { OrderPlaced: { payload } } } }),
  });
  const user = { [FILE]: orders(ref('common/asyncapi.yaml#/components/messages/OrderPlaced')) };
  const [before, after] = [library(object({ id: text })), library(object({ id: integer }))];
  assert.deepEqual(await outcome(before, after), ['breaking type-changed id']);
  assert.deepEqual(await outcome({ ...before, ...user }, { ...after, ...user }), ['breaking type-changed id']);
});

test('an incompatible second version of an event needs a way across', async () => {
  const second = { payload: object({ orderId: integer }) };
  const after = v3({ orders: { messages: { OrderPlaced: placed() } }, next: { messages: { OrderPlacedV2: second } } });
  assert.deepEqual(await outcome(orders(placed()), after), ['dangerous major-version-added', 'safe definition-added']);
});

test('a nameless message is followed by its fields when another joins it', async () => {
  const side = (message) => v2({ orders: { subscribe: { message } } });
  const grown = { payload: object({ orderId: text, shop: text, note: text }) };
  assert.deepEqual(await outcome(side(placed()), side({ oneOf: [paid(), grown] })), [
    'dangerous event-added-to-channel',
    'safe field-added note',
    'safe field-added shop',
  ]);
});

test('a record can name an event whose name stands only in a fragment', async () => {
  const files = {
    [FILE]: v3({ orders: { messages: { m: ref('m.yaml') } } }),
    'm.yaml': placed({ name: 'OrderPlaced' }),
  };
  const verdictFor = async (name) =>
    (await report(files, { ...files, 'a.contract.yaml': `eventType: ${name}` })).verdict;
  assert.deepEqual([await verdictFor('OrderPlaced'), await verdictFor('OrderLost')], ['pass', 'blocked']);
});

test('earlier versions are found under the names that they had', () => {
  const payload = (...fields) => ({ schemaFormat: AVRO, schema: JSON.parse(avro('Order', [field('id'), ...fields])) });
  const version = (key, ...fields) => filesOf(component(key, { payload: payload(...fields) }));
  const { report } = pullRequest(
    version('placed'),
    version('OrderPlaced', field('n', 'int', { default: 0 })),
    version('OrderPlaced', field('n', 'int')),
  );
  assert.equal(report.classification, 'breaking');
});

test('a plain Kafka key that is said to be another thing needs review', async () => {
  const keyed = (description) => orders(placed({ bindings: { kafka: { key: { ...text, description } } } }));
  assert.deepEqual(await outcome(keyed('The order id'), keyed('The customer id')), ['dangerous change-undecided']);
  await silent(keyed('The order id'), keyed('Unique identifier of the order, from checkout.'));
  const named = (key) =>
    orders(
      placed({ bindings: { kafka: { key: ref(`#/components/schemas/${key}`) } } }),
      {},
      { components: { schemas: { [key]: text } } },
    );
  assert.deepEqual(await outcome(named('OrderId'), named('CustomerId')), ['dangerous change-undecided']);
  await silent(named('OrderId'), named('orderKey'));
});

test('putting a mistyped reference right changes no message, and a remote one stays unknown', async () => {
  const side = (to) => ({ [FILE]: orders({ payload: ref(to) }), 'schemas.yaml': { order: placed().payload } });
  assert.equal((await report(side('schemas.yaml#/odrer'), side('schemas.yaml#/order'))).verdict, 'pass');
  assert.deepEqual(await outcome(side('https://example.com/order.json'), side('schemas.yaml#/order')), [
    'dangerous reference-unresolved',
  ]);
});
