// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of Terraform and CloudFormation
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyEdit, check, evolvent } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { breakAt, edited, outcomeOf, outcomeOfEdit, reportOf } from './support.js';

const AVRO = `{
  "type": "record",
  "name": "OrderPlaced",
  "fields": [
    { "name": "id", "type": "string" },
    { "name": "total", "type": "long" }
  ]
}`;
const PROTO = 'syntax = "proto3";\n// An order.\nmessage OrderPlaced {\n  string id = 1;\n  int64 total = 2;\n}\n';
const ENCODED = `jsonencode({
    type = "record"
    name = "OrderPlaced"
    fields = [
      { name = "id", type = "string" },
      { name = "total", type = "long" },
    ]
  })`;
const heredoc = (text) => `<<-EOT\n${text.trimEnd().replace(/^/gm, '    ')}\n  EOT`;
const pubsub = (definition, type = 'AVRO', more = '') =>
  `resource "google_pubsub_schema" "orders" {\n  name = "orders"\n  type = "${type}"\n  definition = ${definition}\n}\n${more}`;
const confluent = (schema, subject = '"orders-value"', more = '') =>
  `resource "confluent_schema" "orders" {\n  ${more}\n  subject_name = ${subject}\n  format = "AVRO"\n  schema = ${schema}\n}\n`;
const statusOf = (files) => {
  const repository = new Repository();
  repository.commit(files);
  return JSON.parse(evolvent(repository.dir, ['status', '--format', 'json']).stdout);
};

const WAYS = {
  'a string': { 'main.tf': pubsub(JSON.stringify(AVRO)) },
  'a heredoc': { 'main.tf': pubsub(heredoc(AVRO)) },
  jsonencode: { 'main.tf': pubsub(ENCODED) },
  'a local': { 'main.tf': pubsub('trimspace(local.order)'), 'locals.tf': `locals {\n  order = ${heredoc(AVRO)}\n}\n` },
  'a .tfvars file': {
    'main.tf': `variable "order" {}\n${pubsub('var.order')}`,
    'terraform.tfvars': `order = ${heredoc(AVRO)}\n`,
  },
  'a file': { 'main.tf': pubsub('file("${path.module}/order.avsc")'), 'order.avsc': AVRO },
  'a file of no format': { 'main.tf': pubsub('jsonencode(jsondecode(file("order.txt")))'), 'order.txt': AVRO },
  'a template': {
    'main.tf': pubsub('templatefile("order.tftpl", { name = "OrderPlaced" })'),
    'order.tftpl': AVRO.replace('OrderPlaced', '${name}'),
  },
  'a module': {
    'main.tf': 'module "orders" {\n  source = "./schema"\n  path = "${path.module}/order.txt"\n}\n',
    'schema/main.tf': `variable "path" {}\n${pubsub('file(var.path)').replace('"orders"\n  type', 'basename(var.path)\n  type')}`,
    'order.txt': AVRO,
  },
  '.tf.json': {
    'main.tf.json': JSON.stringify(
      { resource: { google_pubsub_schema: { orders: { name: 'orders', type: 'AVRO', definition: AVRO } } } },
      null,
      1,
    ),
  },
  "Google's module": {
    'main.tf': `module "p" {\n  source = "terraform-google-modules/pubsub/google"\n  topic = "o"\n  schema = {\n  name = "o"\n  type = "AVRO"\n  definition = ${ENCODED}\n}\n}\n`,
  },
  Glue: {
    'main.tf': `resource "aws_glue_schema" "o" {\n  schema_name = "orders"\n  data_format = "AVRO"\n  schema_definition = ${ENCODED}\n}\n`,
  },
};

for (const [way, files] of Object.entries(WAYS))
  test(`a break in a schema given by ${way} is proved at its line`, async () => {
    const finding = await breakAt(files, 'long', 'boolean');
    assert.deepEqual([finding.contract, finding.field, finding.class], ['OrderPlaced', 'total', 'breaking']);
    assert.ok(finding.witnesses.length > 0);
  });

test('another way to give the same schema is no change', async () => {
  for (const way of ['a string', 'a heredoc', 'a local', 'a template', 'a file'])
    assert.match(await outcomeOf(WAYS.jsonencode, WAYS[way]), /^pass(, definition-added)?$/, way);
});

