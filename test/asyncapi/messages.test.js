import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { pullRequest } from '../support/repository.js';
import { avro, field, jsonSchema, optional, proto } from '../support/schemas.js';
import {
  AVRO,
  counted,
  FILE,
  filesOf,
  integer,
  object,
  orders,
  outcome,
  PROTOBUF,
  paid,
  placed,
  ref,
  report,
  text,
  v2,
  v3,
} from './documents.js';

const record = (name, ...fields) => JSON.parse(avro(name, fields));
const inAvro = (schema) => orders({ payload: { schemaFormat: AVRO, schema } });

describe('payloads', () => {
  test('inline Avro is read by Avro rules, with a witness and a line in the document', async () => {
    const side = (type) => inAvro(record('OrderPlaced', field('id'), field('count', type)));
    const [finding, ...others] = counted(await report(side('int'), side('string')));
    assert.deepEqual([finding.rule, finding.field, finding.path, others], ['type-changed', 'count', FILE, []]);
    assert.match(filesOf(side('string'))[FILE].split('\n')[finding.line - 1], /count|string/);
    assert.ok(finding.witnesses.length > 0);
  });

  test('Avro may refer to one component twice', async () => {
    const money = ref('#/components/schemas/Money');
    const side = (type) => ({
      ...inAvro(record('OrderPlaced', field('net', money), field('tax', money))),
      components: { schemas: { Money: record('Money', field('cents', type)) } },
    });
    assert.deepEqual(await outcome(side('long'), side('string')), ['breaking type-changed net.cents']);
  });

  test('inline Protobuf, in version 2', async () => {
    const side = (fields) =>
      v2({
        orders: {
          subscribe: { message: { schemaFormat: PROTOBUF, payload: proto(`message OrderPlaced { ${fields} }`) } },
        },
      });
    const result = await report(side('string a = 1; string b = 2;'), side('string a = 2; string b = 1;'));
    assert.equal(result.classification, 'breaking');
    assert.deepEqual(await outcome(side('string a = 1;'), side('string a = 1; string b = 2;')), ['safe field-added b']);
  });

  const SHARED = [
    ['order.avsc', AVRO, (type) => avro('Order', [field('id', type)]), 'string', 'long'],
    ['order.avdl', AVRO, (type) => `protocol P { record Order { ${type} id; } }`, 'string', 'long'],
    ['order.proto', PROTOBUF, (type) => proto(`message Order { ${type} id = 1; }`), 'string', 'int64'],
    [
      'order.json',
      'application/schema+json;version=draft-07',
      (type) => jsonSchema('Order', { id: { type } }),
      'string',
      'integer',
    ],
  ];
  for (const [name, schemaFormat, schema, was, is] of SHARED) {
    test(`a break in a shared ${name} is one finding, which lists the events`, async () => {
      const payload = { schemaFormat, schema: ref(`../schemas/${name}`) };
      const side = (type) => ({
        'api/asyncapi.yaml': v3({ orders: { messages: { OrderPlaced: { payload }, OrderPaid: { payload } } } }),
        [`schemas/${name}`]: schema(type),
      });
      const [finding, ...others] = counted(await report(side(was), side(is)));
      assert.deepEqual([finding.class, finding.path, others], ['breaking', `schemas/${name}`, []]);
      assert.deepEqual(finding.events, ['OrderPaid', 'OrderPlaced']);
    });
  }

  test('an inline schema may move to a file', async () => {
    const schema = record('OrderPlaced', field('id'), optional('note'));
    const result = await report(inAvro(schema), { [FILE]: inAvro(ref('order.avsc')), 'order.avsc': schema });
    assert.equal(result.verdict, 'pass');
  });

  test('another schema format is one break, whatever else goes with it', async () => {
    const payload = { schemaFormat: AVRO, schema: record('OrderPlaced', field('orderId')) };
    const [before, after] = [placed({ contentType: 'application/json' }), { payload, contentType: 'avro/binary' }];
    assert.deepEqual(await outcome(orders(before), orders(after)), ['breaking schema-format-changed']);
  });

  test('a format with no engine is undecided when it changes', async () => {
    const side = (schema) => orders({ payload: { schemaFormat: 'application/raml+yaml;version=1.0', schema } });
    assert.deepEqual(await outcome(side('string'), { ...side('string'), id: 'urn:shop' }), []);
    assert.deepEqual(await outcome(side('string'), side('number')), ['dangerous change-undecided']);
  });

  test('a payload may be described later, but not dropped', async () => {
    assert.deepEqual(await outcome(orders({}), orders(placed())), []);
    assert.deepEqual(await outcome(orders(placed()), orders({})), ['breaking payload-removed']);
  });

  test('earlier versions of a payload must still replay', () => {
    const version = (...fields) => filesOf(inAvro(record('OrderPlaced', field('id'), ...fields)));
    const { report } = pullRequest(version(), version(field('n', 'int', { default: 0 })), version(field('n', 'int')));
    assert.deepEqual(
      counted(report).map((finding) => [finding.class, finding.field]),
      [['breaking', 'n']],
    );
  });
});

