import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'yaml';
import { check, compare, evolvent, POLICY, summary } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { avro, field, ORDER, order, proto } from '../support/schemas.js';
import { branchWith } from './support.js';

const pathsOf = (items) => items.map(({ path }) => path);
const topic = (name) =>
  `apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: { name: ${name} }\nspec: { partitions: 3 }\n`;

function statusOf(files, ...args) {
  const repository = new Repository();
  repository.write(files);
  const { status, stdout } = evolvent(repository.dir, ['status', '--format', 'json', ...args]);
  assert.equal(status, 0);
  return { ...JSON.parse(stdout), text: (...more) => evolvent(repository.dir, ['status', ...more]).stdout };
}

const UNREAD = {
  'data/orders.odcs.yaml': 'apiVersion: v3.0.2\nkind: DataContract\nid: orders\n',
  'events/broken.avsc': '{',
  'idl/order.fbs': 'table Order { id: string; }\n',
  'idl/order.thrift': 'struct Order { 1: string id }\n',
  'kafka/descriptor.yaml':
    'projects:\n  - name: shop\n    topics:\n      - name: orders\n        config: { num.partitions: 3 }\n',
  'old/sale.avsc': avro('Sold', []),
  'topics/orders.json': '{ "name": "orders", "config": { "retention.ms": "1000" } }',
  'vendor/money.avsc': avro('Money', []),
  'xml/order.xsd': '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"/>\n',
};
const BYSTANDERS = {
  'api/rest.yaml': 'openapi: 3.1.0\npaths:\n  /webhooks: {}\n',
  'bin/protoc': 'ELF\0\0',
  'broker/topic-defaults.yaml': 'num.partitions: 3\nlog.retention.ms: 1000\n# partitions: 3\n',
  'docker-compose.yml': 'services: { setup: { topics: [{ name: a, partitions: 1 }] } }\n',
  'old/values.yaml': 'replicas: 2\n',
  'spare.tf': 'resource "kafka_topic" "spare" {\n  count = 0\n  name = "spare"\n  partitions = 2\n}\n',
  'spark/job.yaml': 'partitions: 200\n',
  'src/main/resources/META-INF/beans.xsd': '<xs:schema/>\n',
  'src/test/resources/order.thrift': 'struct Order {}\n',
};
const IGNORING = { ...order(), [POLICY]: 'ignore: [old]' };

