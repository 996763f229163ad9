// Each tool that defines topics, as a row. A row is all that it takes to recognise its files and to read them.
import type { Tool } from './topic.js';

export interface ObjectTool extends Tool {
  /** The API groups. */
  groups: readonly string[];
  kind: string;
}

/** Its `id` is a resource's type, or a module's `source`. */
export interface ResourceTool extends Tool {
  /** The address of the topic inside a module. */
  inner?: string;
}

export interface DocumentTool extends Tool {
  /** All of them match the text of its files. */
  signs: readonly RegExp[];
  /** Pointers that lead somewhere in each of its topics. */
  has: readonly string[];
}

const OBJECT = { name: '/metadata/name', owner: '/metadata/name', namespace: '/metadata/namespace' };
const namedBy = (pointer: string): Partial<Tool> => ({ ...OBJECT, name: [pointer, OBJECT.name] });

const CROSSPLANE = {
  ...namedBy('/metadata/annotations/crossplane.io~1external-name'),
  cluster: ['/spec/providerConfigRef/name', '/spec/forProvider/project', '/spec/forProvider/region'],
  keptBy: { at: '/spec/deletionPolicy', value: 'Orphan' },
};
const ACK = {
  ...OBJECT,
  name: '/spec/name',
  cluster: '/metadata/annotations/services.k8s.aws~1region',
  keptBy: { at: '/metadata/annotations/services.k8s.aws~1deletion-policy', value: 'retain' },
};
const STRIMZI = {
  ...namedBy('/spec/topicName'),
  kind: 'KafkaTopic',
  partitions: '/spec/partitions',
  config: '/spec/config',
};
const aiven = (config: string): Partial<Tool> => ({
  retention: `${config}/retention_ms`,
  retentionBytes: `${config}/retention_bytes`,
  cleanupPolicy: `${config}/cleanup_policy`,
  tombstoneRetention: `${config}/delete_retention_ms`,
});
/** Only a FIFO topic with an archive keeps messages. */
const sns = (archive: string, fifo: string): Partial<Tool> => ({
  broker: 'sns',
  fifo,
  retention: `${archive}/MessageRetentionPeriod`,
  retentionUnit: 'days',
});
const kinesis = (retention?: Tool['retention']): Partial<Tool> => ({
  broker: 'kinesis',
  retention,
  retentionUnit: 'hours',
});

