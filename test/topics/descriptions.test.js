import assert from 'node:assert/strict';
import { test } from 'node:test';
import { filesOf, orders, paid, placed, v3 } from '../asyncapi/documents.js';
import { findingsOf, record, rulesOf, strimzi } from './support.js';

const MANIFEST = 'kafka/orders.yaml';
const RECORD = 'orders.contract.yaml';
const both = (partitions) => ({ ...record(`partitions: ${partitions}`), [MANIFEST]: strimzi({ partitions }) });

test('one edit to a manifest and to its record is one finding, on the manifest', async () => {
  const findings = await findingsOf(both(6), both(3));
  assert.deepEqual(
    findings.map(({ rule, path }) => [rule, path]),
    [['topic-partitions-decreased', MANIFEST]],
  );
  assert.deepEqual(await rulesOf(both(6), { [RECORD]: null, [MANIFEST]: null }), ['removed']);
});

test('edits that differ are both told', async () => {
  assert.deepEqual(await rulesOf(both(6), { ...both(3), ...record('partitions: 12') }), [
    'partitions-decreased partitions',
    'partitions-increased partitions',
  ]);
});

test('a record that takes the place of a manifest does not keep the topic alive', async () => {
  const after = { [MANIFEST]: null, ...record('partitions: 6, cleanupPolicy: delete') };
  assert.deepEqual(await rulesOf({ [MANIFEST]: strimzi() }, after), ['definition-added', 'removed']);
});

test("a retired channel's record may go with it, and not before its sunset", async () => {
  const payments = { payments: { messages: { OrderPaid: paid() } } };
  const before = (sunset) => ({
    ...filesOf(v3({ ...payments, orders: { messages: { OrderPlaced: placed() }, 'x-sunset': sunset } })),
    ...record('knownConsumers: [], retirement: { replay: None., archivedSchema: In git., rollback: Revert. }'),
  });
  const outcome = async (sunset) =>
    (await findingsOf(before(sunset), { ...filesOf(v3(payments)), [RECORD]: null })).map(({ rule, blocking }) => [
      rule,
      blocking,
    ]);
  assert.deepEqual(await outcome('2020-01-01'), [['channel-removed', false]]);
  assert.deepEqual(await outcome('2099-01-01'), [['channel-removed', true]]);
});

test('a receiver that leaves does not retire the topic', async () => {
  const before = {
    ...filesOf(orders(placed(), { action: 'receive', 'x-sunset': '2020-01-01' })),
    ...record('key: id'),
  };
  assert.ok((await rulesOf(before, { 'asyncapi.yaml': null, [RECORD]: null })).includes('removed'));
});

test('topics that go into a loop elsewhere in their chart are unknown, once each', async () => {
  const old = 'shop/charts/kafka/templates/topics.yaml';
  const before = { [old]: `${strimzi()}---\n${strimzi({ name: 'payments' })}` };
  const loop = `{{- range .Values.topics }}\n---\n${strimzi({ name: '{{ .name }}', partitions: '{{ .partitions }}' })}{{- end }}\n`;
  assert.deepEqual(await rulesOf(before, { [old]: null, 'shop/charts/orders/templates/all.yaml': loop }), [
    'setting-unknown name',
    'setting-unknown name',
  ]);
  assert.deepEqual(await rulesOf(before, { [old]: null, 'crm/templates/all.yaml': loop }), [
    'definition-added',
    'removed',
    'removed',
  ]);
});

test('a topic that is deleted in one environment is named with it', async () => {
  const before = { 'dev/orders.yaml': strimzi(), 'prod/orders.yaml': strimzi() };
  const findings = await findingsOf(before, { 'dev/orders.yaml': null });
  assert.deepEqual(
    findings.map(({ message }) => message),
    ['Topic `orders` in `dev` was removed.'],
  );
});