test('a suggested edit fits a heredoc, and none is made inside a string or a call', async () => {
  const added = (files, from, to) => breakAt(files, from, to, 'note');
  const files = WAYS['a heredoc'];
  const change = ['"long" }', '"long" },\n        { "name": "note", "type": "string" }'];
  const { edit } = await added(files, ...change);
  assert.equal(await outcomeOf(files, applyEdit(edited(files, ...change), edit)), 'pass, field-added note');
  assert.equal(
    (await added(WAYS.jsonencode, '"long" },', '"long" },\n{ name = "note", type = "string" },')).edit,
    undefined,
  );
  assert.equal(
    (await added(WAYS['a string'], 'long\\" }', 'long\\" }, {\\"name\\": \\"note\\", \\"type\\": \\"int\\"}')).edit,
    undefined,
  );
});

test("Protobuf is judged by its topic's encoding", async () => {
  const topic = (encoding) =>
    `resource "google_pubsub_topic" "t" {\n  name = "orders"\n  schema_settings {\n    schema = google_pubsub_schema.orders.id\n    encoding = "${encoding}"\n  }\n}\n`;
  const files = (encoding, text = heredoc(PROTO)) => ({
    'main.tf': pubsub(text, 'PROTOCOL_BUFFER'),
    'topics.tf': topic(encoding),
  });
  await breakAt(files('BINARY'), 'int64 total', 'string total');
  await breakAt(files('BINARY', JSON.stringify(PROTO)), 'int64 total', 'string total');
  const renamed = async (encoding) =>
    (await reportOf(files(encoding), edited(files(encoding), 'int64 total', 'int64 sum'))).findings[0].backward;
  assert.deepEqual(
    [await renamed('BINARY'), await renamed('JSON')].map((answer) => answer === 'compatible'),
    [true, false],
  );
  assert.equal(await outcomeOf(files('BINARY'), files('JSON')), 'blocked, content-type-changed');
  assert.equal(
    await outcomeOf(WAYS.jsonencode, { 'main.tf': pubsub(heredoc(PROTO), 'PROTOCOL_BUFFER') }),
    'blocked, schema-format-changed',
  );
});

test('a resource can be relabelled or moved, but not renamed in its registry or removed', async () => {
  const files = WAYS.jsonencode;
  assert.equal(await outcomeOfEdit(files, '"orders" {', '"placed" {'), 'pass');
  assert.equal(await outcomeOf(files, { 'main.tf': null, 'schemas.tf': files['main.tf'] }), 'pass, contract-moved');
  assert.equal(await outcomeOfEdit(files, 'name = "orders"', 'name = "sales"'), 'blocked, registration-renamed');
  assert.equal(await outcomeOf(files, { 'main.tf': '' }), 'blocked, event-removed');
});

test('a file holds both topics and schemas', async () => {
  const files = {
    'main.tf': `resource "confluent_kafka_topic" "t" {\n  topic_name = "orders"\n  partitions_count = 6\n}\n${confluent(ENCODED, '"${confluent_kafka_topic.t.topic_name}-value"')}`,
  };
  const after = edited(edited(files, '= 6', '= 3'), 'long', 'boolean');
  assert.equal(await outcomeOf(files, after), 'blocked, topic-partitions-decreased partitions, type-changed total');
  const { subject, topics } = statusOf(files).contracts.find(({ name }) => name === 'OrderPlaced');
  assert.deepEqual([subject, topics], ['orders-value', ['orders']]);
});

test("a file's subject is named, also through a fileset, and its event is counted once", async () => {
  const each = 'for_each = fileset(path.module, "avro/*.avsc")';
  const files = {
    'main.tf': confluent('file(each.value)', '"${trimsuffix(basename(each.value), ".avsc")}-value"', each),
    'avro/sales.avsc': AVRO,
  };
  const events = statusOf(files).contracts.filter(({ kind }) => kind === 'event');
  assert.deepEqual(
    events.map(({ name, subject }) => [name, subject]),
    [['OrderPlaced', 'sales-value']],
  );
  const { fingerprint } = await breakAt(files, 'long', 'boolean');
  assert.equal(fingerprint, (await breakAt({ 'avro/sales.avsc': AVRO }, 'long', 'boolean')).fingerprint);
  assert.match(await outcomeOf(files, { 'avro/sales.avsc': null }), /^blocked, event-removed/);
});