/** Kubernetes objects, and files that are written like them. */
export const OBJECT_TOOLS: readonly ObjectTool[] = [
  {
    id: 'strimzi',
    groups: ['kafka.strimzi.io'],
    ...STRIMZI,
    cluster: '/metadata/labels/strimzi.io~1cluster',
    keptBy: { at: '/metadata/annotations/strimzi.io~1managed', value: 'false' },
  },
  {
    id: 'jikkou',
    groups: ['kafka.jikkou.io'],
    kind: 'KafkaTopic',
    name: '/metadata/name',
    partitions: '/spec/partitions',
    config: '/spec/configs',
    configMaps: '/spec/configMapRefs',
    absentBy: { at: '/metadata/annotations/jikkou.io~1delete', value: 'true' },
  },
  {
    id: 'nais',
    groups: ['kafka.nais.io'],
    kind: 'Topic',
    name: '/metadata/name',
    namePrefix: '/metadata/namespace',
    owner: '/metadata/name',
    partitions: '/spec/config/partitions',
    retention: '/spec/config/retentionHours',
    retentionUnit: 'hours',
    retentionBytes: '/spec/config/retentionBytes',
    cleanupPolicy: '/spec/config/cleanupPolicy',
    cluster: '/spec/pool',
    keptUnless: { at: '/metadata/annotations/kafka.nais.io~1removeDataWhenResourceIsDeleted', value: 'true' },
    defaults: { partitions: 1, retention: '168h', retentionBytes: -1 },
  },
  {
    id: 'confluent',
    groups: ['platform.confluent.io'],
    kind: 'KafkaTopic',
    ...namedBy('/spec/name'),
    partitions: '/spec/partitionCount',
    config: '/spec/configs',
    cluster: ['/spec/kafkaClusterRef/name', '/spec/kafkaRestClassRef/name', '/spec/kafkaRest/kafkaClusterID'],
  },
  {
    id: 'confluent-blueprints',
    groups: ['apps.cpc.platform.confluent.io'],
    kind: 'KafkaTopic',
    ...namedBy('/spec/name'),
    partitions: '/spec/parameters/partitions',
    config: '/spec/parameters/configs',
    cluster: '/spec/kafkaClusterRefs/0/name',
  },
  {
    id: 'redpanda',
    groups: ['cluster.redpanda.com'],
    kind: 'Topic',
    ...namedBy('/spec/overwriteTopicName'),
    partitions: '/spec/partitions',
    config: '/spec/additionalConfig',
    cluster: '/spec/cluster/clusterRef/name',
  },
  {
    id: 'aiven',
    groups: ['aiven.io'],
    kind: 'KafkaTopic',
    ...namedBy('/spec/topicName'),
    partitions: '/spec/partitions',
    ...aiven('/spec/config'),
    cluster: ['/spec/project', '/spec/serviceName'],
    keptBy: { at: '/metadata/annotations/controllers.aiven.io~1deletion-policy', value: 'Orphan' },
  },
  {
    id: 'crossplane-kafka',
    groups: ['topic.kafka.crossplane.io', 'topic.kafka.m.crossplane.io'],
    kind: 'Topic',
    ...CROSSPLANE,
    partitions: '/spec/forProvider/partitions',
    config: '/spec/forProvider/config',
  },
  {
    id: 'crossplane-pubsub',
    groups: ['pubsub.gcp.upbound.io', 'pubsub.gcp.m.upbound.io', 'pubsub.gcp.crossplane.io'],
    kind: 'Topic',
    ...CROSSPLANE,
    broker: 'pubsub',
    retention: '/spec/forProvider/messageRetentionDuration',
  },
  {
    id: 'crossplane-kinesis',
    groups: ['kinesis.aws.upbound.io', 'kinesis.aws.m.upbound.io', 'kinesis.aws.crossplane.io'],
    kind: 'Stream',
    ...CROSSPLANE,
    ...kinesis(['/spec/forProvider/retentionPeriod', '/spec/forProvider/retentionPeriodHours']),
  },
  {
    id: 'crossplane-sns',
    groups: ['sns.aws.upbound.io', 'sns.aws.m.upbound.io'],
    kind: 'Topic',
    ...CROSSPLANE,
    ...sns('/spec/forProvider/archivePolicy', '/spec/forProvider/fifoTopic'),
  },
  {
    id: 'crossplane-aws-sns',
    groups: ['sns.aws.crossplane.io'],
    kind: 'Topic',
    ...CROSSPLANE,
    name: '/spec/forProvider/name',
    broker: 'sns',
    fifo: '/spec/forProvider/fifoTopic',
  },
  {
    id: 'config-connector',
    groups: ['pubsub.cnrm.cloud.google.com'],
    kind: 'PubSubTopic',
    ...namedBy('/spec/resourceID'),
    broker: 'pubsub',
    retention: '/spec/messageRetentionDuration',
    cluster: '/metadata/annotations/cnrm.cloud.google.com~1project-id',
    keptBy: { at: '/metadata/annotations/cnrm.cloud.google.com~1deletion-policy', value: 'abandon' },
  },
  { id: 'ack-kinesis', groups: ['kinesis.services.k8s.aws'], kind: 'Stream', ...ACK, ...kinesis() },
  { id: 'ack-sns', groups: ['sns.services.k8s.aws'], kind: 'Topic', ...ACK, broker: 'sns', fifo: '/spec/fifoTopic' },
  {
    id: 'nack',
    groups: ['jetstream.nats.io'],
    kind: 'Stream',
    ...namedBy('/spec/name'),
    broker: 'nats',
    subjects: '/spec/subjects',
    retention: '/spec/maxAge',
    retentionBytes: '/spec/maxBytes',
    retentionMessages: '/spec/maxMsgs',
    retentionPerSubject: '/spec/maxMsgsPerSubject',
    retentionPolicy: '/spec/retention',
    zeroIs: -1,
    cluster: '/spec/account',
    keptBy: { at: '/spec/preventDelete', value: 'true' },
  },
];

