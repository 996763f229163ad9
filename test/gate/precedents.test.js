// A step that a contract has taken twice only warns, and its nearest twins still need a review.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { POLICY } from '../support/product.js';
import { pullRequest } from '../support/repository.js';
import { field, jsonSchema, order, proto } from '../support/schemas.js';

function outcome(rule, ...patches) {
  const [finding, ...others] = pullRequest(...patches).report.findings.filter((each) => each.rule === rule);
  assert.deepEqual([finding.class, others], ['dangerous', []]);
  return finding.needs ?? finding.sanction.detail;
}
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

describe('an enum that keeps growing', () => {
  const values = (name, count) =>
    `enum ${name} { ${upTo(count)
      .map((n) => `${name}_${n} = ${n};`)
      .join(' ')} }`;
  const sale = (states, tiers = 1) => ({
    'sale.proto': proto(
      `${values('STATE', states)}\n${values('TIER', tiers)}\nmessage Sold { STATE state = 1; TIER tier = 2; }`,
    ),
  });
  const grown = (...patches) => outcome('enum-value-added', ...patches);
  const ROUTINE = 'This enum has grown before, and old readers can decode the value.';

  test('only warns the third time', () => {
    assert.equal(grown(sale(1), sale(3), sale(4)), 'review');
    assert.equal(grown(sale(1), sale(2), sale(3), sale(4)), ROUTINE);
  });

  test('is no precedent for another enum', () => {
    assert.equal(grown(sale(1), sale(2), sale(3), sale(3, 2)), 'review');
    const nested = (states, tiers) => ({
      'sale.proto': proto(
        `message Sold { ${values('STATE', states)} ${values('TIER', tiers)} STATE state = 1; TIER tier = 2; }`,
      ),
    });
    assert.equal(grown(nested(1, 1), nested(2, 1), nested(3, 1), nested(3, 2)), 'review');
    assert.equal(grown(nested(1, 1), nested(2, 1), nested(3, 1), nested(4, 1)), ROUTINE);
  });

  test('still needs a review where a record, a consumer or the policy asks for one', () => {
    for (const files of [
      { 'sale.contract.yaml': 'eventType: Sold\n' },
      { 'crm.contract.yaml': 'consumer: { name: crm, reads: [{ eventType: Sold }] }\n' },
      { [POLICY]: 'rules: { enum-value-added: block }\n' },
      { [POLICY]: 'compatibility: { protobuf: json }\n' },
    ])
      assert.equal(grown({ ...sale(1), ...files }, sale(2), sale(3), sale(4)), 'review', Object.values(files)[0]);
  });

  test('only warns in JSON too, which decodes with no schema', () => {
    const states = [1, 2, 3, 4].map((count) => ({
      'sold.json': jsonSchema('Sold', { state: { enum: upTo(count + 1) } }),
    }));
    assert.equal(grown(...states.slice(1)), 'review');
    assert.equal(grown(...states), ROUTINE);
  });

  test('needs a review each time that old readers fail on it', () => {
    const states = (more) =>
      [1, 2, 3, 4].map((count) =>
        order(field('state', { type: 'enum', name: 'State', symbols: upTo(count).map((n) => `S${n}`), ...more })),
      );
    assert.equal(grown(...states()), 'review');
    assert.equal(grown(...states({ default: 'S0' })), ROUTINE);
  });
});

describe('a new major version', () => {
  const version = (name) => ({
    [`sold/${name}.json`]: jsonSchema('Sold', { [`id${name[0]}`]: { type: 'string' } }, { required: [`id${name[0]}`] }),
  });
  const added = (names, more) =>
    outcome('major-version-added', Object.assign({}, more, ...names.map(version)), version('4.0.0'));

  test('only warns beside three earlier ones', () => {
    assert.equal(added(['1.0.0', '2.0.0', '3.0.0']), 'The earlier majors stay, and they came the same way.');
    assert.equal(added(['2.0.0', '3.0.0', '3.1.0']), 'review');
  });

  test('needs a way across for a known consumer', () => {
    const crm = { 'crm.contract.yaml': 'consumer: { name: crm, reads: [{ eventType: Sold }] }\n' };
    assert.equal(added(['1.0.0', '2.0.0', '3.0.0'], crm), 'review');
  });
});

describe('an optional property in a closed object', () => {
  const closed = (count) =>
    jsonSchema('Sold', Object.fromEntries(upTo(count).map((n) => [`p${n}`, { type: 'string' }])), {
      additionalProperties: false,
    });
  const file = (minor, count = minor + 1) => ({ [`sold/1.${minor}.0.json`]: closed(count) });
  const added = (...patches) => outcome('field-added', ...patches);

  test('only warns in the third version file that adds one', () => {
    const routine = 'Its closed objects have gained properties before, so readers do not hold them closed.';
    assert.equal(added({ ...file(0), ...file(1), ...file(2) }, file(3)), routine);
    assert.equal(added({ ...file(0, 2), ...file(1), ...file(2) }, file(3)), 'review');
  });

  test('becomes routine for a webhook too, unless the mode holds old readers', () => {
    const hook = (count) => {
      const post = { requestBody: { content: { 'application/json': { schema: JSON.parse(closed(count)) } } } };
      return { 'openapi.json': JSON.stringify({ openapi: '3.1.0', info: {}, webhooks: { sold: { post } } }) };
    };
    const verdictOf = (...patches) => pullRequest(...patches).report.verdict;
    assert.equal(verdictOf(hook(1), hook(2), hook(3)), 'blocked');
    assert.equal(verdictOf(hook(1), hook(2), hook(3), hook(4)), 'pass');
    const full = { [POLICY]: 'compatibility: { schema: full }\n' };
    assert.equal(verdictOf({ ...full, ...hook(1) }, hook(2), hook(3), hook(4)), 'blocked');
  });

  test('is no routine where the earlier additions were to an open object', () => {
    const edits = [1, 2, 3, 4].map((count) => file(0, count));
    assert.match(added(...edits), /^Its closed objects/);
    const open = edits.map(({ 'sold/1.0.0.json': text }) => ({ 'sold/1.0.0.json': text.replace('false', 'true') }));
    assert.equal(added(...open.slice(0, 3), ...edits.slice(2)), 'review');
  });
});

test('an Avro file whose unions already default to a later null may have one more', () => {
  const last = (name, value = null, type = ['string', 'null']) => field(name, type, { default: value });
  const verdictOf = (before, added) => pullRequest(order(...before), order(...before, added)).report.verdict;
  assert.equal(verdictOf([last('a')], last('b')), 'pass');
  assert.equal(verdictOf([], last('b')), 'blocked');
  assert.equal(verdictOf([last('a')], last('b', 'x', ['null', 'string'])), 'blocked');
});