test('status gives each contract its role, and what the repository says of it', () => {
  const status = statusOf({
    ...order(field('fee', 'shop.Fee')),
    'events/order-placed.contract.yaml': [
      'eventType: OrderPlaced\nowner: team-orders\nsubject: orders-value',
      'consumer: { name: billing, reads: [{ eventType: OrderPlaced }] }',
      'eventType: OrderPlacde',
    ].join('\n---\n'),
    'jobs.proto': proto('message Ask {}\nservice Jobs { rpc Get(Ask) returns (Ask); }'),
    'test/sample.avsc': avro('Sample', []),
  });
  assert.deepEqual(
    status.contracts.map(({ name, role, kind }) => `${name} ${role} ${kind}`),
    ['shop.OrderPlaced event event', 'shop.v1.Ask api type', 'shop.v1.Jobs api service', 'shop.Sample fixture type'],
  );
  const [{ path, format, subject, owner, consumers }] = status.contracts;
  assert.deepEqual(
    [path, format, subject, owner, consumers],
    [ORDER, 'avro', 'orders-value', 'team-orders', ['billing']],
  );
  assert.deepEqual(status.unresolved, [{ reference: 'shop.Fee', paths: [ORDER] }]);
  assert.deepEqual(status.strayRecords.length, 1);
  const text = status.text();
  assert.match(text, /`shop\.OrderPlaced` \(event\).*Owned by `team-orders`\. Read by `billing`\./);
  assert.match(text, /`shop\.Sample`.*It lies in `test\/`/);
  assert.match(text, /contract\.yaml:7`: No event is named `OrderPlacde`\. Did you mean/);
});

test('status and check list the same files as not read, and no bystander', async () => {
  const files = { ...IGNORING, ...UNREAD, ...BYSTANDERS };
  const { notJudged } = statusOf(files);
  assert.deepEqual(pathsOf(notJudged), Object.keys(UNREAD));
  const report = await compare(IGNORING, files);
  assert.deepEqual(
    report.notJudged,
    notJudged.map(({ path, reason }) => ({ path, reason })),
  );
  assert.deepEqual(summary(report), ['file-invalid']);
});

test('a file that is mostly about other things is listed when its topics change, or go', async () => {
  const file = (image, partitions) => ({
    'chart/values.yaml': `image: ${image}\ntopics:\n  orders:\n    partitions: ${partitions}\n`,
  });
  assert.deepEqual((await compare(file('v1', 3), file('v2', 3))).notJudged, []);
  for (const after of [file('v1', 1), {}])
    assert.deepEqual(pathsOf((await compare(file('v1', 3), after)).notJudged), ['chart/values.yaml']);
});

test('the text stays short for many contracts, and a path shows its own', () => {
  const files = Array.from({ length: 300 }, (_, n) => [
    [`team${n % 60}/e${n}.avsc`, avro(`Event${n}`, [field('part', `lost.Part${n}`)])],
    [`team${n % 60}/t${n}.thrift`, 'struct A {}'],
  ]);
  const status = statusOf(Object.fromEntries(files.flat()));
  assert.equal(status.contracts.length, 300);
  assert.ok(status.text().split('\n').length < 40);
  assert.equal(status.text('team1').match(/\(event\)/g).length, 5);
});

test('init tells what it left out and would have blocked, and proposes settings that pass once accepted', () => {
  const idea = (...fields) => ({ 'events/drafts/idea.avsc': avro('IdeaHad', fields) });
  const repository = new Repository();
  repository.commit({
    ...order(),
    ...idea(field('a')),
    'idl/order.thrift': UNREAD['idl/order.thrift'],
    'src/test/sample.proto': proto('message Sample {}'),
    'topics/dev/orders.yaml': topic('orders'),
    'topics/prod/load.yaml': topic('load-test'),
    'topics/prod/results.yaml': topic('test-results'),
  });
  repository.commit(idea());
  repository.commit(order(field('total')));
  const { stdout } = evolvent(repository.dir, ['init', '--action', 'acme/gate@v1']);
  assert.match(stdout, /Events: .*`shop\.OrderPlaced`/);
  assert.match(stdout, /Left out 1 file\n {2}`idl\/order\.thrift`: Thrift is not read/);
  assert.match(stdout, /Of 2 commits .* 2 would have been blocked/);
  assert.match(stdout, /drafts that nobody relies on yet.*1 of the blocked commits/);
  assert.equal(check(repository.dir).report.verdict, 'pass');
  const commented = repository.read(POLICY);

  repository.write({ [POLICY]: null });
  evolvent(repository.dir, ['init', '--accept']);
  const { contracts } = parse(repository.read(POLICY));
  assert.deepEqual(contracts, [
    { paths: ['src/test/**'], role: 'fixture' },
    { paths: ['events/drafts/**'], rules: { '*': 'warn' } },
    { paths: ['topics/dev/**', 'topics/prod/load.yaml'], rules: { '*': 'warn' } },
  ]);
  assert.deepEqual(parse(/^# contracts:.*?\n\n/ms.exec(commented)[0].replace(/^# /gm, '')), { contracts });
  assert.match(evolvent(repository.dir, ['backtest']).stdout, /Of 2 commits .* 1 would have been blocked/);
});

test('init --trial says that its pull request needs a review, and is for a first policy only', () => {
  const repository = branchWith(order(), {});
  assert.match(evolvent(repository.dir, ['init', '--trial', '--action', 'acme/gate@v1']).stdout, /asks for a review/);
  assert.deepEqual(summary(check(repository.dir).report), ['policy-loosened enforce']);
  assert.equal(check(repository.dir, '--reviewed').status, 0);
  assert.equal(evolvent(repository.dir, ['init', '--trial']).status, 2);
});
