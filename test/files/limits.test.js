import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY, summary } from '../support/product.js';
import { avro, field, jsonSchema, proto } from '../support/schemas.js';
import { samples } from './samples.js';

const LEVELS = 50_000;
const nested = (open, inner, close) => open.repeat(LEVELS) + inner + close.repeat(LEVELS);
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const sample = (path) => samples.find((each) => each.path === path).before();
const yaml = (more) => ['order.yaml', sample('order.yaml') + more];

const PAST_A_LIMIT = {
  'nested JSON': ['order.json', sample('order.json').replace('"string"', nested('[', '', ']'))],
  'nested flow YAML': yaml(`examples: ${nested('{a: ', '1', '}')}`),
  'nested block YAML': yaml(`examples:\n${'- '.repeat(LEVELS)}1`),
  'unclosed braces': yaml(`examples: ${'{'.repeat(2_000_000)}`),
  'nested IDL': ['order.avdl', sample('order.avdl').replace('string', nested('array<', 'int', '>'))],
  'nested messages': ['order.proto', proto(nested('message A {', '', '}'))],
  'a nested option': ['order.proto', proto(`option (a) = ${nested('{a:', '1', '}')};`)],
  'nested HCL': ['topic.tf', sample('topic.tf').replace('6', nested('[', '', ']'))],
  'aliases of aliases': yaml(`x-0: &a0 [1]\n${lines(40, (at) => `x-${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`),
  'an alias inside itself': yaml('x-loop: &loop [*loop]'),
  'aliases of a long text': yaml(`x-text: &text ${'x'.repeat(100_000)}\nexamples:\n${lines(1000, () => '- *text')}`),
  'merges of merges': yaml(`x-0: &a0 {}\n${lines(2000, (at) => `x-${at + 1}: &a${at + 1} {<<: *a${at}, k${at}: 1}`)}`),
  'keys in one map': yaml(lines(100_000, (at) => `x-${at}: 1`)),
  channels: ['asyncapi.yaml', sample('asyncapi.yaml') + lines(2500, (at) => `  c${at}: {}`)],
  ...Object.fromEntries(
    samples.map(({ path, before }) => [`the size of ${path}`, [path, before() + ' '.repeat(4 * 2 ** 20)]]),
  ),
};

for (const [name, [path, text]] of Object.entries(PAST_A_LIMIT)) {
  test(`past a limit, the file is refused by name: ${name}`, async () => {
    const { verdict, findings } = await compare({ [path]: sample(path) }, { [path]: text });
    assert.deepEqual(
      [verdict, ...findings.map((finding) => [finding.rule, finding.path])],
      ['blocked', ['limit-exceeded', path]],
    );
  });
}

test('globs that would stall a regular expression are simply matched', async () => {
  const path = `${'a/'.repeat(50)}${'a'.repeat(200)}.avsc`;
  for (const glob of [`**/${'*a'.repeat(30)}b`, `${'**/a/'.repeat(25)}b`, `**/${'{a,a}'.repeat(40)}b`]) {
    const files = {
      [POLICY]: `ignore: ["${glob}"]`,
      CODEOWNERS: `${glob} @shop/orders`,
      'order.contract.yaml': `eventType: Order\nexamples: ["${glob}"]`,
      [path.replace('.avsc', '.json')]: '{}',
    };
    const report = await compare(
      { ...files, [path]: avro('Order', [field('note')]) },
      { ...files, [path]: avro('Order', []) },
    );
    assert.deepEqual(summary(report), ['field-removed note']);
  }
});

test('a break in an object too wide to prove is still found', async () => {
  const wide = (type) => ({
    'order.json': jsonSchema('Order', {
      ...Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`f${at}`, { type: 'string' }])),
      note: { type },
    }),
  });
  const report = await compare(wide('string'), wide('integer'));
  assert.deepEqual([report.classification, ...summary(report)], ['breaking', 'type-changed note']);
});
