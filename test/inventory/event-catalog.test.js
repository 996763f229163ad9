import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sunsets, TODAY } from '../support/product.js';
import { blocking, component, judged, order, page, RETIRING, removal, SCHEMA, yaml } from './support.js';

const CRM = 'catalog/domains/Sales/services/Crm/index.mdx';
const crm = (receives, path = CRM) => ({
  [path]: page({ id: 'Crm', version: '1.0.0', owners: ['ann', { id: 'sales' }], receives }),
});
const MESSAGE = {
  'catalog/events/Sale/index.md': page({
    id: 'Sale',
    version: '2.0.0',
    schemaPath: `../../../${SCHEMA}`,
    owners: ['shop'],
  }),
};

test("a service receives an event by its name or through a message's schemaPath", async () => {
  for (const files of [
    crm([{ id: 'OrderPlaced' }]),
    crm(['Order Placed']),
    { ...MESSAGE, ...crm([{ id: 'Sale', version: '1.x' }]) },
  ]) {
    assert.deepEqual((await removal(files)).consumerDetails, { Crm: { owner: 'ann sales' } });
  }
  const first = { 'events/OrderPlaced/index.md': page({ name: 'OrderPlaced', consumers: ['Crm'] }) };
  assert.deepEqual((await removal(first)).consumers, ['Crm']);
});

test('declared fields narrow who is affected, add up, and keep a field past its sunset', async () => {
  const reads = (...lists) => crm(lists.map((fields) => ({ id: 'OrderPlaced', fields })));
  assert.deepEqual((await removal(reads(['orderId']))).consumers, []);
  assert.deepEqual((await removal(reads(['orderId'], ['note']))).consumers, ['Crm']);
  assert.deepEqual((await removal(reads(['orderId'], undefined))).consumers, ['Crm']);
  const backstage = { 'catalog-info.yaml': yaml(component('crm', ['order-placed'])) };
  assert.deepEqual((await removal({ ...reads(['orderId']), ...backstage })).consumers, []);
  const due = {
    'o.contract.yaml': yaml({ eventType: 'OrderPlaced', fields: { note: { sunsetTarget: '2027-01-01' } } }),
  };
  assert.equal((await removal({ ...due, ...reads(['note']) })).blocking, true);
  assert.equal((await removal({ ...due, ...reads(['orderId']) })).blocking, false);
  const narrowed = await judged({ ...order('note'), ...reads(['orderId', 'note']) }, reads(['orderId']));
  assert.deepEqual(blocking(narrowed), ['consumer-dropped']);
});

test('versioned copies and other Markdown are no consumers', async () => {
  const receives = [{ id: 'OrderPlaced' }];
  for (const path of ['catalog/services/Crm/versioned/0.9.0/index.mdx', 'docs/crm.md', 'catalog/services/Crm.md']) {
    assert.equal((await removal(crm(receives, path))).consumers, undefined, path);
  }
  const configured = { 'catalog/eventcatalog.config.js': '', ...crm(receives, 'catalog/services/Crm.md') };
  assert.deepEqual((await removal(configured)).consumers, ['Crm']);
});

test("an earlier version's schema is read by those who ask for that version", async () => {
  const past = {
    'catalog/events/Sale/versioned/1.0.0/index.md': page({
      id: 'Sale',
      version: '1.0.0',
      schemaPath: `../../../../../${SCHEMA}`,
    }),
  };
  const consumersAt = async (version) => (await removal({ ...past, ...crm([{ id: 'Sale', version }]) })).consumers;
  for (const version of ['1.0.0', '^1.0.0', '1.x', '>=1.0.0']) assert.deepEqual(await consumersAt(version), ['Crm']);
  for (const version of ['2.0.0', 'latest', undefined]) assert.equal(await consumersAt(version), undefined);
});

test("a message's owners own the event, and its readers appear in the calendar", async () => {
  const files = {
    ...order(),
    ...MESSAGE,
    ...crm([{ id: 'Sale' }]),
    'o.contract.yaml': yaml({ eventType: 'OrderPlaced', ...RETIRING }),
  };
  const [{ owner, consumers }] = (await sunsets(files, { today: TODAY })).sunsets;
  assert.deepEqual([owner, consumers.map(({ name }) => name)], ['shop', ['Crm']]);
});

test('dropping a service needs a review at the page, and editing its prose needs nothing', async () => {
  const files = { ...order(), ...MESSAGE, ...crm([{ id: 'Sale' }]) };
  const [finding] = (await judged(files, crm([]))).findings;
  assert.deepEqual([finding.rule, finding.path, finding.needs], ['consumer-dropped', CRM, 'review']);
  assert.deepEqual((await judged(files, { [CRM]: `${files[CRM]}More: [\n---\n` })).findings, []);
});

test('broken front matter is named with its line', async () => {
  const report = await judged(
    { ...order('note'), [CRM]: '---\nid: Crm\nid: Crm\nreceives: [OrderPlaced]\n---\n' },
    order(),
  );
  const { path, line } = report.findings.find(({ rule }) => rule === 'catalog-unreadable');
  assert.deepEqual([path, line], [CRM, 3]);
});