export const DOCUMENT_TOOLS: readonly DocumentTool[] = [
  {
    id: 'topicctl',
    signs: [/^meta:/m, /\bpartitions:/],
    has: ['/meta/name', '/spec/partitions'],
    name: '/meta/name',
    partitions: '/spec/partitions',
    retention: '/spec/retentionMinutes',
    retentionUnit: 'minutes',
    zeroIs: null,
    config: '/spec/settings',
    cluster: ['/meta/cluster', '/meta/region'],
    environment: '/meta/environment',
    consumers: '/meta/consumers',
  },
  {
    id: 'bitnami',
    signs: [/\bprovisioning["']?\s*:/, /\btopics["']?\s*:/],
    has: ['/name'],
    // The chart's values also stand in a parent chart's, a Flux release and an Argo CD application.
    each: '/**/provisioning/topics',
    name: '/name',
    partitions: ['/partitions', '/../../numPartitions'],
    config: '/config',
    disabledBy: { at: '/../../enabled', value: 'false' },
  },
];

const RETAINED = { keptBy: { at: '/DeletionPolicy', value: 'Retain' } };

export const CLOUDFORMATION_TOOLS: readonly ResourceTool[] = [
  {
    id: 'AWS::MSK::Topic',
    name: '/Properties/TopicName',
    partitions: '/Properties/PartitionCount',
    config: '/Properties/Configs',
    cluster: '/Properties/ClusterArn',
    ...RETAINED,
  },
  { id: 'AWS::Kinesis::Stream', name: '/Properties/Name', ...kinesis('/Properties/RetentionPeriodHours'), ...RETAINED },
  {
    id: 'AWS::SNS::Topic',
    name: '/Properties/TopicName',
    ...sns('/Properties/ArchivePolicy', '/Properties/FifoTopic'),
    ...RETAINED,
  },
];

const IN_REGION = { cluster: ['/provider', '/region'] };

export const TERRAFORM_TOOLS: readonly ResourceTool[] = [
  {
    id: 'confluent_kafka_topic',
    name: '/topic_name',
    partitions: '/partitions_count',
    config: '/config',
    cluster: ['/kafka_cluster/id', '/provider'],
    defaults: { partitions: 6, retention: '7d', retentionBytes: -1 },
  },
  { id: 'kafka_topic', name: '/name', partitions: '/partitions', config: '/config', cluster: '/provider' },
  {
    id: 'aiven_kafka_topic',
    name: '/topic_name',
    partitions: '/partitions',
    ...aiven('/config'),
    cluster: ['/project', '/service_name'],
  },
  {
    id: 'redpanda_topic',
    name: '/name',
    partitions: '/partition_count',
    config: '/configuration',
    cluster: '/cluster_api_url',
  },
  { id: 'aws_msk_topic', name: '/name', partitions: '/partition_count', config: '/configs', cluster: '/cluster_arn' },
  {
    id: 'google_managed_kafka_topic',
    name: '/topic_id',
    partitions: '/partition_count',
    config: '/configs',
    cluster: ['/location', '/cluster'],
  },
  {
    id: 'google_pubsub_topic',
    broker: 'pubsub',
    name: '/name',
    retention: '/message_retention_duration',
    cluster: '/project',
  },
  { id: 'aws_kinesis_stream', name: '/name', ...kinesis('/retention_period'), ...IN_REGION },
  { id: 'aws_sns_topic', name: ['/name', '/name_prefix'], ...sns('/archive_policy', '/fifo_topic'), ...IN_REGION },
  {
    id: 'jetstream_stream',
    broker: 'nats',
    name: '/name',
    subjects: '/subjects',
    retention: '/max_age',
    retentionUnit: 'seconds',
    retentionBytes: '/max_bytes',
    retentionMessages: '/max_msgs',
    retentionPerSubject: '/max_msgs_per_subject',
    retentionPolicy: '/retention',
    zeroIs: -1,
    cluster: '/provider',
  },
];

/** Modules of Terraform's registry that make one topic. */
export const TERRAFORM_MODULES: readonly ResourceTool[] = [
  {
    id: 'terraform-google-modules/pubsub/google',
    broker: 'pubsub',
    inner: 'google_pubsub_topic.topic[0]',
    name: '/topic',
    retention: '/topic_message_retention_duration',
    cluster: '/project_id',
    absentBy: { at: '/create_topic', value: 'false' },
  },
  {
    id: 'terraform-aws-modules/sns/aws',
    inner: 'aws_sns_topic.this[0]',
    name: '/name',
    ...sns('/archive_policy', '/fifo_topic'),
    cluster: '/region',
    absentBy: { at: '/create', value: 'false' },
  },
];
