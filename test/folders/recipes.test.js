// Runs the recipes of docs/generated.md, as the page gives them, with the real generators.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { compare, ROOT, summary, TODAY } from '../support/product.js';
import { repositoryWith } from './support.js';

const PAGE = fs.readFileSync(`${ROOT}docs/generated.md`, 'utf8');
const SNAPSHOT = 'schemas/generated/OrderPlaced.json';

/** The code blocks under a heading. */
function blocksOf(heading) {
  const section = PAGE.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`));
  return Array.from(section.matchAll(/```\w+\n([\s\S]*?)```/g), ([, text]) => text);
}

function projectOf(heading, editScript = (text) => text) {
  const [events, script] = blocksOf(heading);
  const repository = repositoryWith({
    '.gitignore': 'node_modules\n',
    'package.json': '{}',
    node_modules: { link: `${ROOT}node_modules` },
    'scripts/write-schemas.ts': editScript(script),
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
  const [step] = blocksOf('Commit snapshots');
  const run = () => spawnSync('sh', ['-ec', step], { cwd: repository.dir, encoding: 'utf8' });
  assert.equal(run().status, 0);
  const events = repository.read('src/events.ts');
  repository.write({
    'src/events.ts': events.replace('z.number()', 'z.string()').replace('= {', '= { Paid: z.object({}),'),
  });
  const { status, stdout } = run();
  assert.equal(status, 1);
  assert.deepEqual(stdout.match(/(?<=^\+\+\+ .*)\w+\.json/gm).sort(), ['OrderPlaced.json', 'Paid.json']);
});

test('the workflow keeps the build apart from the write token, and cannot skip the gate', () => {
  const { on, jobs } = parse(blocksOf('Build both sides')[1]);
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
