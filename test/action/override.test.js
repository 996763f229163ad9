// Requesting, granting and losing an override or a review.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inSight, wordsInSight } from '../outputs/support.js';
import { APPROVED, OVERRIDE, REASON, standing, startShop, writesOf } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { POLICY } from '../support/product.js';

const { project, revisions } = await startShop();

function requested(revision = revisions.breaking) {
  const pull = project.open(revision, { body: REASON });
  pull.label(OVERRIDE, 'author');
  return pull;
}

async function granted(options) {
  const pull = requested();
  assert.equal((await project.run(pull.label(APPROVED, 'writer'), options)).status, 0);
  return pull;
}

test('the comment follows an override from request to grant, and removing the label blocks again', async () => {
  const pull = project.open(revisions.both);
  assert.equal((await project.run(pull.label(OVERRIDE, 'author'))).status, 1);
  assert.match(pull.comment, /Override requested\*\* · By `@author`, with no reason yet/);

  assert.equal((await project.run(pull.describe(REASON))).status, 1);
  assert.match(pull.comment, /By `@author`: No consumer is live yet\./);
  assert.match(pull.comment, /An approver grants the override by adding the label `contract-approved`/);

  const run = await project.run(pull.label(APPROVED, 'maintainer'));
  assert.deepEqual([run.status, run.outputs.verdict, run.outputs.classification], [0, 'pass', 'breaking']);
  assert.deepEqual(standing(run), ['order_id: override', 'remark: review']);
  assert.match(pull.comment, /Override granted\*\* · By `@maintainer` on commit `\w{7}`, for 2 findings: .*`order_id`/);

  assert.equal((await project.run(pull.unlabel(APPROVED, 'triager'))).status, 1);
  assert.match(pull.comment, /Blocked/);
});

test('the comment on one break is under 90 words, the way out included, and a grant takes its fix away', async () => {
  const pull = project.open(revisions.breaking);
  await project.run(pull.opened);
  assert.ok(wordsInSight(pull.comment) < 90, inSight(pull.comment));
  assert.match(inSight(pull.comment), /order_id[\s\S]*Affected[\s\S]*Fix[\s\S]*contract-override/);
  assert.doesNotMatch((await granted()).comment, /Fix|Keep|migration/);
});

test('an approver who adds the override label grants it, but only with a reason', async () => {
  const pull = project.open(revisions.breaking, { body: '<!-- Override reason: say why -->\nOverride reason: ...' });
  assert.equal((await project.run(pull.label(OVERRIDE, 'writer'))).status, 1);
  assert.equal((await project.run(pull.describe('- **Override reason:** Agreed with all consumers.'))).status, 1);
  pull.unlabel(OVERRIDE, 'writer');
  assert.equal((await project.run(pull.label('Contract-Override', 'writer'))).status, 0);
  assert.match(pull.comment, /By `@writer`: Agreed with all consumers\./);

  await project.run(pull.push(revisions.moreBreaking));
  assert.deepEqual(pull.labels, []);
  assert.equal((await project.run(pull.label(OVERRIDE, 'writer'))).status, 0);
});

test('an approval survives an unrelated push, a rebase, a re-run and the merge queue', async () => {
  const own = await startShop();
  const pull = own.project.open(own.revisions.breaking, { body: REASON });
  const approval = pull.label(OVERRIDE, 'writer');
  const statuses = [(await own.project.run(approval)).status, (await own.project.run(approval, { attempt: 2 })).status];
  statuses.push((await own.project.run(pull.push(own.project.revision({ 'a.md': 'A' }, pull.revision)))).status);
  own.project.commitToMain({ 'b.md': 'B' });
  own.project.origin.git('rebase', '-q', 'main', pull.revision.head);
  const rebased = await own.project.run(pull.push(own.project.merged(own.project.origin.git('rev-parse', 'HEAD'))));
  statuses.push(rebased.status, (await own.project.run(pull.enqueue())).status);
  assert.deepEqual(statuses, [0, 0, 0, 0, 0]);
  assert.ok(rebased.requests.length <= 8);

  pull.unlabel(OVERRIDE, 'writer');
  assert.equal((await own.project.run(pull.enqueue())).status, 1);
});

test('a new break blocks again, and the spent label comes off so that one click grants again', async () => {
  const pull = await granted();
  assert.equal((await project.run(pull.push(revisions.moreBreaking))).status, 1);
  assert.deepEqual(pull.labels, [OVERRIDE]);
  assert.match(pull.comment, /does not cover what came afterwards: `[\w-]+` on `total`\. It was taken off/);
  const again = await project.run(pull.label(APPROVED, 'writer'));
  assert.deepEqual(standing(again), ['order_id: override', 'total: override']);
});

