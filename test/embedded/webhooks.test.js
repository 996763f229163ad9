import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, evolvent, summary } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { breakAt, outcomeOf, outcomeOfEdit, reportOf } from './support.js';

const SHOP = `openapi: 3.1.0
info: { title: Shop, version: '1' }
paths:
  /orders:
    get:
      responses:
        '200':
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Page' }
webhooks:
  order.placed:
    post:
      operationId: orderPlaced
      parameters:
        - { in: header, name: X-Signature, required: true, schema: { type: string } }
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Order' }
      responses:
        '200':
          content:
            application/json:
              schema: { type: object, properties: { accepted: { type: boolean } } }
components:
  schemas:
    Page:
      properties:
        size: { type: number }
    Order:
      type: object
      required: [id, total]
      properties:
        id: { type: string, format: uuid }
        total: { type: integer }
`;
const shop = { 'openapi.yaml': SHOP };
const NOTE = ['        total:', '        note: { type: string }\n        total:'];
const post = (schema) => ({ post: { requestBody: { content: { 'application/json': { schema } } }, responses: {} } });
const order = (type) => ({ type: 'object', properties: { total: { type } } });
const json = (value) => JSON.stringify(value, null, 1);
const api = (more, openapi = '3.0.3') => json({ openapi, info: { title: 'Shop', version: '1' }, ...more });

test('a break in a body is found at its line, with a witness that old receivers reject', async () => {
  const finding = await breakAt(shop, 'total: { type: integer }', 'total: { type: string }');
  assert.deepEqual([finding.contract, finding.field, finding.class], ['order.placed', 'total', 'breaking']);
  assert.deepEqual(
    finding.witnesses.map(({ direction }) => direction),
    ['forward'],
  );
});

for (const [name, from, to, expected] of [
  ['an ordinary path', 'size: { type: number }', 'size: { type: string }', 'pass'],
  ['a new optional field', ...NOTE, 'pass, field-added note'],
  [
    'a new required field',
    '[id, total]\n      properties:',
    '[id, total, at]\n      properties:\n        at: { type: string }',
    'pass, required-field-added at',
  ],
  ['a field that may now be missing', '[id, total]', '[id]', 'blocked, field-made-optional total'],
  ['a field that may now be null', 'type: integer', "type: [integer, 'null']", 'blocked, field-made-optional total'],
  [
    'a body that may be missing',
    'requestBody:',
    'requestBody:\n        required: false',
    'blocked, field-made-optional',
  ],
  ['another method', '    post:', '    put:', 'blocked, event-rerouted'],
  [
    'another media type',
    'application/json:\n            schema',
    'application/xml:\n            schema',
    'blocked, content-type-changed',
  ],
  [
    'a charset',
    'application/json:\n            schema',
    'application/json; charset=utf-8:\n            schema',
    'pass',
  ],
  [
    'a body that is no longer described',
    "schema: { $ref: '#/components/schemas/Order' }",
    'example: {}',
    'blocked, payload-removed',
  ],
  ['a key in another spelling', 'order.placed:', 'orderPlaced:', 'pass'],
  ['a header in another case', 'X-Signature', 'x-signature', 'pass'],
  [
    'a renamed header',
    'X-Signature',
    'X-Hmac',
    'blocked, field-added headers.X-Hmac, field-removed headers.X-Signature',
  ],
  [
    'a header that may be missing',
    'required: true',
    'required: false',
    'blocked, field-made-optional headers.X-Signature',
  ],
  [
    'a reply that must say more',
    'type: object, properties: { accepted',
    'type: object, required: [accepted], properties: { accepted',
    'blocked, field-made-required $reply.accepted',
  ],
  ['a reply that may say more', 'accepted: { type: boolean }', 'accepted: { type: [boolean, string] }', 'pass'],
  ['the whole section', 'webhooks:', 'x-drafts:', 'blocked, event-removed'],
  ['broken syntax', '[id, total]', '[id, total', 'blocked, file-invalid'],
])
  test(`webhooks: ${name}`, async () => assert.equal(await outcomeOfEdit(shop, from, to), expected));

test('webhooks that share a body are not taken for each other', async () => {
  const hooks = (...names) => ({
    'api.json': api({ 'x-webhooks': Object.fromEntries(names.map((name) => [name, post(order('integer'))])) }),
  });
  assert.equal(await outcomeOf(hooks('order.created'), hooks('refund.created')), 'blocked, event-added, event-removed');
});

