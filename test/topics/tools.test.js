// Each tool's file as its maker writes it. NAME, PARTS and KEEP stand for the name, the partitions and the retention.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findingsOf, reportOf, rulesOf, rulesOfEdit } from './support.js';

const object = (api, kind, spec, metadata = 'name: NAME') => [
  't.yaml',
  `apiVersion: ${api}\nkind: ${kind}\nmetadata: { ${metadata} }\nspec: { ${spec} }\n`,
];
const managed = (api, kind, spec) =>
  object(api, kind, `forProvider: { ${spec} }`, 'name: o, annotations: { crossplane.io/external-name: NAME }');
const resource = (type, ...lines) => ['t.tf', `resource "${type}" "o" {\n${lines.join('\n')}\n}\n`];
const called = (source, ...lines) => ['t.tf', `module "o" {\nsource = "${source}"\n${lines.join('\n')}\n}\n`];
const stack = (type, properties) => [
  't.yaml',
  `Resources:\n  Main:\n    Type: ${type}\n    Properties: { ${properties} }\n`,
];
const [MS, HCL] = ['{ retention.ms: "KEEP" }', '{ "retention.ms" = "KEEP" }'];
const provisioning = `provisioning: { topics: [{ name: NAME, partitions: PARTS, config: ${MS} }] }`;

/** The file, what a topic is called there, and the unit of its retention. */
const TOOLS = {
  'Confluent for Kubernetes': [
    object(
      'platform.confluent.io/v1beta1',
      'KafkaTopic',
      `name: NAME, partitionCount: PARTS, configs: ${MS}`,
      'name: o',
    ),
  ],
  "Confluent's Blueprints": [
    object('apps.cpc.platform.confluent.io/v1beta1', 'KafkaTopic', `parameters: { partitions: PARTS, configs: ${MS} }`),
  ],
  Redpanda: [
    object(
      'cluster.redpanda.com/v1alpha2',
      'Topic',
      `overwriteTopicName: NAME, partitions: PARTS, additionalConfig: ${MS}`,
      'name: o',
    ),
  ],
  Aiven: [object('aiven.io/v1alpha1', 'KafkaTopic', 'partitions: PARTS, config: { retention_ms: KEEP }')],
  Crossplane: [managed('topic.kafka.m.crossplane.io/v1alpha1', 'Topic', `partitions: PARTS, config: ${MS}`)],
  topicctl: [
    ['t.yaml', 'meta: { name: NAME, cluster: main }\nspec: { partitions: PARTS, retentionMinutes: KEEP }\n'],
    'topic',
    'minutes',
  ],
  Bitnami: [['values.yaml', `${provisioning}\n`]],
  'Bitnami as a subchart': [['values.yaml', `kafka:\n  name: "{{ .Release.Name }}"\n  ${provisioning}\n`]],
  'Bitnami in Argo CD': [
    ['app.yaml', `kind: Application\nspec:\n  source:\n    helm:\n      values: |\n        ${provisioning}\n`],
  ],
  redpanda_topic: [resource('redpanda_topic', 'name = "NAME"', 'partition_count = PARTS', `configuration = ${HCL}`)],
  aws_msk_topic: [
    resource('aws_msk_topic', 'name = "NAME"', 'partition_count = PARTS', `configs = jsonencode(${HCL})`),
  ],
  google_managed_kafka_topic: [
    resource('google_managed_kafka_topic', 'topic_id = "NAME"', 'partition_count = PARTS', `configs = ${HCL}`),
  ],
  'AWS::MSK::Topic': [
    stack('AWS::MSK::Topic', `TopicName: NAME, PartitionCount: PARTS, Configs: !Base64 '{"retention.ms": "KEEP"}'`),
  ],
  google_pubsub_topic: [
    resource('google_pubsub_topic', 'name = "NAME"', 'message_retention_duration = "KEEPs"'),
    'Pub/Sub topic',
    'seconds',
  ],
  "Google's Pub/Sub module": [
    called('terraform-google-modules/pubsub/google', 'topic = "NAME"', 'topic_message_retention_duration = "KEEPs"'),
    'Pub/Sub topic',
    'seconds',
  ],
  'Config Connector': [
    object(
      'pubsub.cnrm.cloud.google.com/v1beta1',
      'PubSubTopic',
      'resourceID: NAME, messageRetentionDuration: KEEPs',
      'name: o',
    ),
    'Pub/Sub topic',
    'seconds',
  ],
  'Crossplane for Pub/Sub': [
    managed('pubsub.gcp.upbound.io/v1beta2', 'Topic', 'messageRetentionDuration: KEEPs'),
    'Pub/Sub topic',
    'seconds',
  ],
  aws_kinesis_stream: [
    resource('aws_kinesis_stream', 'name = "NAME"', 'retention_period = KEEP'),
    'Kinesis stream',
    'hours',
  ],
  'AWS::Kinesis::Stream': [
    stack('AWS::Kinesis::Stream', 'Name: NAME, RetentionPeriodHours: KEEP'),
    'Kinesis stream',
    'hours',
  ],
  'Crossplane for Kinesis': [
    managed('kinesis.aws.upbound.io/v1beta2', 'Stream', 'retentionPeriod: KEEP'),
    'Kinesis stream',
    'hours',
  ],
  'ACK for Kinesis': [object('kinesis.services.k8s.aws/v1alpha1', 'Stream', 'name: NAME', 'name: o'), 'Kinesis stream'],
  aws_sns_topic: [
    resource('aws_sns_topic', 'name = "NAME"', 'archive_policy = jsonencode({ MessageRetentionPeriod = KEEP })'),
    'SNS topic',
    'days',
  ],
  "AWS's SNS module": [
    called(
      'terraform-aws-modules/sns/aws',
      'name = "NAME"',
      'archive_policy = jsonencode({ MessageRetentionPeriod = KEEP })',
    ),
    'SNS topic',
    'days',
  ],
  'AWS::SNS::Topic': [
    stack('AWS::SNS::Topic', 'TopicName: NAME, ArchivePolicy: { MessageRetentionPeriod: KEEP }'),
    'SNS topic',
    'days',
  ],
  'Crossplane for SNS': [
    managed('sns.aws.upbound.io/v1beta1', 'Topic', `archivePolicy: '{"MessageRetentionPeriod": "KEEP"}'`),
    'SNS topic',
    'days',
  ],
  'ACK for SNS': [object('sns.services.k8s.aws/v1alpha1', 'Topic', 'name: NAME', 'name: o'), 'SNS topic'],
  jetstream_stream: [
    resource('jetstream_stream', 'name = "NAME"', 'subjects = ["a.>"]', 'max_age = KEEP'),
    'NATS stream',
    'seconds',
  ],
  NACK: [
    object('jetstream.nats.io/v1beta2', 'Stream', 'name: NAME, subjects: [a], maxAge: KEEPh', 'name: o'),
    'NATS stream',
    'hours',
  ],
};

