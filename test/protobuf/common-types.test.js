import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { ROOT, summary } from '../support/product.js';
import { pullRequest, scratchFolder } from '../support/repository.js';
import { proto } from '../support/schemas.js';
import { counted, FILE, judge, order } from './support.js';

const GOOGLE = `${ROOT}node_modules/google-gax/build/protos/`;
const holding = (type, path, more = '') =>
  order(`${type} price = 1; ${more}`, '', (body) => proto(`import "${path}";\n${body}`));
const money = (more) => holding('google.type.Money', 'google/type/money.proto', more);
const date = holding('google.type.Date', 'google/type/date.proto');
const COPY = 'proto/google/type/money.proto';
const copy = fs.readFileSync(`${GOOGLE}google/type/money.proto`, 'utf8');

test("a change between Google's or Confluent's types is a break with a witness", async () => {
  const others = [
    date,
    holding('google.rpc.Status', 'google/rpc/status.proto'),
    holding('google.type.LatLng', 'google/type/latlng.proto'),
  ];
  const decimals = ['type', 'types'].map((folder) =>
    holding('confluent.type.Decimal', `confluent/${folder}/decimal.proto`),
  );
  for (const [before, after] of [...others.map((other) => [money(), other]), ...decimals.map((each) => [each, date])]) {
    const [finding, ...more] = counted(await judge(before, after));
    assert.deepEqual(
      [finding.class, finding.path, finding.witnesses !== undefined, more],
      ['breaking', FILE, true, []],
    );
  }
});

test('every built-in file can be imported, with all that it uses', async () => {
  const paths = fs
    .readdirSync(GOOGLE, { recursive: true })
    .filter((path) => /^google\/(type|rpc)\/.*\.proto$/.test(path));
  const fields = paths.map((path, at) => {
    const [, scope, name] = /^package (.+);[\s\S]*?^(?:message|enum) (\w+)/m.exec(
      fs.readFileSync(GOOGLE + path, 'utf8'),
    );
    return `${scope}.${name} f${at} = ${at + 1};`;
  });
  const imports = paths.map((path) => `import "${path}";`).join('\n');
  const [before, after] = [fields, fields.map((each) => each.replace(/^\S+/, 'double'))].map((list) =>
    proto(`${imports}\nmessage Order { ${list.join('\n')} }`),
  );
  assert.ok(paths.length > 20);
  assert.deepEqual(summary(await judge(before, after)).sort(), paths.map((_, at) => `type-changed f${at}`).sort());
});

test('a missing import of one is named', async () => {
  const [finding] = counted(await judge(order(''), order('google.type.PostalAddress to = 1;')));
  assert.match(finding.message, /import "google\/type\/postal_address\.proto";/);
});

test("the repository's own copy wins", async () => {
  const own = (text) => ({ [FILE]: money(), [COPY]: text });
  const edited = copy.replace('int64 units', 'string units');
  assert.equal((await judge(own(copy), own(edited))).classification, 'breaking');
  assert.equal((await judge(own(edited), { [FILE]: money() })).classification, 'breaking');
});

test('deleting a true copy is no removal, then or later', () => {
  const start = { [FILE]: money(), [COPY]: copy };
  const { status, report } = pullRequest(start, { [COPY]: null });
  assert.deepEqual([status, summary(report)], [0, []]);
  const later = pullRequest(
    start,
    { [COPY]: null },
    { [FILE]: money('bool gift = 2;') },
    { [FILE]: money('bool gift = 2; bool paid = 3;') },
  );
  assert.deepEqual(summary(later.report), ['field-added paid']);
});

test('they are loaded only when imported', async () => {
  const dist = scratchFolder();
  fs.cpSync(`${ROOT}dist`, dist, { recursive: true, filter: (path) => !path.includes('common-texts') });
  const { compare } = await import(`${dist}/library.js`);
  const timed = holding('google.protobuf.Timestamp', 'google/protobuf/timestamp.proto');
  assert.equal((await compare({}, { [FILE]: timed })).verdict, 'pass');
  await assert.rejects(compare({}, { [FILE]: date }), /common-texts/);
});

test("the bundle carries the makers' licences", () => {
  const notices = fs.readFileSync(`${ROOT}dist/THIRD-PARTY-NOTICES.txt`, 'utf8');
  assert.match(notices, /^google-gax .*\s+Apache License/m);
  assert.match(notices, /^@confluentinc\/schemaregistry .*\s+The MIT License.*\s+Copyright .* Confluent/m);
});
