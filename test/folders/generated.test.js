import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OVERRIDE, REASON, standing, startShop } from '../support/github/shop.js';
import { check, compare, POLICY, summary, TODAY } from '../support/product.js';
import { field, jsonSchema, ORDER, order } from '../support/schemas.js';
import { folderWith, repositoryWith } from './support.js';

const text = { type: 'string' };
const number = { type: 'number' };
const FILE = 'events/order-paid.json';
const paid = (properties) => ({ [FILE]: jsonSchema('OrderPaid', { id: text, ...properties }, { required: ['id'] }) });
const [OLD, BROKEN] = [paid({ total: number }), paid({ total: text })];
const shipped = { 'events/order-shipped.json': jsonSchema('OrderShipped', { carrier: text }) };

const flags = (base, head) => ['--generated-base', folderWith(base), '--generated-head', folderWith(head)];
const judge = (generatedBase, generatedHead, before = {}, after = before) =>
  compare(before, after, { generatedBase, generatedHead, today: TODAY });
const plain = repositoryWith({ 'README.md': 'Shop' }, { 'src/events.ts': 'export {};' });

test('a generated schema is judged beside the committed ones, at its path in the folder', () => {
  const repository = repositoryWith(order(), order(field('note')));
  const { status, report } = repository.checkLast(...flags(OLD, BROKEN));
  assert.deepEqual([status, summary(report).sort()], [1, ['required-field-added note', 'type-changed total']]);
  const { path, line, witnesses } = report.findings.find(({ rule }) => rule === 'type-changed');
  assert.deepEqual([path, line > 1, witnesses !== undefined], [FILE, true, true]);
});

test('a deployment is judged with them too', () => {
  const run = check(plain.dir, '--deployed', 'HEAD~1', '--head', 'HEAD', ...flags(OLD, BROKEN));
  assert.deepEqual([run.status, summary(run.report)], [1, ['type-changed total']]);
});

test('equal builds are no change, and a schema that one side lacks is added or removed', async () => {
  assert.deepEqual(plain.checkLast(...flags(OLD, OLD)).report.contracts, []);
  assert.deepEqual(summary(await judge(OLD, { ...OLD, ...shipped })), ['event-added']);
  const removed = await judge({ ...OLD, ...shipped }, OLD);
  assert.deepEqual([removed.verdict, summary(removed)], ['blocked', ['event-removed']]);
  assert.equal((await judge({ ...OLD, ...shipped }, { ...shipped, [FILE]: '' })).verdict, 'blocked');
});

test("the repository's policy and records apply to generated schemas", async () => {
  const entry = (settings) => ({ [POLICY]: `contracts:\n  - { paths: [events/**], ${settings} }\n` });
  assert.equal((await judge(OLD, BROKEN, entry('role: fixture'))).verdict, 'pass');
  assert.ok(
    summary(await judge(OLD, OLD, {}, entry('compatibility: { schema: none }'))).includes(
      'policy-loosened compatibility.schema',
    ),
  );
  const record = { 'paid.contract.yaml': `eventType: OrderPaid\nowner: payments\nknownConsumers: [billing]\n` };
  assert.match(JSON.stringify((await judge(OLD, BROKEN, record)).findings), /billing/);
});

test('a build cannot supply a policy or a record', async () => {
  const own = { [POLICY]: 'enforce: false\n', 'x.contract.yaml': 'kind: nonsense\n' };
  const report = await judge({ ...OLD, ...own }, { ...BROKEN, ...own, 'y.contract.yaml': '[' });
  assert.deepEqual([report.verdict, summary(report)], ['blocked', ['type-changed total']]);
});

test('no edit is suggested for what a build writes', async () => {
  const sides = [order(), order(field('note'))];
  const editsOf = ({ findings }) => findings.filter(({ edit }) => edit).length;
  assert.deepEqual([editsOf(await compare(...sides)), editsOf(await judge(...sides))], [1, 0]);
});

test('a committed schema sees the generated one that it refers to, also in its earlier versions', () => {
  const cart = (more) => ({
    'events/cart.json': jsonSchema('CartClosed', { paid: { $ref: 'order-paid.json' }, ...more }),
  });
  const repository = repositoryWith(cart(), cart({ a: text }), cart({ a: text, b: text }));
  assert.deepEqual(summary(repository.checkLast(...flags(OLD, OLD)).report), ['field-added b']);
  const { report } = repository.checkLast(...flags(OLD, BROKEN));
  assert.equal(report.contracts.find(({ name }) => name === 'CartClosed').backward, 'incompatible');
});