for (const [title, [[path, text], noun = 'topic', unit = 'milliseconds']] of Object.entries(TOOLS)) {
  test(title, async () => {
    const files = ({ name = 'orders', parts = 6, keep = 50 } = {}) => ({
      [path]: text.replace('NAME', name).replace('PARTS', parts).replace('KEEP', keep),
    });
    const told = async (after) => (await findingsOf(files(), after)).map(({ message }) => message);
    assert.deepEqual(await told({ [path]: null }), [
      `${noun[0].toUpperCase()}${noun.slice(1)} \`orders\` was removed.`,
    ]);
    assert.deepEqual(await told(files({ name: 'sales' })), [`The ${noun} \`orders\` was renamed to \`sales\`.`]);
    if (text.includes('PARTS'))
      assert.deepEqual(await rulesOf(files(), files({ parts: 3 })), ['partitions-decreased partitions']);
    if (text.includes('KEEP'))
      assert.deepEqual(await told(files({ keep: 30 })), [
        `The retention of ${noun} \`orders\` was cut from 50 ${unit} to 30 ${unit}.`,
      ]);
  });
}

const file = ([path, text]) => ({ [path]: text.replace('NAME', 'orders') });

test("an unset retention is the broker's documented default", async () => {
  const kinesis = (...lines) => file(resource('aws_kinesis_stream', 'name = "orders"', ...lines));
  assert.deepEqual(await rulesOf(kinesis('shard_count = 4'), kinesis('retention_period = 24', 'shard_count = 1')), []);
  assert.deepEqual(await rulesOf(kinesis('retention_period = 48'), kinesis()), ['retention-shortened retention']);
  const pubSub = (...lines) => file(resource('google_pubsub_topic', 'name = "orders"', ...lines));
  const [{ message }] = await findingsOf(pubSub('message_retention_duration = "86400s"'), pubSub());
  assert.equal(message, 'The retention of Pub/Sub topic `orders` was cut from 1 day to the default of none.');
  assert.deepEqual(await rulesOf(pubSub(), pubSub('message_retention_duration = var.any')), [
    'retention-extended retention',
  ]);
});

