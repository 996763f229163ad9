// Runs the recipes of docs/generated.md, as the page gives them, with the real generators.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { blocksOf, play, Stage, sectionsOf } from '../support/manual.js';
import { compare, ROOT, summary, TODAY } from '../support/product.js';
import { repositoryWith } from './support.js';

const PAGE = 'docs/generated.md';
const SNAPSHOT = 'schemas/generated/OrderPlaced.json';
const EVENTS = {
  zod: "import { z } from 'zod';\nexport const OrderPlaced = z.object({ orderId: z.string(), total: z.number() });",
  TypeBox:
    "import Type from 'typebox';\nexport const OrderPlaced = Type.Object({ orderId: Type.String(), total: Type.Number() });",
  'TypeScript types': 'export interface OrderPlaced { orderId: string; total: number }',
};

const stepsOf = (heading) => sectionsOf(PAGE).find(({ title }) => title === heading).steps;
const [writer, staleCheck] = stepsOf('Commit snapshots');

function projectOf(heading, editScript = (text) => text) {
  const [events, [recipe]] = [EVENTS[heading], stepsOf(heading)];
  const repository = repositoryWith({
    '.gitignore': 'node_modules\n',
    'package.json': '{}',
    node_modules: { link: `${ROOT}node_modules` },
    [writer.file]: writer.text,
    [recipe.file]: editScript(recipe.text),
  });
  /** Gives the snapshot of the events with these words in place of others. */
  const build = (from = '', to = '') => {
    assert.ok(events.includes(from));
    repository.write({ 'src/events.ts': events.replace(from, to) });
    execFileSync('node_modules/.bin/tsx', ['scripts/write-schemas.ts'], { cwd: repository.dir });
    return { [SNAPSHOT]: repository.read(SNAPSHOT) };
  };
  return { repository, build };
}

const judge = (generatedBase, generatedHead) => compare({}, {}, { generatedBase, generatedHead, today: TODAY });

const RECIPES = {
  zod: ['total: z.number()', 'note: z.string().optional()', 'total: z.string()'],
  TypeBox: ['total: Type.Number()', 'note: Type.Optional(Type.String())', 'total: Type.String()'],
  'TypeScript types': ['total: number', 'note?: string', 'total: string'],
};

for (const [heading, [total, optional, retyped]] of Object.entries(RECIPES)) {
  test(`the recipe for ${heading} passes an optional field and blocks a changed type`, async () => {
    const { repository, build } = projectOf(heading);
    const first = build();
    const grown = await judge(first, build(total, `${total}, ${optional}`));
    assert.deepEqual([grown.verdict, summary(grown)], ['pass', ['field-added note']]);
    repository.commit(first);
    build(total, retyped);
    repository.commit();
    const { status, report } = repository.checkLast();
    assert.deepEqual([status, summary(report)], [1, ['type-changed total']]);
    assert.equal(report.contracts[0].name, 'OrderPlaced');
  });
}

test("with zod's default output, the optional field blocks", async () => {
  const [total, optional] = RECIPES.zod;
  const { build } = projectOf('zod', (script) => script.replace(", { io: 'input' }", ''));
  assert.equal((await judge(build(), build(total, `${total}, ${optional}`))).verdict, 'blocked');
});

test('the step for stale snapshots fails on an edited and on a new event', () => {
  const { repository, build } = projectOf('zod');
  build();
  repository.commit();
  const run = () => spawnSync('sh', ['-ec', staleCheck.text], { cwd: repository.dir, encoding: 'utf8' });
  assert.equal(run().status, 0);
  repository.write({
    'src/events.ts': EVENTS.zod.replace('z.number()', 'z.string()'),
    'scripts/schemas.ts': repository.read('scripts/schemas.ts').replace('= {', '= { Paid: {},'),
  });
  const { status, stdout } = run();
  assert.equal(status, 1);
  assert.deepEqual(stdout.match(/(?<=^\+\+\+ .*)\w+\.json/gm).sort(), ['OrderPlaced.json', 'Paid.json']);
});

test('two builds are compared as the page shows', async () => {
  const { build } = projectOf('zod');
  const stage = new Stage();
  stage.current.commit();
  stage.repository('base').write(build());
  stage.repository('head').write(build('z.number()', 'z.string()'));
  await play(PAGE, stage, ['Build both sides']);
});

test('the workflow keeps the build apart from the write token, and cannot skip the gate', () => {
  const { on, jobs } = parse(blocksOf(PAGE, 'yaml')[0]);
  const { schemas, gate } = jobs;
  assert.deepEqual(Object.keys(on), ['pull_request', 'merge_group']);
  assert.deepEqual(schemas.permissions, { contents: 'read' });
  assert.equal(schemas.steps[0].with['persist-credentials'], false);
  assert.doesNotMatch(JSON.stringify(schemas), /secrets\./);
  assert.deepEqual([gate.if, gate.steps.filter(({ run }) => run)], ['always()', []]);
  const { inputs } = parse(fs.readFileSync(`${ROOT}action.yml`, 'utf8'));
  assert.deepEqual(
    Object.keys(gate.steps.at(-1).with).filter((name) => name in inputs),
    ['generated-base', 'generated-head'],
  );
});
