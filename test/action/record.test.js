// The approvals that are stored in the comment.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { APPROVED, OVERRIDE, REASON, startShop } from '../support/github/shop.js';
import { ACTIONS_BOT } from '../support/github/state.js';
import { proto } from '../support/schemas.js';

/** As format 1 stored it. Every later release must still honour it. */
const STORED = `<!-- evolvent:gate -->
<!-- evolvent:record {"format":1,"run":503,"shown":"a24111fa1db0f451c187ada4137bd26f","after":0,"tookOff":[],"grants":[{"event":1003,"commit":"debc6635488f980748d103f21fe562ce5e8fbce0","request":"7a98b31c18ba8362bd23a10011c6afa2","set":"a24111fa1db0f451c187ada4137bd26f","seal":"2f4b573bcf0d34f62af4529d6e803521910d3c35d8bd13c144d4b54e555dcb14","covers":"+UkcoDq4/Vl62jCx"}]} -->
## Passed, with 1 breaking change allowed`;
const inputs = { 'approval-key': 'open sesame' };

/** The pull request that the sample was stored on, with its labels. The approval's own run is past. */
async function sampled() {
  const { project, revisions } = await startShop();
  const pull = project.open(revisions.breaking, { body: REASON });
  pull.label(OVERRIDE, 'author');
  const labelled = pull.label(APPROVED, 'writer');
  return { project, revisions, pull, labelled };
}

test('a record of format 1 is honoured, with and without its key', async () => {
  const { project, pull } = await sampled();
  project.state.addComment(pull.issue, ACTIONS_BOT, STORED);
  for (const options of [{ inputs }, {}]) assert.equal((await project.run(pull.event('reopened'), options)).status, 0);
});

const FORGERIES = {
  'posted by a writer': ['author', STORED],
  'posted by another App': ['parrot[bot]', STORED],
  'quoted by another workflow': [ACTIONS_BOT, `You wrote:\n${STORED}`],
  'of an unknown format': [ACTIONS_BOT, STORED.replace('"format":1', '"format":2')],
  damaged: [ACTIONS_BOT, STORED.replace('"grants":[', '"grants":')],
};
for (const [name, [author, body]] of Object.entries(FORGERIES)) {
  test(`the same record grants nothing when ${name}`, async () => {
    const { project, pull } = await sampled();
    project.state.addComment(pull.issue, author, body);
    assert.equal((await project.run(pull.event('reopened'))).status, 1);
  });
}

test('with approval-key, editing the comment cannot widen an approval', async () => {
  const { project, revisions, pull, labelled } = await sampled();
  await project.run(labelled, { inputs });
  const wider = project.open(revisions.moreBreaking, { body: REASON });
  await project.run(wider.label(OVERRIDE, 'writer'), { inputs });
  const [comment] = pull.comments;
  for (const key of [/"set":"\w+"/, /"covers":"[^"]+"/])
    comment.body = comment.body.replace(key, key.exec(wider.comment)[0]);
  const [edited, pushed] = [comment.body, pull.push(revisions.moreBreaking)];
  assert.equal((await project.run(pushed)).status, 0, 'Without the key, the edit would have worked.');
  comment.body = edited;
  assert.equal((await project.run(pushed, { inputs })).status, 1);
});

const wide = (changed, size = 3100) => {
  const fields = Array.from(
    { length: size },
    (_, at) => `  string ${at < changed ? 'renamed' : 'f'}${at} = ${at + 1};`,
  );
  return { 'wide.proto': proto(`message Wide {\n${fields.join('\n')}\n}`) };
};

test('3,000 findings fit with their approval; past that, it covers exactly the set that it was given for', async () => {
  const { project } = await startShop(wide(0));
  const pull = project.open(project.revision(wide(3000)), { body: REASON });
  const run = await project.run(pull.label(OVERRIDE, 'writer'));
  assert.equal(run.report.findings.filter(({ sanction }) => sanction).length, 3000);
  assert.match(pull.comment, /for 3000 findings/);
  assert.ok(Buffer.byteLength(run.summary) <= 2 ** 20);
  assert.equal(run.commands.length, 9);
  assert.equal((await project.run(pull.push(project.revision(wide(2999))))).status, 0);

  const more = project.open(project.revision(wide(3050)), { body: REASON });
  await project.run(more.label(OVERRIDE, 'writer'));
  assert.equal((await project.run(more.event('reopened'))).status, 0);
  const blocked = await project.run(more.push(project.revision(wide(3051))));
  assert.equal(blocked.status, 1);
  assert.equal(blocked.commands.filter(({ name }) => name === 'error').length, 10);
});