test("3.0's nullable counts, and its spelling in 3.1 is no change", async () => {
  const old = (total) => ({
    'api.json': api({ 'x-webhooks': { paid: post({ type: 'object', properties: { total } }) } }),
  });
  const nullable = old({ type: 'integer', nullable: true });
  assert.equal(await outcomeOf(old({ type: 'integer' }), nullable), 'blocked, field-made-optional total');
  assert.equal(
    await outcomeOf(nullable, { 'api.json': api({ webhooks: { paid: post(order(['integer', 'null'])) } }, '3.1.0') }),
    'pass',
  );
});

test('callbacks are events, in the document, among its components, and in a file of one path', async () => {
  const callback = (type) => ({ '{$request.body#/url}': post(order(type)) });
  const item = (onPaid) => ({ post: { operationId: 'subscribe', responses: {}, callbacks: { onPaid } } });
  const layouts = {
    'subscribe.onPaid': (type) => ({ 'api.json': api({ paths: { '/s': item(callback(type)) } }) }),
    Paid(type) {
      const shared = item({ $ref: '#/components/callbacks/Paid' });
      return {
        'api.json': api({ paths: { '/s': shared, '/t': shared }, components: { callbacks: { Paid: callback(type) } } }),
      };
    },
  };
  const split = (type) => ({
    'api.json': api({ paths: { '/s': { $ref: 's.json' } } }),
    's.json': json(item(callback(type))),
  });
  for (const [name, files] of [...Object.entries(layouts), ['subscribe.onPaid', split]]) {
    const report = await reportOf(files('integer'), files('string'));
    assert.deepEqual([report.verdict, report.contracts.map((each) => each.name)], ['blocked', [name]]);
  }
  const inline = layouts['subscribe.onPaid']('integer');
  assert.equal(await outcomeOf(inline, split('integer')), 'pass');
  assert.equal(await outcomeOf(inline, layouts.Paid('integer')), 'pass');
});

test('references are followed through other files, and one that leads nowhere is never safe', async () => {
  const files = {
    'api/openapi.json': api({ webhooks: { paid: { $ref: 'hooks/paid.json' } } }, '3.1.0'),
    'api/hooks/paid.json': json(post({ $ref: '../parts.yaml#/Order' })),
    'api/parts.yaml': 'Order:\n  properties:\n    total: { type: integer }\n',
  };
  assert.equal((await breakAt(files, 'type: integer', 'type: string')).path, 'api/parts.yaml');
  assert.equal(await outcomeOf(files, { 'api/hooks/paid.json': null }), 'blocked, schema-not-evaluated');
  assert.equal(
    await outcomeOfEdit(files, '../parts.yaml', 'https://example.com/parts.yaml'),
    'blocked, reference-unresolved',
  );
});

test('a document past the limits is read for what its webhooks use, at the same lines', async () => {
  const many = (make) => Array.from({ length: 16_000 }, (_, index) => make(index));
  const unused = many(
    (index) => `    Unused${index}:\n      properties: { a: { type: string }, b: { type: string } }\n`,
  );
  const files = { 'openapi.yaml': SHOP.replace('    Order:', `${unused.join('')}    Order:`) };
  assert.equal(await outcomeOfEdit(files, 'Unused7:', 'Other:'), 'pass');
  await breakAt(files, 'total: { type: integer }', 'total: { type: string }');

  const pets = (type) => ({
    'api.json': api({
      paths: Object.fromEntries(many((index) => [`/p${index}`, { get: { tags: [1, 2, 3, 4] } }])),
      webhooks: { born: post({ $ref: '#/components/schemas/Pet' }) },
      components: {
        schemas: {
          Pet: {
            type: 'object',
            required: ['kind'],
            properties: { kind: { type: 'string' } },
            discriminator: { propertyName: 'kind' },
          },
          Cat: { allOf: [{ $ref: '#/components/schemas/Pet' }, order(type)] },
        },
      },
    }),
  });
  const [before, after] = [pets('integer'), pets('string')];
  assert.equal(await outcomeOf(before, after), 'blocked, type-changed total');
  const minified = (files) => ({ 'api.json': JSON.stringify(JSON.parse(files['api.json'])).replaceAll('/', '\\/') });
  assert.equal(await outcomeOf(minified(before), minified(after)), 'blocked, type-changed total');
});

