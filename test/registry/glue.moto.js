// Runs against moto's Glue at MOTO_URL, which .ci/run starts.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { AwsClient } from 'aws4fetch';
import { summary } from '../support/product.js';
import { checkUnder } from '../support/registry-check.js';
import { avro, field, ORDER, optional, order } from '../support/schemas.js';

const { MOTO_URL } = process.env;
const RegistryName = `shop-${process.pid}`;
const SchemaId = { RegistryName, SchemaName: 'shop.OrderPlaced' };
const aws = new AwsClient({ accessKeyId: 'KEY', secretAccessKey: 'secret', region: 'eu-north-1', service: 'glue' });

async function glue(action, input) {
  const headers = { 'content-type': 'application/x-amz-json-1.1', 'x-amz-target': `AWSGlue.${action}` };
  const response = await aws.fetch(MOTO_URL, { method: 'POST', headers, body: JSON.stringify(input) });
  assert.equal(response.status, 200, await response.text());
}

const create = (SchemaName, Compatibility, SchemaDefinition) =>
  glue('CreateSchema', {
    RegistryId: { RegistryName },
    SchemaName,
    DataFormat: 'AVRO',
    Compatibility,
    SchemaDefinition,
  });

const run = (base, head, name = RegistryName) =>
  checkUnder(`registry: { type: glue, region: eu-north-1, name: ${name}, url: "${MOTO_URL}" }`, base, head, {
    AWS_ACCESS_KEY_ID: 'KEY',
    AWS_SECRET_ACCESS_KEY: 'secret',
  });

before(async () => {
  await glue('CreateRegistry', { RegistryName });
  await create(SchemaId.SchemaName, 'FULL_ALL', order(optional('note', 'int'), field('count', 'int'))[ORDER]);
  await glue('RegisterSchemaVersion', { SchemaId, SchemaDefinition: order(field('count', 'int'))[ORDER] });
  await create('shop.Frozen', 'DISABLED', avro('Frozen', []));
});

test('registered versions count as history', async () => {
  const { report } = await run(order(field('count', 'int')), order(field('count', 'int'), optional('note')));
  assert.deepEqual(summary(report), ['type-changed note']);
  assert.match(report.findings[0].version, /^version 1 /);
});

test("the schema's own mode is told", async () => {
  const widened = await run(order(field('count', 'int')), order(field('count', 'long')));
  assert.match(
    widened.report.findings.find(({ rule }) => rule === 'registry-would-reject').message,
    /`full-transitive`/,
  );
  const frozen = await run({ 'f.avsc': avro('Frozen', []) }, { 'f.avsc': avro('Frozen', [optional('note')]) });
  assert.match(frozen.report.findings[0].message, /takes no new versions/);
});

test('a new schema is no error, and a mistyped registry is', async () => {
  const sold = { 'sold.avsc': avro('Sold', []) };
  assert.equal((await run({}, sold)).status, 0);
  const { status, stderr } = await run({}, sold, 'mistyped');
  assert.equal(status, 2);
  assert.match(stderr, /does not exist/);
});