test("a key's schema cannot change at all", async () => {
  const files = { 'main.tf': confluent(ENCODED, '"orders-key"') };
  assert.match(
    await outcomeOfEdit(files, '"long" },', '"long" },\n{ name = "n", type = "int", default = 0 },'),
    /^blocked, .*topic-key-changed/,
  );
});

test('what cannot be worked out is listed, and a change to what feeds it is never safe', async () => {
  const files = {
    'main.tf': pubsub('format(local.shape, file("fields.txt"))', 'AVRO', 'locals {\n  shape = "%s"\n  other = 1\n}\n'),
    'fields.txt': 'a',
  };
  const { verdict, notJudged } = await reportOf({}, files);
  assert.deepEqual([verdict, notJudged.map(({ path }) => path)], ['pass', ['main.tf']]);
  assert.match(statusOf(files).notJudged[0].reason, /`format\(local\.shape, .*cannot be worked out/);
  assert.equal(await outcomeOfEdit(files, 'other = 1', 'other = 2'), 'pass');
  for (const patch of [edited(files, '"%s"', '"[%s]"'), { 'fields.txt': 'b' }, WAYS.jsonencode])
    assert.equal(await outcomeOf(files, patch), 'blocked, schema-not-evaluated');
  assert.equal(await outcomeOf(WAYS.jsonencode, files), 'blocked, schema-not-evaluated');
  assert.equal(await outcomeOf(WAYS['a file of no format'], { 'order.txt': null }), 'blocked, schema-not-evaluated');
});

test('a schema with a part that a deployment fills in is judged around that part', async () => {
  const text = heredoc(AVRO.replace('"fields"', '"namespace": "shop.${md5(local.stage)}",\n  "fields"'));
  const files = { 'main.tf': pubsub(text, 'AVRO', 'locals {\n  stage = terraform.workspace\n}\n') };
  await breakAt(files, 'long', 'boolean');
  assert.equal(await outcomeOfEdit(files, 'terraform.workspace', 'data.x.y.z'), 'blocked, schema-not-evaluated');
  assert.match(await outcomeOfEdit(files, '"long"', '${data.x.y.type}'), /^blocked, schema-not-evaluated/);
});

test('each deployment with a schema of its own is judged', async () => {
  const files = {
    'main.tf': `variable "order" {}\n${pubsub('var.order')}`,
    'dev.tfvars': `order = ${heredoc(AVRO)}\n`,
    'prod.tfvars': `order = ${heredoc(AVRO)}\n`,
  };
  for (const path of ['dev.tfvars', 'prod.tfvars'])
    assert.equal(
      await outcomeOf(files, { [path]: files[path].replace('long', 'boolean') }),
      'blocked, type-changed total',
    );
});

test('history reaches back through a move from the resource into a file', () => {
  const repository = new Repository();
  const lean = AVRO.replace(/,\n.*"total".*/, '');
  repository.commit(WAYS.jsonencode);
  repository.commit({ 'main.tf': pubsub(heredoc(lean)) });
  repository.commit({ ...WAYS['a file'], 'order.avsc': lean });
  repository.write({ 'order.avsc': AVRO.replace('"long"', '"string", "default": ""') });
  const { findings } = check(repository.dir, '--base', 'HEAD').report;
  assert.match(findings.find((each) => each.blocking).version, /^commit /);
});

test('deprecate prepares a field inside a heredoc, and the catalog has the event', () => {
  const repository = new Repository();
  repository.commit(WAYS['a heredoc']);
  const run = evolvent(repository.dir, ['deprecate', 'OrderPlaced', 'total']);
  assert.equal(run.status, 0, run.stderr);
  assert.match(repository.read('main.tf'), /^ {8}\{ "name": "total", "type": "long", "default": 0 \}$/m);
  assert.equal(check(repository.dir, '--base', 'HEAD').report.verdict, 'pass');
  assert.equal(evolvent(repository.dir, ['catalog', '--out', 'site']).status, 0);
  assert.match(repository.read('site/index.html'), /OrderPlaced/);
});

test('a schema keeps its past when it moves to another file that has others', () => {
  const repository = new Repository();
  const [lean, bus] = [pubsub(heredoc(AVRO.replace(/,\n.*"total".*/, ''))), 'resource "x" "y" {}\n'];
  repository.commit({ 'a.tf': bus + pubsub(heredoc(AVRO)), 'b.tf': bus });
  repository.commit({ 'a.tf': bus + lean });
  repository.commit({ 'a.tf': bus, 'b.tf': bus + lean });
  repository.write({ 'b.tf': bus + pubsub(heredoc(AVRO.replace('"long"', '"string", "default": ""'))) });
  const { findings } = check(repository.dir, '--base', 'HEAD').report;
  assert.match(findings.find((each) => each.blocking).version, /^commit /);
});

test('a schema keeps its past when one commit takes it out of a file and a later one adds it to another', () => {
  const repository = new Repository();
  const [lean, bus] = [pubsub(heredoc(AVRO.replace(/,\n.*"total".*/, ''))), 'resource "x" "y" {}\n'];
  repository.commit({ 'a/a.tf': bus + pubsub(heredoc(AVRO)), 'b/b.tf': bus });
  repository.commit({ 'a/a.tf': bus + lean });
  repository.commit({ 'a/a.tf': bus });
  repository.commit({ 'b/b.tf': bus + lean });
  repository.write({ 'b/b.tf': bus + pubsub(heredoc(AVRO.replace('"long"', '"string", "default": ""'))) });
  assert.match(
    check(repository.dir, '--base', 'HEAD').report.findings.find((each) => each.blocking).version,
    /^commit /,
  );
});

const HOSTS = {
  Terraform: (schema) => ({ 'main.tf': pubsub(heredoc(schema)) }),
  'an upload file': (schema) => ({ 'upload.json': JSON.stringify({ schema }) }),
};

for (const [host, holding] of Object.entries(HOSTS))
  test(`a schema moves from its own file into ${host}, with its past`, async () => {
    const moved = (schema) => ({ 'order.avsc': null, ...holding(schema) });
    assert.equal(await outcomeOf({ 'order.avsc': AVRO }, moved(AVRO)), 'pass, contract-moved');
    assert.match(
      await outcomeOf({ 'order.avsc': AVRO }, moved(AVRO.replace('long', 'string'))),
      /^blocked.*type-changed/,
    );
    const repository = new Repository();
    const lean = AVRO.replace(/,\n.*"total".*/, '');
    repository.commit({ 'order.avsc': AVRO });
    repository.commit({ 'order.avsc': lean });
    repository.commit(moved(lean));
    repository.write(holding(AVRO.replace('"long"', '"string", "default": ""')));
    const { findings } = check(repository.dir, '--base', 'HEAD').report;
    assert.match(findings.find((each) => each.blocking).version, /^commit /);
  });

test("Aiven's and Redpanda's resources are read", async () => {
  for (const [type, key] of Object.entries({ aiven_kafka_schema: 'subject_name', redpanda_schema: 'subject' })) {
    const text = `resource "${type}" "o" {\n  ${key} = "orders-value"\n  schema = ${heredoc(AVRO)}\n}\n`;
    await breakAt({ 'main.tf': text }, '"long"', '"boolean"');
  }
});

test('a Pub/Sub topic cannot be given another schema', async () => {
  const other = pubsub(heredoc(AVRO.replace('OrderPlaced', 'Refund'))).replaceAll('orders', 'refunds');
  const files = {
    'main.tf': pubsub(heredoc(AVRO)) + other,
    'topic.tf':
      'resource "google_pubsub_topic" "t" {\n  name = "t"\n  schema_settings {\n    schema = google_pubsub_schema.orders.id\n  }\n}\n',
  };
  assert.equal(await outcomeOfEdit(files, 'schema.orders.id', 'schema.refunds.id'), 'blocked, event-left-topic');
});

test("a scaffold's Terraform is not invalid, and a .tofu file is listed", async () => {
  const topic = (name) => `resource "aws_sns_topic" "a" {\n  name = "${name}"\n}\n`;
  const { verdict, notJudged } = await reportOf(
    {},
    { 'skeleton/a.tf': topic('${{ values.name }}'), 'b.tofu': topic('b') },
  );
  assert.deepEqual([verdict, notJudged.map(({ path }) => path)], ['pass', ['b.tofu']]);
});
