// Whom a granted override mentions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linking } from '../links/support.js';
import { APPROVED, EDITS, OVERRIDE, orderProto, REASON, startShop, writesOf } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { proto } from '../support/schemas.js';

const reader = (name, owner, eventType) => ({
  [`consumers/${name}.contract.yaml`]: JSON.stringify({
    consumer: { name, owner, reads: [{ eventType }] },
  }),
});
const events = (type) => ({
  'events/more.proto': proto(`message OrderPaid { ${type} total = 1; }\nmessage OrderSent { string id = 1; }`),
});
const BOTH = { ...EDITS.breaking, ...events('int64') };
const { project, revisions, github } = await startShop({
  ...reader('billing', '@acme/billing, @Ann', 'OrderPlaced'),
  ...reader('crm', undefined, 'OrderPaid'),
  ...reader('mail', '@mailer', 'OrderSent'),
  ...events('string'),
  CODEOWNERS: 'consumers/crm.* @bob @ann',
});

const noticesOn = (pull) => pull.comments.filter(({ body }) => body.startsWith('<!-- evolvent:notice '));
/** What GitHub would take for a mention, in any comment. */
const mentionsOn = (pull) => pull.comments.flatMap(({ body }) => body.replace(/`[^`]*`/g, '').match(/@[\w/-]+/g) ?? []);

function requested(revision, body = REASON) {
  const pull = project.open(revision, { body });
  pull.label(OVERRIDE, 'author');
  return pull;
}

test('each affected owner is mentioned once, however often the gate runs or the override is granted', async () => {
  const pull = requested(revisions.breaking);
  await project.run(pull.event('edited'));
  assert.deepEqual(mentionsOn(pull), []);
  const granting = pull.label(APPROVED, 'writer');
  assert.equal((await project.run(granting)).status, 0);
  assert.deepEqual(mentionsOn(pull), ['@acme/billing', '@ann']);
  assert.match(
    noticesOn(pull)[0].body,
    /`@writer` granted an override[\s\S]*`order_id`.*`billing`[\s\S]*No consumer is live/,
  );

  await project.run(granting, { attempt: 2 });
  await project.run(pull.push(project.revision(BOTH)));
  assert.deepEqual(mentionsOn(pull), ['@acme/billing', '@ann']);
  assert.equal((await project.run(pull.label(APPROVED, 'writer'))).status, 0);
  assert.deepEqual(mentionsOn(pull), ['@acme/billing', '@ann', '@bob']);
  assert.deepEqual(writesOf(await project.run(pull.enqueue())), []);
});

test('a review mentions nobody', async () => {
  const pull = project.open(revisions.dangerous);
  assert.equal((await project.run(pull.label(APPROVED, 'writer'))).status, 0);
  assert.deepEqual(mentionsOn(pull), []);
});

test('a pull request cannot choose who is mentioned, nor who is not', async () => {
  const revision = project.revision({
    ...BOTH,
    ...reader('billing', '@stranger', 'OrderPlaced'),
    ...reader('@newcomer', '@newcomer', 'OrderPlaced'),
    CODEOWNERS: '* @everyone',
  });
  const pull = requested(revision, 'Override reason: Agreed with @someone.');
  project.state.addComment(pull.issue, 'author', '<!-- evolvent:notice acme/billing ann bob -->');
  assert.equal((await project.run(pull.label(APPROVED, 'writer'))).status, 0);
  assert.deepEqual(mentionsOn(pull).sort(), ['@acme/billing', '@ann', '@bob']);
});

test('an App token knows its own notice', async () => {
  const pull = requested(revisions.breaking);
  for (const event of [pull.label(APPROVED, 'writer'), pull.event('edited')])
    await project.run(event, { token: TOKENS.app });
  assert.equal(noticesOn(pull).length, 1);
});

for (const failure of ['dropped connection after the write', 'forbidden']) {
  test(`a notice that fails changes no verdict, and arrives once: ${failure}`, async () => {
    const pull = requested(revisions.breaking);
    const failures = [failure];
    github.intercept = ({ body }) => (body?.body?.startsWith('<!-- evolvent:notice') ? failures.pop() : undefined);
    for (const event of [pull.label(APPROVED, 'writer'), pull.event('edited')])
      assert.equal((await project.run(event)).status, 0);
    assert.deepEqual([failures, noticesOn(pull).length], [[], 1]);
  });
}

test('the owners of a linked consumer are mentioned, unless it is private and this repository is not', async () => {
  const { project, revisions } = await startShop(linking('acme/billing'));
  project.addRepository('acme/billing', { ...orderProto(), CODEOWNERS: '* @carol' });
  for (const [isPublic, mentions] of [
    [false, ['@carol']],
    [true, []],
  ]) {
    project.github.isPublic = isPublic;
    const pull = project.open(revisions.breaking, { body: REASON });
    const run = await project.run(pull.label(OVERRIDE, 'writer'), {
      inputs: { 'repositories-token': TOKENS.reader.text },
    });
    assert.deepEqual([run.status, mentionsOn(pull)], [0, mentions]);
  }
});