test('a field is deprecated, goes at its sunset, and cannot come back as another type', () => {
  const repository = new Repository();
  const noted = SHOP.replace(...NOTE);
  repository.commit({ 'openapi.yaml': noted });
  repository.write({ 'openapi.yaml': SHOP });
  assert.deepEqual(summary(check(repository.dir, '--base', 'HEAD').report), ['field-removed note']);

  repository.write({ 'openapi.yaml': noted });
  const run = evolvent(repository.dir, ['deprecate', 'order.placed', 'note', '--today', '2026-01-01']);
  assert.equal(run.status, 0, run.stderr);
  repository.commit();
  repository.write({ 'openapi.yaml': SHOP });
  assert.equal(check(repository.dir, '--base', 'HEAD').report.verdict, 'pass');

  repository.commit({ 'openapi.contract.yaml': null });
  repository.write({ 'openapi.yaml': noted.replace('note: { type: string }', 'note: { type: integer }') });
  const { findings } = check(repository.dir, '--base', 'HEAD').report;
  assert.match(findings.find((each) => each.blocking).version, /^commit /);
});

test('a body that is a parameter, as in Swagger 2, is judged', async () => {
  const hook = (type) => ({ post: { parameters: [{ in: 'body', name: 'event', schema: order(type) }] } });
  const files = (type) => ({ 'api.json': json({ swagger: '2.0', 'x-webhooks': { paid: hook(type) } }) });
  assert.equal(await outcomeOf(files('integer'), files('string')), 'blocked, type-changed total');
});

test("a body among its description's components is judged for receivers alone, unless a record names it", async () => {
  const files = (path) => ({
    'api.json': api({ webhooks: { paid: post({ $ref: path }) } }, '3.1.0'),
    [path]: json({ title: 'Paid', type: 'object', properties: { id: { type: 'string' } }, required: [] }),
  });
  const verdictOf = async (all) => (await outcomeOfEdit(all, '"required": []', '"required": ["id"]')).split(',')[0];
  const record = { 'paid.contract.yaml': 'eventType: Paid\n' };
  assert.equal(await verdictOf(files('components/schemas/Paid.json')), 'pass');
  assert.equal(await verdictOf({ ...files('components/schemas/Paid.json'), ...record }), 'blocked');
  assert.equal(await verdictOf(files('events/Paid.json')), 'blocked');
});

test('a fragment is followed through others, however their references are written', async () => {
  for (const reference of ['"../a b/total.yaml"', '>-\n  ../a%20b/total.yaml']) {
    const files = {
      'api.json': api({ webhooks: { paid: post({ properties: { total: { $ref: 'parts/via.yaml' } } }) } }, '3.1.0'),
      'parts/via.yaml': `$ref: ${reference}\n`,
      'a b/total.yaml': 'type: integer\n',
    };
    assert.equal(await outcomeOfEdit(files, 'type: integer', 'type: string'), 'blocked, type-changed total');
  }
});

test('a property that becomes `writeOnly` is no longer sent', async () => {
  const marked = 'total: { type: integer, writeOnly: true }';
  const finding = await breakAt(shop, 'total: { type: integer }', marked);
  assert.deepEqual([finding.rule, finding.field], ['field-removed', 'total']);
  const withheld = { 'openapi.yaml': SHOP.replace('total: { type: integer }', marked) };
  assert.equal(await outcomeOf(withheld, shop), 'pass');
  assert.equal(await outcomeOfEdit(shop, 'type: number', 'type: number, writeOnly: true'), 'pass');
  const nested = (total) => ({
    'api.json': api({ webhooks: { placed: post({ properties: { lines: { items: { properties: { total } } } } }) } }),
  });
  assert.equal(await outcomeOf(nested({}), nested({ writeOnly: true })), 'blocked, field-removed lines.total');
});

test('a no-break space beside a key is named, and one in prose is text', async () => {
  for (const [from, to] of [
    ['openapi: ', 'openapi:\u00A0'],
    ['webhooks:', 'webhooks\u00A0:'],
    ['post:', 'post\u00A0:'],
    [
      "schema: { $ref: '#/components/schemas/Order' }",
      "schema:\n              $ref:\u00A0'#/components/schemas/Order'",
    ],
  ]) {
    const { findings } = await reportOf({}, { 'openapi.yaml': SHOP.replace(from, () => to) });
    assert.match(findings.find(({ blocking }) => blocking).message, /no-break space/, to);
  }
  const prose =
    'description: |\n        Exemple:\n        total:\u00A012\n        Note\u00A0: en euros\n      operationId';
  assert.match(await outcomeOfEdit(shop, 'operationId', prose), /^pass/);
});