test('a generated schema takes the place of a committed one, and never hides an edit to it', async () => {
  assert.deepEqual(summary(await judge(OLD, BROKEN, OLD)), ['type-changed total']);
  assert.deepEqual(summary(await judge(OLD, BROKEN, OLD, BROKEN)), ['type-changed total']);
  assert.deepEqual(summary(await judge(OLD, OLD, OLD, {})), []);
  await assert.rejects(judge(order(), order(), order(), order(field('note'))), new RegExp(`edits \`${ORDER}\``));
});

test('a missing, empty, one-sided or shared folder cannot be checked', async () => {
  const [good, empty] = [folderWith(OLD), folderWith({ 'build.log': 'failed', 'package.json': '{}' })];
  const cases = [
    [[good, `${good}-not`], /--generated-head. does not exist/],
    [['', good], /--generated-base. does not exist/],
    [[good, `${good}/${FILE}`], /does not exist/],
    [[empty, good], /--generated-base. holds no schema\./],
    [[good, empty], /--generated-head. holds no schema\./],
    [[good, folderWith({ 'dist/order.json': BROKEN[FILE] })], /no schema that is judged.*dist/],
    [[good, `${good}/`], /overlaps/],
    [[good, `${good}/events`], /overlaps/],
    [[good], /--generated-head. is missing/],
  ];
  for (const [[base, head], cause] of cases) {
    const run = plain.checkLast('--generated-base', base, ...(head ? ['--generated-head', head] : []));
    assert.equal(run.status, 2);
    assert.match(run.stderr, cause);
  }
  await assert.rejects(compare({}, {}, { generatedHead: OLD }), /`generatedBase` must be/);
  await assert.rejects(judge({}, {}), /`generatedBase` holds no schema/);
});

test('a link is followed inside its folder, and never out of it', () => {
  const outside = folderWith({ 'private.json': jsonSchema('Private', { hunter2: text }) });
  const name = outside.split('/').at(-1);
  for (const link of [`${outside}/private.json`, `../${name}/private.json`, outside, 'README.md']) {
    const run = plain.checkLast(...flags(OLD, { ...OLD, 'more.json': { link } }));
    assert.equal(run.status, 2);
    assert.match(run.stderr, /more\.json.*leads to no file in it/);
    assert.doesNotMatch(run.stdout + run.stderr, /hunter2|Private/);
  }
  const links = { 'latest.json': { link: FILE }, current: { link: 'events' } };
  const { report } = plain.checkLast(...flags({ ...OLD, ...links }, { ...BROKEN, ...links }));
  assert.deepEqual(summary(report), ['type-changed total']);
});

test('folders in the work tree are not also judged as new files, which would hide a removal', () => {
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([path, each]) => [`${folder}/${path}`, each]));
  const repository = repositoryWith({ 'README.md': 'Shop' });
  repository.write({ ...under('was', { ...OLD, ...shipped }), ...under('is', OLD) });
  const { report } = check(repository.dir, '--generated-base', 'was', '--generated-head', 'is');
  assert.deepEqual(summary(report), ['event-removed']);
});

test('the action judges its inputs, and an approval ends with a push, since the approved build is gone', async () => {
  const { project, revisions } = await startShop();
  const pull = project.open(revisions.unrelated, { body: REASON });
  const inputs = (head) => ({ inputs: { 'generated-base': folderWith(OLD), 'generated-head': folderWith(head) } });
  assert.deepEqual(standing(await project.run(pull.opened, inputs(BROKEN))), ['total: blocks']);
  assert.ok(pull.comment.includes(FILE) && !pull.comment.includes(`/${FILE}`));
  assert.equal((await project.run(pull.label(OVERRIDE, 'admin'), inputs(BROKEN))).status, 0);
  const pushed = pull.push(project.revision({ 'src/events.ts': '' }, revisions.unrelated));
  assert.deepEqual(standing(await project.run(pushed, inputs(BROKEN))), ['total: blocks']);
});

test('the action cannot check with one side, or with a folder that the pull request made a link', async () => {
  const { project } = await startShop();
  const pull = project.open(project.revision({ out: { link: folderWith(OLD) }, own: { link: '.git' } }));
  for (const [head, cause] of [
    ['', /generated-head. is missing/],
    ['out', /through a link/],
    ['own', /through a link/],
  ]) {
    const run = await project.run(pull.opened, {
      inputs: { 'generated-base': folderWith(OLD), 'generated-head': head },
    });
    assert.deepEqual([run.status, run.outputs.verdict], [2, 'could-not-check']);
    assert.match(run.log, cause);
  }
});
