import assert from 'node:assert/strict';
import { compare, POLICY, summary, TODAY } from '../support/product.js';
import { avro, field, jsonSchema, proto } from '../support/schemas.js';

export const linking = (names, more = '') => ({ [POLICY]: `repositories: [${names}]\n${more}\n` });
export const published = (more = '') => ({ 'events/order.contract.yaml': `eventType: OrderPlaced\n${more}\n` });

export const COPY = 'src/main/avro/Order.avsc';
export const copy = (...fields) => ({ [COPY]: avro('OrderPlaced', [field('orderId'), ...fields]) });

/** Judges a patch on `before`, which links all of `repositories`. One that is `null` cannot be read. */
export function judged(before, patch, repositories, today = TODAY) {
  const base = { ...linking(Object.keys(repositories)), ...before };
  const after = Object.fromEntries(Object.entries({ ...base, ...patch }).filter(([, text]) => text !== null));
  const given = Object.fromEntries(Object.entries(repositories).filter(([, files]) => files));
  return compare(base, after, { today, repositories: given });
}

/** Asserts exactly which findings block, and gives the report. */
export async function blocks(before, patch, repositories, ...expected) {
  const report = await judged(before, patch, repositories);
  const blocking = summary({ findings: report.findings.filter((finding) => finding.blocking) });
  assert.deepEqual(blocking.sort(), expected.sort(), JSON.stringify(report.findings, null, 1));
  return report;
}

export const passes = (before, patch, repositories) => blocks(before, patch, repositories);

export const found = (report, rule) => report.findings.find((finding) => finding.rule === rule);

export const application = (title, action, payload, { address = 'orders', name = 'OrderPlaced' } = {}) =>
  JSON.stringify(
    {
      asyncapi: '3.0.0',
      info: { title, version: '1.0.0' },
      channels: { main: { address, messages: { [name]: { payload } } } },
      operations: { run: { action, channel: { $ref: '#/channels/main' } } },
    },
    null,
    2,
  );

export const payloadOf = (total) => ({
  type: 'object',
  properties: { orderId: { type: 'string' }, total: { type: total } },
});

/** OrderPlaced in each format, as `(folder, isWide, action) => files`. A narrow reader fails on a wide `total`. */
export const FORMATS = Object.entries({
  Avro: (folder, isWide) => ({
    [`${folder}/order.avsc`]: avro('OrderPlaced', [field('orderId'), field('total', isWide ? 'long' : 'int')]),
  }),
  Protobuf: (folder, isWide) => ({
    [`${folder}/order.proto`]: proto(
      `message OrderPlaced {\n  string order_id = 1;\n  ${isWide ? 'int64' : 'int32'} total = 2;\n}`,
    ),
  }),
  'JSON Schema': (folder, isWide) => ({
    [`${folder}/order.schema.json`]: jsonSchema('OrderPlaced', payloadOf(isWide ? 'number' : 'integer').properties),
  }),
  AsyncAPI: (folder, isWide, action) => ({
    'asyncapi.json': application(folder, action, payloadOf(isWide ? 'number' : 'integer')),
  }),
});