test('a NATS stream keeps its subjects, its limits and its policy', async () => {
  const stream = (spec) => file(object('jetstream.nats.io/v1beta2', 'Stream', spec));
  for (const [before, after, expected] of [
    ['subjects: [a.b, a.c]', 'subjects: ["a.*", z]', []],
    ['subjects: ["a.*"]', 'subjects: ["a.>"]', []],
    ['subjects: ["a.>"]', 'subjects: ["a.*"]', ['subject-removed subjects']],
    ['subjects: [a]', 'subjects: ["a.>"]', ['subject-removed subjects']],
    ['', 'subjects: [a]', ['subject-removed subjects']],
    ['subjects: [a]', `subjects: ["\${A}"]`, ['setting-unknown subjects']],
    ['maxAge: 1h', 'maxAge: 0s', ['retention-extended retention']],
    ['maxAge: ""', 'maxAge: 1h30m', ['retention-shortened retention']],
    ['maxMsgs: -1', 'maxMsgsPerSubject: 1', ['retention-shortened retentionPerSubject']],
    ['retention: limits', 'retention: workqueue', ['cleanup-changed retentionPolicy']],
  ])
    assert.deepEqual(await rulesOf(stream(before), stream(after)), expected, `${before} to ${after}`);
});

test('a name on another broker is another topic', async () => {
  const [sns, kinesis] = ['aws_sns_topic', 'aws_kinesis_stream'].map((type) => file(resource(type, 'name = "orders"')));
  assert.deepEqual(await rulesOf(sns, kinesis), ['definition-added', 'removed']);
  assert.deepEqual(await rulesOf({ ...sns, 'k.tf': kinesis['t.tf'] }, { 'k.tf': null }), ['removed']);
});

test("a renamed object takes its topic along, unless its tool's own mark releases it", async () => {
  const [path, text] = managed('pubsub.gcp.upbound.io/v1beta2', 'Topic', '');
  const [{ rule, fix }] = await findingsOf({ [path]: text }, { [path]: text.replace('name: o,', 'name: p,') });
  assert.equal(rule, 'topic-recreated');
  assert.match(fix, /`deletionPolicy: Orphan` on the old object/);
  const released = { [path]: text.replace('forProvider', 'deletionPolicy: Orphan, forProvider') };
  assert.deepEqual(await rulesOfEdit(released, 'name: o,', 'name: p,'), []);
});

