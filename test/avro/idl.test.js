import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { summary } from '../support/product.js';
import { avro, field, optional } from '../support/schemas.js';
import { array, decimal, enumOf, fixed, json, judged, logical, map, record } from './support.js';

const IDL = `// A line comment, and /* a block */ with "quotes".
/** The shop. */
@namespace("shop") @version("1")
protocol Shop {
  enum Status { OTHER, /** Still open. */ OPEN } = OTHER;
  @aliases(["Digest"]) fixed Hash(16);
  @namespace("geo") record Place { double lat = -1.5e2; double lon = 0x10; }
  /**
   * An order
   * was placed.
   */
  record OrderPlaced {
    /** Its id. */
    string @aliases(["id"]) @order("ignore") orderId;
    string? note = null;
    int? retries = 3;
    union { null, geo.Place } place = null;
    array<map<long>> counts = [{ "a": 1 }];
    string \`error\` = "a\\t\\"b\\u00e9", record = "";
    date day; time_ms time; timestamp_ms at; local_timestamp_ms local; uuid ref;
    decimal(9, 2) total;
    @logicalType("timestamp-micros") long? exact = null;
    Status status = "OPEN";
    Hash hash;
    boolean paid = false;
  }
}
`;

const TYPES = [
  enumOf('Status', ['OTHER', 'OPEN'], { default: 'OTHER' }),
  fixed('Hash', 16, { aliases: ['Digest'] }),
  record('geo.Place', [field('lat', 'double', { default: -150 }), field('lon', 'double', { default: 16 })]),
  record(
    'OrderPlaced',
    [
      field('orderId', 'string', { aliases: ['id'], doc: 'Its id.' }),
      optional('note'),
      field('retries', ['int', 'null'], { default: 3 }),
      optional('place', 'geo.Place'),
      field('counts', array(map('long')), { default: [{ a: 1 }] }),
      field('error', 'string', { default: 'a\t"bé' }),
      field('record', 'string', { default: '' }),
      field('day', logical('int', 'date')),
      field('time', logical('int', 'time-millis')),
      field('at', logical('long', 'timestamp-millis')),
      field('local', logical('long', 'local-timestamp-millis')),
      field('ref', logical('string', 'uuid')),
      field('total', decimal(9, 2)),
      optional('exact', logical('long', 'timestamp-micros')),
      field('status', 'Status', { default: 'OPEN' }),
      field('hash', 'Hash'),
      field('paid', 'boolean', { default: false }),
    ],
    { doc: 'An order\nwas placed.' },
  ),
];

test('IDL means what its JSON form means', async () => {
  const protocol = json({ protocol: 'Shop', namespace: 'shop', types: TYPES });
  assert.deepEqual(summary(await judged({ 'shop.avpr': protocol }, { 'shop.avdl': IDL })), ['contract-moved']);
});

test('a finding points at the line of the field', async () => {
  const { findings } = await judged(
    { 'shop.avdl': IDL },
    { 'shop.avdl': IDL.replace('decimal(9, 2)', 'decimal(9, 3)') },
  );
  assert.deepEqual(
    findings.map(({ rule, line }) => [rule, line]),
    [['decimal-scale-changed', 21]],
  );
});

test('the schema syntax names its event, even one that another record uses', async () => {
  const file = (...names) => ({
    'a.avdl': `namespace shop;\nschema Placed;\nrecord Placed { int n; }\n${names.map((name) => `record ${name} { Placed p; }`)}`,
  });
  const { findings } = await judged({}, file('Batch'));
  assert.deepEqual(
    findings.map(({ rule, contract }) => `${rule} ${contract}`),
    ['event-added shop.Placed', 'event-added shop.Batch'],
  );
});

const money = (type) => `namespace shop; record Money { ${type} cents; }`;
const importing = (line) => `@namespace("shop") protocol P { ${line} record Paid { Money total; } }`;

const IMPORTS = [
  ['idl', 'import idl "../types/money.avdl";', 'types/money.avdl', money],
  [
    'schema',
    'import schema "../types/money.avsc";',
    'types/money.avsc',
    (type) => avro('Money', [field('cents', type)]),
  ],
  [
    'protocol',
    'import protocol "../types/m.avpr";',
    'types/m.avpr',
    (type) => json({ protocol: 'shop.M', types: [record('Money', [field('cents', type)])] }),
  ],
  ['through another file', 'import idl "../types/all.avdl";', 'types/money.avdl', money],
  ['from a class path', 'import idl "shared/money.avdl";', 'lib/main/shared/money.avdl', money],
];

