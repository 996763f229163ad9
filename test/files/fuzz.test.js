import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { stringify } from 'yaml';
import { compare, POLICY, summary } from '../support/product.js';
import { pullRequest } from '../support/repository.js';
import { avro, field, jsonSchema, order } from '../support/schemas.js';
import { samples } from './samples.js';

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 8, numRuns });
const joined = (parts, maxLength, between = '') =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((list) => list.join(between));

const SIGNS = [...'{}[]()<>"\'`\\/*&!|#@%:;,.=-?$ \t\n', '---\n', '{{', '}}', '/*', '<<', '\n  ', '1e999', 'é', ''];
const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(6), joined(SIGNS, 3)), { minLength: 1, maxLength: 3 })
    .map((cuts) => cuts.reduce((rest, [at, length, sign]) => rest.slice(0, at) + sign + rest.slice(at + length), text));

for (const { path, before } of samples) {
  test(`damage to ${path} gives a report whose lines are in the file`, () =>
    holds(100, damaged(before()), async (text) => {
      const { findings } = await compare({ [path]: before() }, { [path]: text });
      const most = Math.max(text.split('\n').length, before().split('\n').length);
      for (const { line = 1 } of findings) assert.ok(line >= 1 && line <= most);
    }));
}

for (const [path, text] of Object.entries({
  CODEOWNERS: '* @shop/all\n/events/**/*.avsc @shop/orders a@example.com # Ours\nold\\ events/ @shop/old\n',
  'services/Crm/index.md': '---\nid: Crm\nowners: [sales]\nreceives:\n  - id: OrderPlaced\n---\n# About\n',
  'catalog-info.yaml':
    'apiVersion: backstage.io/v1alpha1\nkind: Component\nmetadata: { name: crm }\nspec:\n  consumesApis: [OrderPlaced]\n',
})) {
  test(`damage to ${path} hides no break`, () =>
    holds(100, damaged(text), async (broken) => {
      const report = await compare({ ...order(field('note')), [path]: broken }, { ...order(), [path]: broken });
      assert.ok(summary(report).includes('field-removed note'));
    }));
}

test('a damaged pattern is compared or refused', () =>
  holds(100, damaged('^(?:[a-z]{2,3}|\\d+)-\\p{L}*(x|y)?$'), async (pattern) => {
    const schema = (own) => ({ 'order.json': jsonSchema('Order', { note: { type: 'string', pattern: own } }) });
    assert.notEqual((await compare(schema('^#$'), schema(pattern))).classification, 'none');
  }));

test('a schema means the same in JSON and in any style of YAML', () => {
  const value = fc.oneof(joined(SIGNS, 8), fc.jsonValue({ maxDepth: 2 }));
  const style = fc.record({
    collectionStyle: fc.constantFrom('block', 'flow', 'any'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
    indentSeq: fc.boolean(),
  });
  return holds(150, value, style, async (only, options) => {
    const schema = (type) => JSON.parse(jsonSchema('Order', { state: { const: only }, note: { type } }));
    const text = stringify(schema('integer'), options);
    const report = await compare(
      { 'order.schema.yaml': JSON.stringify(schema('string')) },
      { 'order.schema.yaml': text },
    );
    assert.deepEqual(summary(report), ['type-changed note']);
    assert.match(text.split('\n')[report.findings[0].line - 1], /note|integer/);
  });
});

test('globs match as they do in picomatch', () => {
  const segments = ['a', 'b', 'ab', '*', '**', 'a*', '*b', '?', '[a-b]', '[^a]', '{a,ab}', '{a/b,b}', '*.avsc', 'a.*'];
  const paths = fc.uniqueArray(joined(['a', 'b', 'ab', '.a'], 3, '/'), { minLength: 6, maxLength: 6 });
  return holds(150, joined(segments, 3, '/'), paths, async (glob, stems) => {
    const files = stems.map((stem, at) => [`${stem}.avsc`, avro(`Order${at}`, [field('note')])]);
    const policy = { [POLICY]: `ignore: ["${glob}"]` };
    const { contracts } = await compare(policy, { ...policy, ...Object.fromEntries(files) });
    const isIgnored = picomatch([glob, `${glob}/**`], { dot: true, fastpaths: false });
    const judged = files.map(([path]) => path).filter((path) => !isIgnored(path));
    assert.deepEqual(contracts.map(({ path }) => path).sort(), judged.sort());
  });
});

test("any name that git can hold is read back from git's output", () => {
  const name = joined([...':"\'\\*?[ \t\né-#', 'R100', '100644', '日本'], 5);
  const paths = [...new Set(fc.sample(name, { seed: 8, numRuns: 60 }))].map((stem) => `${stem}x.avsc`);
  const files = (type) => Object.fromEntries(paths.map((path, at) => [path, avro(`Order${at}`, [field('id', type)])]));
  const { findings } = pullRequest(files('string'), files('int')).report;
  const broken = findings.filter(({ rule }) => rule === 'type-changed');
  assert.deepEqual(broken.map(({ path }) => path).sort(), paths.sort());
});
