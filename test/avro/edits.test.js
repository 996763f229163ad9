import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyEdit, summary } from '../support/product.js';
import { field, ORDER, optional, order } from '../support/schemas.js';
import { array, enumOf, judged, record } from './support.js';

const minified = (files) => ({ [ORDER]: JSON.stringify(JSON.parse(files[ORDER])) });
const idl = (body, types = '') => ({
  'order.avdl': `protocol P {\n  ${types}\n  record OrderPlaced {\n    string orderId;\n    ${body}\n  }\n}\n`,
});
const status = (symbols, more) => field('status', enumOf('Status', symbols, more));
const place = (name, more) => field('place', record(name, [field('x')], more));
const currency = (value) => field('currency', 'string', { default: value });

/** Before, after, and the findings that are left once the suggested edit is applied. */
const JSON_CASES = [
  [[], [field('note')], ['field-added note']],
  [[], [field('note', ['null', 'string'])], ['field-added note']],
  [[], [field('note', ['int', 'null', 'string'])], ['field-added note']],
  [[], [field('tags', array('string'))], ['field-added tags']],
  [[], [place('Place')], ['field-added place']],
  [[field('note')], [field('remark')], ['field-renamed remark']],
  [[optional('note')], [optional('remark')], ['field-renamed remark']],
  [[place('Place')], [place('Spot')], ['type-renamed place']],
  [[place('Place')], [place('geo.Spot', { aliases: ['Site'] })], ['type-renamed place']],
  [[currency('EUR')], [currency('USD')], []],
  [[status(['A', 'B', 'C'])], [status(['A', 'C'])], []],
  [[status(['A', 'B'])], [status(['B'])], []],
  [[status(['A', 'B'], { default: 'A' })], [status(['A', 'B'])], []],
  [[status(['A', 'B'], { default: 'A' })], [status(['A', 'B'], { default: 'B' })], []],
];

const IDL_CASES = [
  [idl(''), idl('string note;'), ['field-added note']],
  [idl(''), idl('/** Why. */ string? note;'), ['field-added note']],
  [idl(''), idl('@logicalType("timestamp-micros") long at;'), ['field-added at']],
  [idl(''), idl('union { int, null } n;'), ['field-added n']],
  [idl(''), idl('map<int> counts;'), ['field-added counts']],
  [idl('string note;'), idl('string remark;'), ['field-renamed remark']],
  [idl('A a;', 'record A { int x; }'), idl('B a;', '/** Doc. */\n  record B { int x; }'), ['type-renamed']],
  [idl('A a;', 'record A { int x; }'), idl('B a;', '@aliases(["Z"]) record B { int x; }'), ['type-renamed']],
  [idl('string currency = "EUR";'), idl('string currency = "USD";'), []],
  [idl('', 'enum E { A, B }'), idl('', 'enum E { A }'), []],
  [idl('', 'enum E { A, B } = A;'), idl('', 'enum E { A, B }'), []],
  [idl('', 'enum E { A, B } = A;'), idl('', 'enum E { A, B } = B;'), []],
];

const CASES = [
  ...JSON_CASES.flatMap(([before, after, left]) => [
    [order(...before), order(...after), left],
    [order(...before), minified(order(...after)), left],
  ]),
  ...IDL_CASES,
];

for (const [index, [before, after, left]] of CASES.entries()) {
  test(`suggested edit ${index + 1} mends replay`, async () => {
    const { findings } = await judged(before, after);
    assert.equal(findings.length, 1);
    assert.equal(findings[0].blocking, true);
    const report = await judged(before, applyEdit(after, findings[0].edit));
    assert.deepEqual(summary(report), left);
    for (const finding of report.findings) assert.equal(finding.backward, 'compatible');
  });
}

test('an edit keeps the layout of its file', async () => {
  const after = order(field('note'));
  const { findings } = await judged(order(), after);
  assert.equal(findings[0].edit.text, '      "type": ["null", "string"],\n      "default": null');
});

test('no edit touches a type that several IDL fields share', async () => {
  const { findings } = await judged(idl('string a;'), idl('string a, b;'));
  assert.deepEqual(
    findings.map(({ rule, edit }) => [rule, edit]),
    [['required-field-added', undefined]],
  );
});
