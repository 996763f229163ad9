import assert from 'node:assert/strict';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { Project } from '../support/github/project.js';
import { writesOf } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { applyEdit, compare } from '../support/product.js';
import { field, ORDER, optional, order } from '../support/schemas.js';

const fillers = ['a', 'b', 'c'].map((name) => optional(name));
const orders = (...fields) => order(...fillers, ...fields);
const ONE_LINE = { 'a.avsc': '{"type": "record", "name": "A", "fields": []}\n' };
const project = await Project.start({ ...orders(), ...ONE_LINE });
const { github } = project;
const required = project.revision(orders(field('note')));

const suggestionsOf = (pull) => pull.issue.reviewComments ?? [];

/** What "Commit suggestion" makes of the head's files. */
function committed(files, { path, start_line: first, line, body }) {
  const [block, other] = new MarkdownIt().parse(body, {}).filter(({ type }) => type === 'fence');
  assert.deepEqual([block.info, other], ['suggestion', undefined]);
  return applyEdit(files, { path, line: first ?? line, endLine: line, text: block.content.slice(0, -1) });
}

test('an edit is suggested once, through re-runs and pushes, and committing it unblocks', async () => {
  const pull = project.open(required);
  assert.equal((await project.run(pull.opened)).status, 1);
  const [suggestion] = suggestionsOf(pull);
  assert.equal((await compare(orders(), committed(orders(field('note')), suggestion))).verdict, 'pass');
  await project.run(pull.describe('Again.'));
  await project.run(pull.push(project.revision(orders(field('count', 'int'), field('note')), required)));
  assert.deepEqual(
    suggestionsOf(pull).map(({ body }) => /Field `(\w+)`/.exec(body)[1]),
    ['note', 'count'],
  );
  assert.deepEqual(github.faults, []);
});

test('findings on one line share a suggestion, and text from the pull request stays text', async () => {
  const fields = '{"name": "x", "type": "int", "doc": "``` @all <img>"}, {"name": "y", "type": "int"}';
  const after = { 'a.avsc': ONE_LINE['a.avsc'].replace('[]', `[${fields}]`) };
  const pull = project.open(project.revision(after));
  await project.run(pull.opened);
  const [suggestion, other] = suggestionsOf(pull);
  const mended = committed(after, suggestion);
  assert.deepEqual([other, JSON.parse(mended['a.avsc']).fields[0].doc], [undefined, '``` @all <img>']);
  assert.equal((await compare(ONE_LINE, mended)).verdict, 'pass');
});

test('a refused review, a fork and the input change no verdict', async () => {
  const refused = project.open(required);
  github.fail('pulls/create-review', 'forbidden');
  const run = await project.run(refused.opened);
  github.intercept = () => undefined;
  assert.deepEqual([run.status, run.outputs.verdict], [1, 'blocked']);
  assert.match(run.log, /::warning[^\n]*No edit was suggested/);
  for (const [options, inputs] of [[{ fork: true }], [{}, { suggestions: 'false' }]]) {
    const quiet = await project.run(project.open(required, options).opened, { inputs });
    assert.deepEqual([quiet.status, quiet.requests.filter(({ id }) => /review|files/.test(id))], [1, []]);
  }
});

test('a review whose reply is lost, or that another run posts at the same moment, stands once', async () => {
  const lost = project.open(required);
  github.fail('pulls/create-review', 'server error after the write', 1);
  await project.run(lost.opened);
  const [first, ...others] = suggestionsOf(lost);
  assert.deepEqual(others, []);
  const raced = project.open(required);
  github.intercept = ({ id }) => {
    if (id === 'pulls/create-review') raced.issue.reviewComments = [first];
  };
  await project.run(raced.opened);
  github.intercept = () => undefined;
  assert.deepEqual(suggestionsOf(raced), [first]);
});

test("an App knows its own suggestions, and another's copy of one holds nothing back", async () => {
  const pull = project.open(required);
  const run = () => project.run(pull.describe('Again.'), { token: TOKENS.app });
  await run();
  assert.ok(!writesOf(await run()).includes('pulls/create-review'));
  suggestionsOf(pull)[0].author = 'author';
  assert.ok(writesOf(await run()).includes('pulls/create-review'));
});

test('an edit outside the diff is not suggested, and the others are', async () => {
  const fields = Array.from({ length: 9 }, (_, index) => `  string f${index} = ${index + 1};\n`);
  const message = (lines) => ({ 'a.proto': `syntax = "proto3";\nmessage M {\n${lines.join('')}}\n` });
  project.commitToMain(message(fields));
  const pull = project.open(project.revision({ ...message(fields.slice(0, -1)), ...orders(field('note')) }));
  const { report } = await project.run(pull.opened);
  assert.equal(report.findings.filter(({ edit }) => edit).length, 2);
  assert.deepEqual(
    suggestionsOf(pull).map(({ path }) => path),
    [ORDER],
  );
});

test("the lines are the head's, though the base has since moved them", async () => {
  project.commitToMain(order(optional('early'), ...fillers));
  const pull = project.open(project.merged(required.head));
  await project.run(pull.opened);
  const mended = committed(orders(field('note')), suggestionsOf(pull)[0]);
  assert.deepEqual(JSON.parse(mended[ORDER]), JSON.parse(orders(optional('note'))[ORDER]));
});
