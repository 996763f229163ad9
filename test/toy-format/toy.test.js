// A format that is only listed in formats/index.ts gets all that the gate does, with no edit anywhere else.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { build } from 'esbuild';
import { commonProtos } from '../../scripts/common-protos.js';
import { templates, texts, validators, yamlAsData } from '../../scripts/plugins.js';
import { ROOT, summary, TODAY } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';

const TOY = `${ROOT}test/toy-format/toy.ts`;
const folder = scratchFolder();

const listed = {
  name: 'toy',
  setup: (builder) =>
    builder.onLoad({ filter: /formats\/index\.ts$/ }, ({ path }) => ({
      contents: `import { toy } from '${TOY}';\n${readFileSync(path, 'utf8').replace('  topic,\n', '  topic, toy,\n')}`,
      loader: 'ts',
    })),
};

before(() =>
  build({
    entryPoints: [`${ROOT}src/cli/main.ts`],
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    loader: { '.wasm': 'file' },
    define: { PACKAGE_VERSION: '"0"' },
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    plugins: [listed, templates, texts, validators, yamlAsData, commonProtos],
  }),
);

const order = (...fields) => ({ 'order.toy': ['OrderPlaced', 'id: text', ...fields].join('\n') });

function run(repository, ...args) {
  return spawnSync(process.execPath, [`${folder}/main.mjs`, ...args], { cwd: repository.dir, encoding: 'utf8' }).stdout;
}

function checked(...patches) {
  const repository = new Repository();
  for (const patch of patches) repository.commit(patch);
  const report = JSON.parse(run(repository, 'check', '--base', 'HEAD~1', '--format', 'json', '--today', TODAY));
  return [report.verdict, ...summary(report)];
}

test("an edit to a topic's key blocks, though the format itself calls it compatible", () => {
  const topic = { 'orders.contract.yaml': 'topic: { name: orders, keySchema: order.toy }' };
  const [verdict, first] = checked({ ...topic, ...order() }, order('region?: text'));
  assert.deepEqual([verdict, first], ['blocked', 'topic-key-changed key']);
});

test('history, moves and retirement follow', () => {
  const moved = { 'order.toy': null, 'shop/order.toy': order()['order.toy'] };
  const reused = { 'shop/order.toy': order('note?: number')['order.toy'] };
  assert.deepEqual(checked(order('note?: text'), order(), moved, reused), ['blocked', 'type-changed note']);
  assert.deepEqual(checked(order(), { 'order.toy': null }), ['blocked', 'event-removed']);
});

test('so do deprecation and sunsets', () => {
  const repository = new Repository();
  repository.commit(order('note?: text'));
  run(repository, 'deprecate', 'OrderPlaced', 'note', '--today', '2026-01-01');
  assert.match(run(repository, 'sunsets', '--today', TODAY), /OrderPlaced\.note/);
  const record = { 'order.contract.yaml': repository.read('order.contract.yaml') };
  assert.deepEqual(checked({ ...order('note?: text'), ...record }, order()), ['pass', 'field-removed note']);
});

test('the compiler names what a format has yet to say', () => {
  const lacking = readFileSync(TOY, 'utf8').replaceAll('../../', ROOT).replace('  countsRevisions: false,\n', '');
  writeFileSync(`${folder}/lacking.mts`, lacking);
  const config = {
    extends: `${ROOT}tsconfig.json`,
    compilerOptions: { rootDir: '/', typeRoots: [`${ROOT}node_modules/@types`] },
    files: ['lacking.mts', TOY],
    include: [],
  };
  writeFileSync(`${folder}/tsconfig.json`, JSON.stringify(config));
  const { stdout } = spawnSync(`${ROOT}node_modules/.bin/tsc`, ['--noEmit', '-p', folder], { encoding: 'utf8' });
  assert.match(stdout.trim(), /^\S*lacking\.mts.*Property 'countsRevisions' is missing.*$/);
});
