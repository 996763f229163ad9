import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY, summary } from '../support/product.js';

async function edit(format, glob, path, text) {
  const policy = { [POLICY]: `contracts: [{ paths: ["${glob}"], format: ${format} }]\n` };
  return compare({ ...policy, [path]: text }, { ...policy, [path]: text.replace('6', '3') });
}

const SETTINGS = { 'a.json': '{ "name": "orders", "shards": 6 }', 'a.yaml': 'name: orders\nshards: 6\n' };

for (const [format, path, text = SETTINGS[path]] of [
  ['topic', 'a.yaml'],
  ['topic', 'a.tf', 'resource "acme_stream" "a" {\n  shards = 6\n}\n'],
  ['asyncapi', 'a.yaml'],
  ['avro', 'a.json'],
  ['avro', 'a.thrift', 'struct A { 6: string id }'],
  ['json-schema', 'a.json'],
  ['json-schema', 'a.yaml', 'openapi: 3.0.0\npaths: { /v6: {} }\n'],
  ['protobuf', 'a.proto', 'struct A { 6: string id }'],
]) {
  test(`${path} that is forced to be ${format}, and is not, is invalid`, async () => {
    const report = await edit(format, 'in', `in/${path}`, text);
    assert.deepEqual([report.verdict, summary(report)], ['blocked', ['file-invalid']]);
  });
}

test('another extension is refused where the glob spells it out', async () => {
  const { findings } = await edit('protobuf', 'in/*.{proto,txt}', 'in/a.txt', 'message A { string id = 6; }');
  assert.match(
    findings[0].message,
    /The policy gives it `format: protobuf`, and that is read only from `.proto` files/,
  );
  assert.deepEqual(summary(await edit('protobuf', 'in/**', 'in/a.txt', 'Version 6')), []);
});

test('what only serves the contracts beside it is in order', async () => {
  for (const [format, path, text] of [
    ['topic', 'variables.tf', 'variable "n" {\n  default = 6\n}\n'],
    ['topic', 'kustomization.yaml', 'namespace: v6\n'],
    ['topic', 'empty.yaml', '# Until version 6\n'],
    ['topic', 'a.contract.yaml', 'consumer: { name: v6 }\n'],
  ])
    assert.equal((await edit(format, 'in', `in/${path}`, text)).verdict, 'pass', path);
});