test('the merge queue lets through no break that the approval did not cover', async () => {
  const pull = await granted();
  pull.push(revisions.moreBreaking);
  const run = await project.run(pull.enqueue());
  assert.deepEqual([run.status, writesOf(run)], [1, []]);
});

test('an approval waits while its break is gone, and covers no other', async () => {
  const pull = await granted();
  await project.run(pull.push(revisions.safe));
  assert.equal((await project.run(pull.push(revisions.breaking))).status, 0);
  assert.equal((await project.run(pull.push(revisions.dangerous))).status, 1);
});

test('a changed reason, or a request made anew, needs a new approval; other edits do not', async () => {
  const pull = await granted();
  assert.equal((await project.run(pull.describe(`${REASON}\nMore words.`))).status, 0);
  assert.equal((await project.run(pull.describe('Override reason: Something else.'))).status, 1);
  assert.match(pull.comment, /request that it answered has been changed/);
  assert.deepEqual(pull.labels, [OVERRIDE]);

  assert.equal((await project.run(pull.label(APPROVED, 'writer'))).status, 0);
  pull.unlabel(OVERRIDE, 'author');
  assert.equal((await project.run(pull.label(OVERRIDE, 'author'))).status, 1);
});

test('the approval label alone is the review of dangerous changes, bound to them', async () => {
  const pull = project.open(revisions.dangerous);
  await project.run(pull.opened);
  assert.match(pull.comment, /After a review\*\* · An approver adds the label `contract-approved`/);
  assert.deepEqual(standing(await project.run(pull.label(APPROVED, 'writer'))), ['remark: review']);
  assert.equal((await project.run(pull.push(revisions.moreDangerous))).status, 1);
  assert.deepEqual(pull.labels, []);
});

test('a review is no override, and does not become one by a later request', async () => {
  const pull = project.open(revisions.both, { body: REASON });
  assert.deepEqual(standing(await project.run(pull.label(APPROVED, 'writer'))), ['order_id: blocks', 'remark: review']);
  assert.equal((await project.run(pull.label(OVERRIDE, 'author'))).status, 1);
  assert.deepEqual(pull.labels, [OVERRIDE]);

  const alone = project.open(revisions.breaking, { body: REASON });
  assert.equal((await project.run(alone.label(APPROVED, 'writer'))).status, 1);
  assert.match(alone.comment, /needs an override to be requested first/);
  assert.deepEqual(alone.labels, []);
});

test('a topic change takes the same review', async () => {
  const topic = (partitions) => ({ 'orders.contract.yaml': `topic: { name: orders, partitions: ${partitions} }` });
  const kafka = (await startShop(topic(6))).project;
  const pull = kafka.open(kafka.revision(topic(12)));
  assert.equal((await kafka.run(pull.opened)).report.findings[0].needs, 'review');
  assert.equal((await kafka.run(pull.label(APPROVED, 'writer'))).status, 0);
});

test('two labels added at once by an approver pass in both runs', async () => {
  const pull = project.open(revisions.breaking, { body: REASON });
  const events = [pull.label(APPROVED, 'writer'), pull.label(OVERRIDE, 'writer')];
  for (const event of events) assert.equal((await project.run(event)).status, 0);
  assert.deepEqual(pull.labels, [APPROVED, OVERRIDE]);
});

test('an invalid policy cannot be overridden, and a pull request cannot name its own approvers', async () => {
  const invalid = project.open(project.revision({ [POLICY]: 'overide: {}' }), { body: REASON });
  assert.equal((await project.run(invalid.label(OVERRIDE, 'admin'))).status, 1);
  assert.match(invalid.comment, /No label lifts this block/);
  const loosened = requested(
    project.revision({ [POLICY]: 'override: { allowSelfApproval: true }' }, revisions.breaking),
  );
  assert.equal((await project.run(loosened.label(APPROVED, 'author'))).status, 1);
});

test("the run that an App token's label removal starts keeps the explanation", async () => {
  const options = { token: TOKENS.app };
  const pull = await granted(options);
  await project.run(pull.push(revisions.moreBreaking), options);
  const echo = await project.run(pull.event('unlabeled', TOKENS.app.login, { label: { name: APPROVED } }), options);
  assert.equal(echo.status, 1);
  assert.deepEqual(
    pull.comments.map(({ body }) => /It was taken off/.test(body)),
    [true],
  );
});

test('comments and events are read through all their pages', async () => {
  const pull = project.open(revisions.breaking, { body: REASON });
  for (let index = 0; index < 120; index++) {
    project.state.addComment(pull.issue, 'writer', 'Hello');
    project.state.addLabel(pull.issue, OVERRIDE, 'triager');
    project.state.removeLabel(pull.issue, OVERRIDE, 'triager');
  }
  await project.run(pull.label(OVERRIDE, 'writer'));
  assert.equal((await project.run(pull.event('reopened'))).status, 0);
  assert.match(pull.comment, /Override granted/);
});