describe('headers', () => {
  const side = (headers) => orders(placed({ headers }));

  test('are fields under `headers`', async () => {
    assert.deepEqual(await outcome(side(object({ trace: text })), side(object({ trace: integer }))), [
      'breaking type-changed headers.trace',
    ]);
  });

  test('none stated means none sent', async () => {
    for (const none of [undefined, object({})]) {
      assert.deepEqual(await outcome(side(none), side(object({ trace: text }))), ['safe field-added headers.trace']);
      assert.deepEqual(await outcome(side(none), side(object({ trace: text }, ['trace']))), [
        'breaking required-field-added headers.trace',
      ]);
      assert.deepEqual(await outcome(side(object({ trace: text })), side(none)), [
        'breaking field-removed headers.trace',
      ]);
    }
  });

  test('an edit to a trait in another file is one finding for all its messages', async () => {
    const traits = [ref('common/traits.yaml#/traced')];
    const messages = {
      OrderPlaced: placed({ traits, headers: object({ shop: text }) }),
      OrderPaid: paid({ traits, headers: object({ bank: text }) }),
      Plain: { traits },
    };
    const files = (trace) => ({
      [FILE]: v3({ orders: { messages } }),
      'common/traits.yaml': { traced: { headers: object({ trace: ref('#/trace') }) }, trace },
    });
    assert.deepEqual(await outcome(files(text), files(integer)), ['breaking type-changed headers.trace']);
  });

  test('a header may move into a trait', async () => {
    const after = placed({ headers: object({ shop: text }), traits: [{ headers: object({ trace: text }) }] });
    assert.deepEqual(await outcome(side(object({ shop: text, trace: text })), orders(after)), []);
  });
});

describe('Kafka keys', () => {
  const side = (key, action = 'send') => orders(placed({ bindings: { kafka: { key } } }), { action });

  test('another type, another field or none at all is breaking', async () => {
    const key = (...fields) => record('Key', field('id'), ...fields);
    for (const [before, after] of [
      [text, integer],
      [key(), key(optional('region'))],
      [text, key()],
      [text, undefined],
    ]) {
      assert.deepEqual(await outcome(side(before), side(after)), ['breaking message-key-changed']);
    }
  });

  test('words and examples are no change, and a new value moves no old key', async () => {
    assert.deepEqual(await outcome(side(text), side({ ...text, description: 'The order.', examples: ['a'] })), []);
    const among = (...values) => side({ ...text, enum: values });
    assert.deepEqual(await outcome(among('eu', 'us'), among('eu', 'us', 'ap')), ['dangerous enum-value-added']);
  });

  test('a receiver may start or stop describing the key', async () => {
    assert.deepEqual(await outcome(side(text, 'receive'), side(undefined, 'receive')), []);
    assert.deepEqual(await outcome(side(undefined, 'receive'), side(text, 'receive')), []);
  });
});

describe('content types', () => {
  const side = (defaultContentType, contentType) =>
    v3(
      { orders: { messages: { OrderPlaced: placed({ contentType }), OrderPaid: paid({ contentType }) } } },
      { defaultContentType },
    );

  test('a new default is one break', async () => {
    assert.deepEqual(await outcome(side('application/json'), side('application/xml')), [
      'breaking content-type-changed',
    ]);
  });

  test('compare by meaning', async () => {
    assert.deepEqual(
      await outcome(side('application/json'), side('text/plain', 'Application/JSON; charset=UTF-8')),
      [],
    );
    assert.deepEqual(await outcome(side(), side('application/json')), []);
    assert.deepEqual(await outcome(side(), side('application/xml')), ['dangerous change-undecided']);
  });
});

test('a correlation id may be added, but not moved or removed', async () => {
  const side = (name) => orders(placed({ correlationId: name && { location: `$message.header#/${name}` } }));
  assert.deepEqual(await outcome(side(), side('trace')), []);
  assert.deepEqual(await outcome(side('trace'), side('request')), ['breaking correlation-id-changed']);
  assert.deepEqual(await outcome(side('trace'), side()), ['breaking correlation-id-changed']);
});
