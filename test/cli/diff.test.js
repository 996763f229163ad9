import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evolvent, POLICY, summary } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { avro, field, jsonSchema, ORDER, optional, order, proto } from '../support/schemas.js';

/** A folder that is no repository. */
function folderWith(files) {
  const folder = new Repository(scratchFolder());
  folder.write(files);
  return folder.dir;
}

function diff(cwd, ...args) {
  // With no PATH there is no git.
  const run = evolvent(cwd, ['diff', '--format', 'json', ...args], { env: {} });
  return { ...run, found: run.status < 2 ? summary(JSON.parse(run.stdout)) : undefined };
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const [OLD, NEW] = [order()[ORDER], order(field('currency'))[ORDER]];

test('two files are two states of one contract, whatever their names and folders', () => {
  for (const [before, after] of [
    ['a.avsc', 'b.avsc'],
    ['order.avsc.orig', 'order.avsc'],
    ['order.avsc', 'order.avsc.new'],
    ['saved', 'order.avsc'],
    ['v1/order.avsc', 'v2/order.avsc'],
    ['order [old].avsc', 'order (new).avsc'],
    ['order.avsc', 'build/order.avsc'],
    ['order.avsc', '.hidden/node_modules/order.avsc'],
  ]) {
    const dir = folderWith({ [before]: OLD, [after]: NEW, 'other.avsc': '{' });
    const { status, found } = diff(dir, before, after);
    assert.deepEqual([status, found], [1, ['required-field-added currency']], after);
    assert.deepEqual(diff(scratchFolder(), `${dir}/${before}`, `${dir}/${after}`).found, found, after);
  }
  assert.deepEqual(diff(folderWith(order()), ORDER, ORDER).found, []);
});

test('each side reads its own imports, and a change in one counts', () => {
  const formats = {
    'order.avsc': (type) => ({
      'order.avsc': avro('OrderPlaced', [field('total', 'Money')]),
      'money.avsc': avro('Money', [field('cents', type === 'string' ? type : 'long')]),
    }),
    'shop/order.proto': (type) => ({
      'shop/order.proto': proto('import "common/money.proto";\nmessage OrderPlaced { Money total = 1; }'),
      'common/money.proto': proto(`message Money { ${type === 'string' ? type : 'int64'} cents = 1; }`),
    }),
    'events/order.json': (type) => ({
      'events/order.json': jsonSchema('OrderPlaced', { total: { $ref: '../common/money.json' } }),
      'common/money.json': jsonSchema('Money', { cents: { type } }),
    }),
  };
  for (const [path, filesFor] of Object.entries(formats)) {
    const dir = folderWith({ ...under('old', filesFor('integer')), ...under('new', filesFor('string')) });
    for (const cwd of [dir, scratchFolder()]) {
      const { status, found, stderr } = diff(cwd, `${dir}/old/${path}`, `${dir}/new/${path}`);
      assert.equal(status, 1, path + stderr);
      assert.match(found.join(), /^[a-z-]+ total\.cents$/, path);
    }
  }
});

test("a copy that was saved elsewhere borrows the new file's imports", () => {
  const event = (...more) => avro('OrderPlaced', [field('total', 'Money'), ...more]);
  const copy = `${folderWith({ 'old.avsc': event() })}/old.avsc`;
  const dir = folderWith({ 'order.avsc': event(optional('note')), 'money.avsc': avro('Money', [field('cents')]) });
  assert.deepEqual(diff(dir, copy, 'order.avsc').found, ['field-added note']);
});

test("two folders are judged by the old one's policy, or by --mode", () => {
  const policy = { [POLICY]: 'compatibility: { schema: none, semanticReviewRequired: false }\n' };
  const dir = folderWith({
    ...under('old', { ...order(), ...policy }),
    ...under('new', { ...order(field('currency')), ...policy, 'paid.avsc': avro('OrderPaid', []) }),
  });
  const { status, found } = diff(dir, 'old', 'new/');
  assert.deepEqual([status, found], [0, ['required-field-added currency', 'event-added']]);
  assert.equal(diff(dir, 'old', 'new', '--mode', 'backward').status, 1);
});

test('--mode applies to two files, and the text offers no flag that diff lacks', () => {
  const dir = folderWith({ 'a.avsc': OLD, 'b.avsc': NEW });
  assert.equal(JSON.parse(diff(dir, 'a.avsc', 'b.avsc', '--mode', 'forward').stdout).classification, 'dangerous');
  assert.doesNotMatch(evolvent(dir, ['diff', 'a.avsc', 'b.avsc']).stdout, /--approve/);
});

test('what cannot be compared never passes', () => {
  const dir = folderWith({ 'a.avsc': OLD, 'broken.avsc': '{\n"type": }', 'notes.json': '{}', 'empty/notes.txt': '' });
  for (const [args, cause] of [
    [['a.avsc', 'gone.avsc'], /`gone.avsc` does not exist/],
    [['a.avsc', '.'], /two files or two folders/],
    [['broken.avsc', 'a.avsc'], /broken\.avsc:2/],
    [['notes.json', 'notes.json'], /notes\.json` is not Avro/],
  ]) {
    const { status, stderr } = diff(dir, ...args);
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, cause);
  }
  assert.deepEqual(diff(dir, 'a.avsc', 'broken.avsc').found, ['file-invalid']);
  assert.notEqual(diff(dir, 'a.avsc', 'notes.json').status, 0);
});

test('two files of different formats cannot be compared', () => {
  const dir = folderWith({ 'a.avsc': OLD, 'b.proto': proto('message OrderPlaced { string id = 1; }') });
  const { status, stderr } = diff(dir, 'a.avsc', 'b.proto');
  assert.equal(status, 2);
  assert.match(stderr, /Give two files of one format/);
});

test("a topic's change blames no schema", () => {
  const topic = (retention) => `topic: { name: orders, retention: ${retention} }`;
  const dir = folderWith({ 'old/t.contract.yaml': topic('90d'), 'new/t.contract.yaml': topic('7d') });
  const { stdout } = evolvent(dir, ['diff', 'old', 'new']);
  assert.match(stdout, /Replay +Old messages cannot be replayed as before/);
  assert.doesNotMatch(stdout, /schema/);
});
