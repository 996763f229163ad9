import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Repository } from '../support/repository.js';
import { avro, field, order, proto } from '../support/schemas.js';
import { asyncApi, catalogOf, repositoryWith, shop } from './shop.js';

const site = catalogOf(shop());
const PLACED = 'events/shop-order-placed.html';

test('every event has a page, and a shared type has none', () => {
  assert.equal(site.status, 0);
  assert.equal(site.stderr, '');
  assert.match(site.stdout, /4 events and 3 topics/);
  assert.deepEqual(site.pages(), [
    'customer-registered.html',
    'shop-order-created.html',
    'shop-order-placed.html',
    'shop-v1-parcel-shipped.html',
  ]);
});

test('a page gives meaning, owner, and who writes and reads the event', () => {
  const text = site.text(PLACED);
  assert.match(text, /A customer committed to buy .* Owner @acme\/orders Timing after-commit Authority checkout/);
  assert.match(text, /Producers checkout Topics orders Consumers billing @acme\/finance Reads total.cents warehouse/);
});

test('fields come with those inside them, and with their lifecycle', () => {
  const text = site.text(PLACED);
  assert.match(text, /total Money required 2 fields in total cents long required In the smallest unit/);
  assert.match(text, /coupon deprecated .* sunset on 2027-02-01. An order can have several. Use discount instead/);
  assert.match(text, /discount experimental .* Not for invoices yet/);
});

test('golden messages are the examples, and a made-up one says that it is', () => {
  assert.match(site.read(PLACED), /placed-web.json.*<pre[^>]*>\{\n {2}&quot;orderId&quot;: &quot;A-1042&quot;/);
  assert.doesNotMatch(site.text(PLACED), /Made from the schema/);
  assert.match(site.text('events/customer-registered.html'), /Made from the schema.*email/);
});

test('no inventory is not the same as no consumers', () => {
  assert.match(site.text('events/customer-registered.html'), /consumers unknown/);
  assert.match(site.text('events/shop-v1-parcel-shipped.html'), /No consumers/);
  assert.match(
    site.text('topics.html'),
    /orders 2 events Read by billing, crm-sync, warehouse .* parcels 1 event No consumers/,
  );
});

test('the timeline puts today among the sunsets, and links to their events', () => {
  assert.match(
    site.text('sunsets.html'),
    /December 2026 .* overdue by 15 days .* As of 2027-01-15 February 2027 shop.OrderPlaced.coupon .* in 17 days .* March 2027 .* Yet to move crm-sync/,
  );
  assert.match(site.read('sunsets.html'), /href="events\/shop-order-placed.html#field-coupon"/);
  assert.match(site.read('events/shop-order-created.html'), /Use <a href="shop-order-placed.html">OrderPlaced/);
});

test('a broken schema, record or example is listed, and the rest is written', () => {
  const result = catalogOf(
    repositoryWith({
      ...order(),
      'broken.avsc': '{"type": "record",',
      'typo.contract.yaml': 'eventType: OrderPlaced\nownr: me\n',
      'order.contract.yaml': 'eventType: OrderPlaced\nexamples: [sample.json]\n',
      'sample.json': '{"orderId": ',
    }),
  );
  assert.equal(result.status, 0);
  assert.deepEqual(result.pages(), ['shop-order-placed.html']);
  assert.match(result.text('index.html'), /3 problems/);
  for (const path of ['broken.avsc', 'typo.contract.yaml', 'sample.json']) {
    assert.ok(result.stderr.includes(`warning: ${path}`));
    assert.ok(result.text('problems.html').includes(path));
  }
});

test('a repository with no commits and no events still gets a site', () => {
  const result = catalogOf(new Repository());
  assert.equal(result.status, 0);
  assert.match(result.text('index.html'), /No events were found/);
});

test('recursive types stop, and a tree that doubles at every level lists each type once', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `message L${n} { L${n + 1} a = 1; L${n + 1} b = 2; }`);
  const result = catalogOf(
    repositoryWith({
      'tree.proto': proto(`message Grown { L0 top = 1; string last = 2; }\n${levels.join('\n')}\nmessage L30 {}`),
      'node.avsc': avro('Node', [field('next', ['null', 'Node'])]),
    }),
  );
  assert.match(
    result.text('events/shop-node.html'),
    /next null \| Node required recursive Laid out like the message Examples/,
  );
  assert.match(
    result.text('events/shop-v1-grown.html'),
    /b L1 Laid out like top.a last string This event is too large/,
  );
});

test('names that clash, or that no disk would take, get safe and distinct files', () => {
  const names = [
    'orderPaid',
    'OrderPaid',
    'order.paid',
    '../../up',
    'CON',
    '注文',
    '支払',
    'x'.repeat(300),
    '__proto__',
  ];
  const files = names.map((name, index) => [`s${index}.json`, asyncApi(name, { constructor: { type: 'string' } })]);
  const result = catalogOf(repositoryWith(Object.fromEntries(files)));
  assert.equal(result.pages().length, names.length);
  for (const name of names) assert.ok(result.text('index.html').includes(name), name);
  for (const page of result.pages()) assert.match(page, /^(?!con\.)[a-z\d][a-z\d-]{0,62}\.html$/);
});

const application = (title, action) => `asyncapi: 3.0.0
info: { title: ${title}, version: 1.0.0 }
channels:
  orders:
    address: orders
    messages:
      OrderPlaced:
        payload: { schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: { $ref: events/order-placed.avsc } }
operations:
  it: { action: ${action}, channel: { $ref: '#/channels/orders' } }
`;

test("an AsyncAPI message, the schema that it wraps and a receiver's copy are one event", () => {
  const result = catalogOf(
    repositoryWith({
      ...order(),
      'checkout.yaml': application('Checkout', 'send'),
      'billing.yaml': application('Billing', 'receive'),
      'order.contract.yaml': 'eventType: OrderPlaced\nowner: orders\n',
    }),
  );
  assert.deepEqual(result.pages(), ['order-placed.html']);
  assert.match(
    result.text('events/order-placed.html'),
    /Owner orders .* Checkout Topics orders Consumers Billing .* orderId/,
  );
});

test('a document kept as JSON and as YAML gives one event, listed without its package', () => {
  const document = asyncApi('com.shop.Sold');
  const result = catalogOf(repositoryWith({ 'api.json': document, 'api.other.json': document, 'api.yaml': document }));
  assert.deepEqual(result.text('index.html').match(/ Sold \S+/g), [' Sold api.json', ' Sold api.other.json']);
});

test("a field shows its schema's own tags, and is called optional only by its author's choice", () => {
  const tagged = 'message Sent { string mail = 1 [(confluent.field_meta).tags = "PII"]; optional string note = 2; }';
  const page = catalogOf(repositoryWith({ 'sent.proto': proto(tagged) })).text('events/shop-v1-sent.html');
  assert.match(page, /mail string PII note string optional/);
});