test("a `moved` block keeps a generated name, and can lead into a registry's module", async () => {
  const moved = (from, to) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`;
  const two = (label) => `resource "aws_sns_topic" "${label}" {}\nresource "aws_sns_topic" "other" {}\n`;
  const before = { 't.tf': two('a') };
  assert.deepEqual(await rulesOf(before, { 't.tf': two('b') }), ['definition-added', 'removed']);
  assert.deepEqual(await rulesOf(before, { 't.tf': two('b') + moved('aws_sns_topic.a', 'aws_sns_topic.b') }), []);
  const plain = file(resource('aws_sns_topic', 'name = "orders"'));
  const [, module] = called('terraform-aws-modules/sns/aws', 'name = "orders"');
  assert.deepEqual(await rulesOf(plain, { 't.tf': module }), ['recreated owner']);
  assert.deepEqual(
    await rulesOf(plain, { 't.tf': module + moved('aws_sns_topic.o', 'module.o.aws_sns_topic.this[0]') }),
    [],
  );
  assert.deepEqual(await rulesOfEdit({ 't.tf': module }, 'name =', 'create = false\nname ='), ['removed']);
});

test("Bitnami's `numPartitions` is what a topic has unless it says otherwise", async () => {
  const files = {
    'values.yaml': 'provisioning:\n  numPartitions: 6\n  topics:\n    - name: a\n    - { name: b, partitions: 9 }\n',
  };
  assert.deepEqual(await rulesOfEdit(files, ': 6', ': 3'), ['partitions-decreased partitions']);
});

test('a topic of an unknown tool, or in a place where it is not read, is listed', async () => {
  const files = {
    'bus.tf': 'resource "azurerm_servicebus_topic" "o" {\n  name = "orders"\n}\n',
    'other.yaml': 'apiVersion: pulsar.acme.io/v1\nkind: PulsarTopic\nmetadata: { name: orders }\n',
    'play.yaml':
      '- k8s:\n    definition:\n      apiVersion: kafka.strimzi.io/v1\n      kind: KafkaTopic\n      spec: { partitions: 3 }\n',
    'crd.yaml': 'kind: CustomResourceDefinition\nspec: { names: { kind: Topic }, default: { partitions: 1 } }\n',
    'values.yaml': 'numPartitions: 1\nprovisioning:\n  topics: []\n',
    'subscription.tf': 'resource "aws_sns_topic_subscription" "o" {\n  topic_arn = var.arn\n}\n',
  };
  const { notJudged } = await reportOf({}, files);
  assert.deepEqual(
    notJudged.map(({ path }) => path),
    ['bus.tf', 'other.yaml', 'play.yaml'],
  );
});

test('such a topic is listed beside those that are read, when its own part of the file changes', async () => {
  const [, known] = resource('aws_sns_topic', 'name = "alerts"', 'display_name = "Alerts"');
  const before = { 'main.tf': `${known}resource "azurerm_servicebus_topic" "o" {\n  name = "orders"\n}\n` };
  const listed = async (from, to) =>
    (await reportOf(before, { 'main.tf': before['main.tf'].replace(from, to) })).notJudged.length;
  assert.deepEqual([await listed('orders', 'sales'), await listed('Alerts', 'Alarms')], [1, 0]);
});

test('settings that are encoded as one text are still judged one by one', async () => {
  const [path, topic] = resource('aws_msk_topic', 'name = "orders"', 'configs = local.configs');
  const files = {
    [path]: `${topic}locals {\n  configs = jsonencode({ "retention.ms" = 900, "segment.ms" = 77 })\n}\n`,
  };
  assert.deepEqual(await rulesOfEdit(files, '77', '55'), []);
  assert.deepEqual(await rulesOfEdit(files, '900', '100'), ['setting-unknown retention']);
});

test("turning Bitnami's provisioning off needs a review, and its topics are still read", async () => {
  const values = (enabled) => ({
    'values.yaml': `provisioning:\n  enabled: ${enabled}\n  topics:\n    - { name: a, partitions: 9 }\n`,
  });
  assert.deepEqual(await rulesOfEdit(values(true), 'true', 'false'), ['setting-unknown condition']);
  assert.deepEqual(await rulesOfEdit(values(false), 'false', 'true'), []);
  assert.deepEqual(await rulesOfEdit(values(false), '9', '3'), ['partitions-decreased partitions']);
});

test('an SNS topic that becomes FIFO is replaced', async () => {
  const terraform = { 'main.tf': 'resource "aws_sns_topic" "o" {\n  name_prefix = "o"\n  #\n}\n' };
  assert.deepEqual(await rulesOfEdit(terraform, '#', 'fifo_topic = true'), ['recreated fifo']);
  assert.deepEqual(await rulesOfEdit(terraform, '#', 'fifo_topic = false'), []);
  const stack = { 'stack.cfn': 'Resources:\n  O:\n    Type: AWS::SNS::Topic\n    Properties: {}\n' };
  assert.deepEqual(await rulesOfEdit(stack, '{}', '{ FifoTopic: true }'), ['recreated fifo']);
});

test("a provider's alias may lead elsewhere, unless the topic says where it is", async () => {
  const topic = (type, more = '') => ({ 'main.tf': `resource "${type}" "o" {\n  name = "o"\n  ${more}\n  #\n}\n` });
  const unknown = ['setting-unknown provider'];
  assert.deepEqual(await rulesOfEdit(topic('kafka_topic'), '#', 'provider = kafka.eu'), unknown);
  assert.deepEqual(await rulesOfEdit(topic('aws_sns_topic', 'provider = aws.eu'), 'provider = aws.eu', ''), unknown);
  assert.deepEqual(await rulesOfEdit(topic('google_pubsub_topic'), '#', 'provider = google-beta'), []);
  assert.deepEqual(await rulesOfEdit(topic('google_pubsub_topic', 'project = "p"'), '#', 'provider = google.eu'), []);
});
