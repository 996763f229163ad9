import assert from 'node:assert/strict';
import { test } from 'node:test';
import { summary } from '../support/product.js';
import { RegistryServer } from '../support/registry.js';
import { checkUnder } from '../support/registry-check.js';
import { avro, field, ORDER, optional, order, proto } from '../support/schemas.js';

const policyOf = ({ url }, more = '') => `registry: { url: "${url}" }\n${more}`;
const record = (body) => ({ 'events/order.contract.yaml': `eventType: OrderPlaced\n${body}` });
const ON_ORDERS = { ...order(), ...record('publishedTo: [orders]') };
const NOTED = order(optional('note'));

test('every output says which subject was checked, or which names were tried', async (context) => {
  const registry = await RegistryServer.start(context);
  const outputs = () =>
    Promise.all(
      ['json', 'text', 'markdown'].map((format) => checkUnder(policyOf(registry), ON_ORDERS, NOTED, {}, format)),
    );
  const [{ report }, ...unfound] = await outputs();
  assert.deepEqual(report.contracts[0].subjectsTried, ['orders-value', 'orders-shop.OrderPlaced', 'shop.OrderPlaced']);
  for (const { stdout } of unfound) assert.match(stdout, /No subject was found for .*Tried: .?orders-value/s);

  registry.register('orders-value', order()[ORDER]);
  const [{ report: second }, ...found] = await outputs();
  assert.equal(second.contracts[0].registry.subject, 'orders-value');
  for (const { stdout } of found) assert.match(stdout, /checked against the subject .?orders-value/);
});

test('a stated subject that does not exist needs a review, unless the contract is new', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register('orders-value', order()[ORDER]);
  const [right, wrong] = [record('subject: orders-value'), record('subject: order-value')];
  const needs = async (before, after) =>
    (await checkUnder(policyOf(registry, 'extends: relaxed'), before, after)).report.findings.find(
      ({ rule }) => rule === 'registry-subject-missing',
    )?.needs;
  const answers = await Promise.all([
    needs({ ...order(), ...wrong }, NOTED),
    needs({ ...order(), ...right }, wrong),
    needs({ ...order(), ...right }, { ...NOTED, ...wrong }),
    needs({ ...order(), ...wrong }, { ...NOTED, ...right }),
    needs({}, { ...order(), ...wrong }),
  ]);
  assert.deepEqual(answers, ['review', 'review', 'review', undefined, undefined]);
});

test('files that are named after their subjects need no record', async (context) => {
  const registry = await RegistryServer.start(context);
  const files = (...more) => ({
    'parcels-key.avsc': avro('Key', [field('code'), ...more]),
    'parcels-value.avsc': avro('Scanned', [field('code'), ...more]),
  });
  for (const [path, text] of Object.entries(files())) registry.register(path.replace('.avsc', ''), text);
  const { report } = await checkUnder(policyOf(registry), files(), files(optional('note')));
  assert.deepEqual(
    report.contracts.map(({ registry: { subject } }) => subject),
    ['parcels-key', 'parcels-value'],
  );
});

test('a name that the credentials may not read is passed over only when another holds the contract', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.mayRead = (subject) => subject.startsWith('shop.');
  const denied = await checkUnder(policyOf(registry), ON_ORDERS, NOTED);
  assert.equal(denied.status, 2);
  assert.match(denied.stderr, /refused access to the subject `orders-value`/);
  registry.register('shop.OrderPlaced', order()[ORDER]);
  const { report } = await checkUnder(policyOf(registry), ON_ORDERS, NOTED);
  assert.equal(report.contracts[0].registry.subject, 'shop.OrderPlaced');
});

test('drift that breaks is dangerous, and blocks only where the policy says so', async (context) => {
  const driftOf = async (rogue, more) => {
    const registry = await RegistryServer.start(context);
    registry.globalMode = 'NONE';
    registry.register('shop.OrderPlaced', order(rogue)[ORDER]);
    const count = field('count', 'int');
    const { report } = await checkUnder(policyOf(registry, more), order(count), order(count, optional('note')));
    assert.deepEqual(summary(report), ['registry-drift', 'field-added note']);
    return [report.findings[0].class, report.verdict];
  };
  assert.deepEqual(await driftOf(field('count', 'long')), ['dangerous', 'pass']);
  assert.deepEqual(await driftOf(field('count', 'long'), 'rules: { registry-drift: block }'), ['dangerous', 'blocked']);
});

test("a subject makes an event of a call's message and of a fixture", async (context) => {
  const job = (values) =>
    proto(
      `enum State { STATE_UNSPECIFIED = 0; ${values} }\nmessage Job { State state = 1; }\nservice Jobs { rpc Get(Job) returns (Job); }`,
    );
  const sample = (type) => avro('Sample', [field('n', type)]);
  for (const [subject, path, before, after, type, lighter] of [
    ['shop.v1.Job', 'job.proto', job(''), job('STATE_PAUSED = 1;'), 'PROTOBUF', 'api'],
    ['shop.Sample', 'test/sample.avsc', sample('int'), sample('string'), 'AVRO', 'fixture'],
  ]) {
    const registry = await RegistryServer.start(context);
    const outcome = async () => {
      const { report } = await checkUnder(policyOf(registry), { ...order(), [path]: before }, { [path]: after });
      return [report.verdict, report.contracts.find(({ name }) => name === subject)?.role ?? 'fixture'];
    };
    assert.deepEqual(await outcome(), ['pass', lighter]);
    registry.register(subject, before, { schemaType: type });
    assert.deepEqual(await outcome(), ['blocked', 'event']);
  }
});

test("Terraform's `confluent_schema` names the subject of the file that it registers", async (context) => {
  const registry = await RegistryServer.start(context);
  registry.register('sales', order()[ORDER]);
  const resource = `resource "confluent_schema" "o" {\n  subject_name = "sales"\n  format = "AVRO"\n  schema = file("${ORDER}")\n}\n`;
  const { report } = await checkUnder(policyOf(registry), { ...order(), 'main.tf': resource }, NOTED);
  const asked = report.contracts.map((each) => each.registry?.subject ?? each.subjectsTried);
  assert.deepEqual([report.verdict, asked.filter(Boolean)], ['pass', ['sales']]);
});
