// Each of these would run for hours if work followed expansion or a pattern could backtrack.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answers, compareFiles, compareSchemas, integer, object, text } from './support.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (prefix, count, make) => Object.fromEntries(times(count, (index) => [prefix + index, make(index)]));
const to = (index) => ({ $ref: `#/$defs/d${index}` });
const chain = (length, link, last) => ({
  ...to(0),
  $defs: { ...named('d', length, (index) => link(to(index + 1))), [`d${length}`]: last },
});
const worst = ({ contracts: [{ backward, forward }] }) => [backward, forward];

for (const [name, link] of [
  ['properties', (next) => object({ a: next, b: next }, { required: ['a', 'b'] })],
  ['allOf', (next) => ({ allOf: [next, next] })],
]) {
  test(`references that double at each level through ${name} are decided`, async () => {
    const report = await compareSchemas(chain(60, link, text), chain(60, link, integer));
    assert.deepEqual(worst(report), ['incompatible', 'incompatible']);
  });
}

test('an edit below the nesting limit is never safe', async () => {
  const link = (next) => object({ a: next });
  const report = await compareSchemas(chain(1000, link, text), chain(1000, link, integer));
  assert.equal(report.verdict, 'blocked');
  assert.ok(!worst(report).includes('compatible'));
});

test('a pattern that backtracks is matched in linear time, also for the witness', async () => {
  const hostile = `${'a'.repeat(60)}!`;
  const report = await compareSchemas({ const: hostile }, { const: hostile, pattern: '^(a+)+$' });
  assert.equal(report.findings[0].witnesses[0].message, hostile);
});

test('patterns with too many states to compare are unknown', async () => {
  const report = await compareSchemas({ pattern: '^(a|b)*a(a|b){40}$' }, { pattern: '^[ab]*a[ab]{40}$' });
  assert.deepEqual(answers(report), ['pattern-changed unknown/unknown']);
  assert.equal(report.verdict, 'blocked');
});

test('a break whose least message is huge is still a break', async () => {
  const report = await compareSchemas({ ...text, maxLength: 2 ** 31 - 1 }, { ...text, maxLength: 2 ** 30 });
  assert.deepEqual(answers(report), ['constraint-tightened breaks/ok']);
});

test('everyday edits to large schemas are decided', async () => {
  const graph = (more) => ({
    ...to(0),
    $defs: named('d', 200, (index) =>
      object({
        ...named('r', 4, (step) => ({ type: 'array', items: to((index * 7 + step * 31 + 1) % 200) })),
        ...(index === 100 && more),
      }),
    ),
  });
  const union = (more) => ({
    oneOf: times(150, (index) => object({ kind: { const: `k${index}` }, ...more }, { required: ['kind'] })),
  });
  const conditions = (more) =>
    object({ id: text, ...more }, { dependentSchemas: named('flag', 40, (index) => object({ [`x${index}`]: text })) });
  for (const large of [graph, union, conditions]) {
    assert.deepEqual(worst(await compareSchemas(large({}), large({ note: text }))), ['compatible', 'compatible']);
  }
});

test('megabytes of escapes or spaces do not trouble the search for contracts', async () => {
  const report = await compareFiles(
    {},
    {
      'a.json': object({ id: text }, { description: '\n'.repeat(1e6) }),
      'b.yaml': `properties:\n  type:${' '.repeat(1e6)}x\n`,
    },
  );
  assert.deepEqual(answers(report), ['event-added']);
});
