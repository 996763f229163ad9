import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findingsOf, rulesOf, rulesOfEdit } from './support.js';

const json = (value) => JSON.stringify(value, null, 1);
const topic = (body, label = 'orders', more = {}) => ({
  'main.tf.json': json({
    resource: { kafka_topic: { [label]: { '//': 'A note', name: 'orders', ...body } } },
    ...more,
  }),
});

test('a finding in `.tf.json` is at its line', async () => {
  const [{ rule, line }] = await findingsOf(topic({ partitions: 12 }), topic({ partitions: 3 }));
  assert.deepEqual([rule, line], ['topic-partitions-decreased', 7]);
});

test('the two syntaxes say the same, also in one module', async () => {
  const locals = { 'locals.tf': 'locals {\n  days = { long = 7 }\n}\n' };
  const native = {
    'main.tf': 'resource "kafka_topic" "orders" {\n  name = "orders"\n  config = { "retention.ms" = 604800000 }\n}\n',
  };
  const computed = topic({
    name: `or\${"ders"}`,
    config: { 'retention.ms': `\${lookup(local.days, "long") * 86400000}` },
  });
  assert.deepEqual(await rulesOf({ ...locals, ...native }, { 'main.tf': null, ...computed }), []);
  assert.deepEqual(await rulesOfEdit({ ...locals, ...computed }, 'long = 7', 'long = 1'), [
    'setting-unknown retention',
  ]);
});

test('blocks as lists, loops, variables and modules', async () => {
  const files = {
    'main.tf.json': json({
      variable: [{ names: [{ type: 'list(string)' }] }],
      module: { m: { source: './m', names: `\${var.names}` } },
    }),
    'terraform.tfvars.json': json({ names: ['a', 'b'] }),
    'm/main.tf.json': json({
      variable: { names: {} },
      resource: [
        {
          aiven_kafka_topic: {
            t: [{ for_each: `\${toset(var.names)}`, topic_name: `\${each.key}`, config: [{ retention_ms: 900 }] }],
          },
        },
      ],
    }),
  };
  assert.deepEqual(await rulesOf(files, { 'terraform.tfvars.json': json({ names: ['a'] }) }), ['removed']);
  assert.ok((await rulesOfEdit(files, '900', '100')).includes('retention-shortened retention'));
});

test('a new label needs its `moved` block, and broken JSON is invalid', async () => {
  const moved = { moved: [{ from: 'kafka_topic.orders', to: 'kafka_topic.sales' }] };
  assert.deepEqual(await rulesOf(topic({}), topic({}, 'sales')), ['recreated owner']);
  assert.deepEqual(await rulesOf(topic({}), topic({}, 'sales', moved)), []);
  assert.deepEqual(await rulesOfEdit(topic({}), '"name"', 'name'), ['file-invalid']);
});
