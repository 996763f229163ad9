// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of Terraform and CloudFormation
// Where a schema is registered, whether it is, and its moves between a host and a file of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { breakAt, outcomeOf, outcomeOfEdit } from './support.js';

const json = JSON.stringify;
const AVRO = json({ type: 'record', name: 'Order', fields: [{ name: 'total', type: 'long' }] });
const SCHEMA = json({ type: 'object', properties: { total: { type: 'integer' } } });
const stack = (registry = 'Registry: { Name: shop }', condition = '') => ({
  'stack.yaml': `Conditions:
  IsLive: !Equals [!Ref Stage, prod]
Resources:
  Orders:
    Type: AWS::Glue::Schema
    ${condition}
    Properties:
      Name: orders
      DataFormat: AVRO
      ${registry}
      SchemaDefinition: '${AVRO}'
`,
});
const glue = (definition = json(AVRO), more = '') =>
  `resource "aws_glue_schema" "o" {\n  schema_name = "orders"\n  data_format = "AVRO"\n  schema_definition = ${definition}\n  ${more}\n}\n`;
const ARN = 'arn:aws:glue:eu-west-1:111122223333:registry/shop';
const MOVED = 'blocked, registration-renamed';
const UNKNOWN = 'blocked, schema-not-evaluated';

test('a Glue schema that moves to another registry is registered anew', async () => {
  assert.equal(await outcomeOfEdit(stack(), 'shop', 'sales'), MOVED);
  assert.equal(await outcomeOf(stack(''), stack()), MOVED);
  assert.equal(await outcomeOfEdit(stack('Registry: { Arn: !GetAtt Shop.Arn }'), 'Shop', 'Sales'), MOVED);
  const terraform = { 'main.tf': glue(undefined, 'registry_arn = aws_glue_registry.shop.arn') };
  assert.equal(await outcomeOfEdit(terraform, '.shop.', '.sales.'), MOVED);
  const upload = { SchemaName: 'o', RegistryId: { RegistryName: 'shop' }, DataFormat: 'AVRO', SchemaDefinition: AVRO };
  assert.equal(await outcomeOfEdit({ 'o.json': json(upload) }, 'shop', 'sales'), MOVED);
});

test('another way to name the same registry is no move', async () => {
  assert.equal(await outcomeOf(stack(), stack(`Registry: { Arn: '${ARN}' }`)), 'pass');
  assert.equal(await outcomeOf(stack(''), stack('Registry: { Name: default-registry }')), 'pass');
});

test("a new or changed condition on a schema's resource needs a review, and dropping it does not", async () => {
  const conditional = stack(undefined, 'Condition: IsLive');
  assert.equal(await outcomeOf(stack(), conditional), UNKNOWN);
  assert.equal(await outcomeOfEdit(conditional, 'prod', 'test'), UNKNOWN);
  assert.equal(await outcomeOf(conditional, stack()), 'pass');
  assert.equal(await outcomeOfEdit(stack(), 'prod', 'test'), 'pass');
  const counted = { 'main.tf': glue(undefined, 'count = var.live ? 1 : 0') };
  assert.equal(await outcomeOf({ 'main.tf': glue() }, counted), UNKNOWN);
});

test('a template saved as .cfn is read', async () => {
  await breakAt({ 'stack.cfn': stack()['stack.yaml'] }, '"long"', '"string"');
});

test('a schema is followed through a `local_file`, in whichever file of the module', async () => {
  const source = (more) => `data "local_file" "o" {\n  ${more}\n}\n`;
  const files = {
    'main.tf': glue('data.local_file.o.content'),
    'data.tf': source('filename = "${path.module}/order.txt"'),
    'order.txt': AVRO,
    'other.txt': AVRO.replace('long', 'string'),
  };
  await breakAt({ ...files, 'other.txt': '' }, '"long"', '"string"');
  assert.equal(await outcomeOfEdit(files, 'order.txt', 'other.txt'), 'blocked, type-changed total');
  const looped = {
    'main.tf': glue('data.local_file.o["order"].content'),
    'data.tf': source('for_each = toset(["order"])\n  filename = "${each.key}.txt"'),
    'order.txt': AVRO,
  };
  await breakAt(looped, '"long"', '"string"');
});

test('a data source that is not worked out changes with its arguments', async () => {
  const files = {
    'main.tf': glue('data.http.o.response_body'),
    'data.tf': 'data "http" "o" {\n  url = "https://schemas.example/v1"\n}\n',
  };
  assert.equal(await outcomeOfEdit(files, 'v1', 'v2'), UNKNOWN);
});

for (const [host, files] of Object.entries({
  Terraform: { 'main.tf': glue() },
  CloudFormation: stack(),
  'an upload file': { 'upload.json': json({ schema: AVRO }) },
}))
  test(`a schema that leaves ${host} for a file of its own is compared`, async () => {
    const gone = { [Object.keys(files)[0]]: null };
    assert.equal(await outcomeOf(files, { ...gone, 'order.avsc': AVRO }), 'pass, contract-moved');
    assert.match(
      await outcomeOf(files, { ...gone, 'order.avsc': AVRO.replace('long', 'string') }),
      /^blocked.*type-changed/,
    );
  });

test('a schema becomes an upload file at its own path, and a bare one again', async () => {
  const bare = (schema) => ({ 'order.json': schema });
  const upload = (schema) => bare(json({ schemaType: 'JSON', schema }));
  for (const [from, to] of [
    [bare, upload],
    [upload, bare],
  ]) {
    assert.equal(await outcomeOf(from(SCHEMA), to(SCHEMA)), 'pass');
    assert.equal(await outcomeOf(from(SCHEMA), to(SCHEMA.replace('integer', 'string'))), 'blocked, type-changed total');
  }
  assert.match(await outcomeOf(bare(SCHEMA), bare(json({ schema: AVRO }))), /^blocked/);
});

for (const [name, body] of Object.entries({
  "Apicurio's next version, with no number": { content: { content: AVRO, contentType: 'application/json' } },
  "Pub/Sub's commit": { name: 'projects/p/schemas/o', schema: { type: 'AVRO', definition: AVRO } },
}))
  test(`${name} is an upload file`, () => breakAt({ 'o.json': json(body) }, 'long', 'string'));
