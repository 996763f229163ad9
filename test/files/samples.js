// One small contract of each kind, with a field of any name, before and after a break.
import { avro, field, jsonSchema, proto } from '../support/schemas.js';

const properties = (name, type) => `type: object\nproperties:\n  ${name}:\n    type: ${type}\n`;
const indent = (text, width) => text.replace(/^(?=.)/gm, ' '.repeat(width));
const typed = (path, comment, write, [old, next]) => ({
  path,
  comment,
  rule: 'type-changed',
  before: (name = 'note') => write(name, old),
  after: (name = 'note') => write(name, next),
});
const topic = (path, write) => ({ ...typed(path, '#', write, [6, 3]), rule: 'topic-partitions-decreased' });

export const samples = [
  typed('order.avsc', '//', (name, type) => avro('Order', [field(name, type)]), ['string', 'int']),
  typed('order.avdl', '//', (name, type) => `protocol Shop {\n  record Order {\n    ${type} ${name};\n  }\n}\n`, [
    'string',
    'int',
  ]),
  typed('order.proto', '//', (name, type) => proto(`message Order {\n  ${type} ${name} = 1;\n}`), ['string', 'int32']),
  typed('order.json', '//', (name, type) => jsonSchema('Order', { [name]: { type } }), ['string', 'integer']),
  typed('order.yaml', '#', (name, type) => `title: Order\n${properties(name, type)}`, ['string', 'integer']),
  typed(
    'asyncapi.yaml',
    '#',
    (name, type) => `asyncapi: 3.0.0
info: { title: Shop, version: 1.0.0 }
channels:
  orders:
    messages:
      Order:
        payload:
${indent(properties(name, type), 10)}`,
    ['string', 'integer'],
  ),
  topic(
    'topic.yaml',
    (name, count) => `apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: ${name}
spec:
  partitions: ${count}
  config:
    ${name}: 1
`,
  ),
  topic(
    'topic.tf',
    (name, count) =>
      `resource "kafka_topic" "${name}" {\n  name = "${name}"\n  partitions = ${count}\n  config = { ${name} = 1 }\n}\n`,
  ),
  topic('topic.contract.yaml', (name, count) => `topic:\n  name: ${name}\n  partitions: ${count}\n`),
];
