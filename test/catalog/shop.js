// A small shop with some history, and a way to make its catalog.
import fs from 'node:fs';
import path from 'node:path';
import { evolvent, TODAY } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { avro, field, jsonSchema, optional, proto } from '../support/schemas.js';

/** Runs `catalog`, into a new folder unless told otherwise. */
export function catalogOf(repository, { out = scratchFolder(), format = 'site', args = [] } = {}) {
  const run = evolvent(repository.dir, ['catalog', '--out', out, '--format', format, '--today', TODAY, ...args]);
  const dir = path.resolve(repository.dir, out);
  const read = (file) => fs.readFileSync(path.join(dir, file), 'utf8');
  const pages = () => fs.readdirSync(path.join(dir, 'events')).sort();
  return { ...run, dir, read, pages, text: (file) => textOf(read(file)) };
}

/** What a reader sees of a page, on one line. */
function textOf(html) {
  return html
    .replace(/<\/?(code|a|time)\b[^>]*>/g, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/&[#\w]+;/g, unescaped);
}

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&#x27;': "'", '&#x60;': '`', '&#x3D;': '=' };
const unescaped = (entity) => ENTITIES[entity] ?? entity;

/** The first example on a page. */
export const exampleIn = (html) =>
  JSON.parse(/<pre tabindex="0">([^<]*)/.exec(html)[1].replace(/&[#\w]+;/g, unescaped));

export function repositoryWith(...patches) {
  const repository = new Repository();
  for (const [index, patch] of patches.entries()) {
    repository.date = `2026-0${index + 1}-10T12:00:00Z`;
    repository.commit(patch);
  }
  return repository;
}

/** An AsyncAPI document, whose message can have any name at all. */
export function asyncApi(name, properties = {}) {
  const message = { name, payload: { type: 'object', properties } };
  return JSON.stringify({ asyncapi: '2.6.0', info: { title: 'Api' }, channels: { all: { subscribe: { message } } } });
}

const money = (...more) => ({
  'events/money.avsc': avro('Money', [
    field('cents', 'long', { doc: 'In the smallest unit of the currency.' }),
    field('currency', 'string', { doc: 'An ISO 4217 code.' }),
    ...more,
  ]),
});

const placed = (...more) => ({
  'events/order-placed.avsc': avro('OrderPlaced', [
    field('orderId', 'string', { doc: 'Also the key of the message.' }),
    field('placedAt', { type: 'long', logicalType: 'timestamp-millis' }),
    field('total', 'shop.Money'),
    ...more,
  ]),
});

const channel = (...symbols) => field('channel', { type: 'enum', name: 'Channel', symbols, default: 'WEB' });

const RECORDS = `eventType: OrderPlaced
owner: "@acme/orders"
producer: checkout
publishedTo: [orders]
semantics: { meaning: A customer committed to buy the contents of a basket., timing: after-commit, authority: checkout }
knownConsumers: [warehouse]
examples: [examples/placed-*.json]
fields:
  coupon: { lifecycle: deprecated, deprecatedSince: 2026-10-01, sunsetTarget: 2027-02-01, replacement: [discount], reason: An order can have several. }
  discount: { lifecycle: experimental, consumerGuidance: Not for invoices yet. }
---
eventType: OrderCreated
owner: "@acme/orders"
producer: checkout
publishedTo: [orders, orders-legacy]
semantics: { meaning: A basket became an order. }
knownConsumers: [crm-sync]
deprecatedSince: 2026-06-29
sunsetTarget: 2027-03-31
replacement: [OrderPlaced]
reason: It fired before payment.
---
eventType: ParcelShipped
owner: "@acme/logistics"
producer: warehouse
publishedTo: [parcels]
knownConsumers: []
---
consumer:
  name: billing
  owner: "@acme/finance"
  reads: [{ eventType: OrderPlaced, fields: [total.cents] }]
---
dualPublish: { oldEvent: OrderCreated, newEvent: OrderPlaced, startDate: 2026-07-01, targetEndDate: 2026-12-31 }
---
topic: { name: orders, key: orderId, partitions: 12, retention: 90d }
`;

export function shop() {
  const example = {
    orderId: 'A-1042',
    placedAt: 1790000000000,
    total: { cents: 2599, currency: 'EUR' },
    channel: 'WEB',
  };
  return repositoryWith(
    {
      ...money(),
      ...placed(channel('WEB'), field('till', 'int')),
      'events/order-created.avsc': avro('OrderCreated', [field('orderId')]),
      'parcels/parcel.proto': proto(
        '// A parcel left the warehouse.\nmessage ParcelShipped { string tracking_code = 1; }',
      ),
      'customers/registered.json': jsonSchema(
        'CustomerRegistered',
        { email: { type: 'string', format: 'email' } },
        { description: 'Someone opened an account.' },
      ),
    },
    placed(channel('WEB'), field('till', 'int'), optional('coupon')),
    placed(channel('WEB', 'APP'), optional('coupon'), optional('discount', 'long')),
    { 'events/shop.contract.yaml': RECORDS, 'events/examples/placed-web.json': JSON.stringify(example) },
  );
}