for (const [name, line, path, text] of IMPORTS) {
  test(`an import (${name}) outranks a nearer definition`, async () => {
    const rest = {
      'events/paid.avdl': importing(line),
      'events/decoy.avdl': money('boolean'),
      'types/all.avdl': 'import idl "money.avdl"; import idl "all.avdl";',
    };
    const { findings } = await judged({ ...rest, [path]: text('long') }, { ...rest, [path]: text('int') });
    assert.deepEqual(
      findings.map(({ rule, events }) => [rule, events]),
      [['type-changed', ['shop.Paid']]],
    );
  });
}

test('an import that leads nowhere falls back to the name', async () => {
  const rest = { 'events/paid.avdl': importing('import idl "../../generated/gone.avdl";') };
  const { findings } = await judged({ ...rest, 'm.avdl': money('long') }, { ...rest, 'm.avdl': money('int') });
  assert.deepEqual(findings[0].events, ['shop.Paid']);
});

const elsewhere = (type) => `@namespace("bank") protocol M { record Money { ${type} cents; } }`;

test('a name that misses the namespace of an imported type is invalid, and mending it changes nothing', async () => {
  const types = { 'money.avdl': elsewhere('long') };
  const wrong = { ...types, 'paid.avdl': importing('import idl "money.avdl";') };
  const broken = await judged(types, wrong);
  assert.match(broken.findings[0].message, /`shop.Money` is not defined. Did you mean `bank.Money`\?/);
  assert.equal(broken.classification, 'breaking');
  const mended = await judged(wrong, { ...types, 'paid.avdl': wrong['paid.avdl'].replace('Money', 'bank.Money') });
  assert.deepEqual(summary(mended), []);
});

test('a name is not taken for a slip when its import comes from another module', async () => {
  const types = { 'bank/money.avdl': elsewhere('long') };
  const report = await judged(types, { ...types, 'shop/paid.avdl': importing('import idl "money.avdl";') });
  assert.equal(report.findings[0].rule, 'reference-unresolved');
});

test('messages are compared, and what they carry is no event', async () => {
  const protocol = (body) => ({
    'p.avdl': `protocol P { error Oops { string why; } record Query { int n; } ${body} }`,
  });
  const before = protocol('int ask(Query q, int depth = 1) throws Oops; void ping() oneway;');
  const report = await judged(before, protocol('string ask(Query q, int depth = 1) throws Oops;'));
  assert.deepEqual(summary(report).sort(), ['protocol-message-removed ping', 'type-changed ask.response']);
  assert.ok(!summary(await judged({}, before)).includes('event-added'));
});

const BROKEN = [
  ['record R {\n  int a\n  int b;\n}', 2, /expected `;`, but found `int`/],
  ['record R {\n  int a;\n', 3, /the file ends/],
  ['enum E { A, B }\nrecord R {\n  E e = A;\n}', 3, /text in quotes/],
  ['record R {\n  string a = "x;\n}', 2, /string is not closed/],
  ['\n/* record R {}', 2, /comment is not closed/],
  ['record R {\n  int a; # note\n}', 2, /`#` does not belong/],
  ['record R {\n  int a;\n  long a;\n}', 3, /two fields named `a`/],
  ['record R {\n  int a;\n  strng b;\n}', 3, /Did you mean `string`/],
  ['record R {\n  int a;\n  int b = "1";\n}', 3, /does not suit its type/],
  ['', 1, /expected a protocol/],
];

for (const [text, line, cause] of BROKEN) {
  test(`${JSON.stringify(text)} is invalid at line ${line}`, async () => {
    const [finding] = (await judged({}, { 'a.avdl': text })).findings;
    assert.deepEqual([finding.rule, finding.line], ['file-invalid', line]);
    assert.match(finding.message, cause);
  });
}

const PIECES = [
  ...'{}()[]<>,;:=?@"`\\\n',
  '/*',
  '*/',
  '/**',
  '//',
  'null',
  'union',
  'record',
  'enum',
  'import idl',
  'protocol',
  '0x',
  '-',
  '1e999',
  '__proto__',
  '\u{1F600}',
  '@type("x")',
  '@name(1)',
  '@fields([])',
  '@default({})',
];

function damaged(text, pieces) {
  const cut = fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom('', ...pieces));
  return fc
    .array(cut, { minLength: 1, maxLength: 3 })
    .map((cuts) =>
      cuts.reduce((result, [at, length, piece]) => result.slice(0, at) + piece + result.slice(at + length), text),
    );
}

for (const [path, text] of [
  ['shop.avdl', IDL],
  ['shop.avsc', JSON.stringify(TYPES, null, 1)],
]) {
  test(`damage to ${path} always gives a report whose lines are in the file`, async () => {
    const property = fc.asyncProperty(damaged(text, PIECES), async (after) => {
      const { findings } = await judged({ [path]: text }, { [path]: after });
      for (const { line = 1, message } of findings) {
        assert.ok(line >= 1 && line <= after.split('\n').length, message);
        assert.doesNotMatch(message, /undefined|\[object /);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 400 });
  });
}
