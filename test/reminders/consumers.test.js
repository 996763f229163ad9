// A consumer's own run, for what it reads from linked repositories.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linking } from '../links/support.js';
import { writesOf } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { avro, field } from '../support/schemas.js';
import { before, Calendar, consumer, event, headlines, records, retiring, SUNSET } from './support.js';

const NOTE = field('note', 'string', { default: '' });
const copy = (...fields) => ({ 'avro/order.avsc': avro('OrderPlaced', [field('id'), ...fields]) });
const noteUntil = (sunsetTarget) =>
  event('OrderPlaced', {
    owner: '@admin',
    knownConsumers: ['crm'],
    fields: { note: { sunsetTarget, reason: 'Ask @stranger.', replacement: ['id'] } },
  });
const READER = { inputs: { 'repositories-token': TOKENS.reader.text } };

async function start(own = copy(NOTE), theirs = { ...noteUntil(SUNSET), ...retiring('OrderPaid') }) {
  const calendar = await Calendar.start({ ...linking('acme/orders'), CODEOWNERS: 'avro/ @writer', ...own });
  const orders = calendar.project.addRepository('acme/orders', theirs);
  const run = (days, options) => calendar.run(days, { ...READER, ...options });
  const first = await run(104);
  return { calendar, orders, run, first, issue: calendar.issues[0] };
}

test('it files an issue for what its copy holds, follows the date, and closes it when the copy lets go', async () => {
  const { calendar, orders, run, first, issue } = await start();
  assert.deepEqual(
    calendar.issues.map(({ title, assignees }) => [title, assignees]),
    [[`Sunset of the field \`shop.OrderPlaced.note\` on ${SUNSET}`, ['writer']]],
  );
  assert.match(
    issue.body,
    /Read here in:\*\* \[`avro\/order.avsc`\]\(.*\/acme\/shop\/blob\/\w+\/avro\/order.avsc#L\d+\)/,
  );
  assert.match(issue.body, /Read `id` instead\. .* ask `@admin` of `acme\/orders`/);
  assert.deepEqual(issue.body.replace(/`[^`]*`/g, '').match(/@\w+/g), ['@writer']);
  assert.doesNotMatch(issue.body, /crm|Consumers left|checklist/);
  assert.match(first.summary, /\| event `shop.OrderPaid` of `acme\/orders` \|.*\| {2}\|$/m);
  assert.deepEqual(writesOf(await run(103)), []);

  await run(60);
  orders.commit(noteUntil(before(-100)));
  await run(59);
  calendar.commit(copy());
  await run(58);
  assert.deepEqual([calendar.issues.length, issue.state], [1, 'closed']);
  assert.deepEqual(
    headlines(issue).map((line) => /in 60 days|date moved|no longer reads/.exec(line)?.[0]),
    ['in 60 days', 'date moved', 'no longer reads'],
  );
});

test('a consumer record counts without a copy, and names the owner', async () => {
  const reads = (fields) => ({
    'billing.contract.yaml': records(consumer('billing', '@maintainer', 'shop.OrderPlaced', { fields })),
  });
  const { calendar, run, issue } = await start(reads(['note']));
  assert.deepEqual([calendar.issues.length, issue.assignees], [1, ['maintainer']]);
  calendar.commit(reads(['id']));
  await run(103);
  assert.equal(issue.state, 'closed');
});

test('nothing is closed while the producer cannot be seen', async (t) => {
  const { calendar, orders, run, issue } = await start();
  const { github } = calendar;
  const stands = async (status, says, options) => {
    const result = await run(103, { status, ...options });
    assert.deepEqual([writesOf(result), issue.state], [[], 'open']);
    assert.match(result.summary, says);
  };
  await t.test('no token', () => stands(2, /`acme\/orders` could not be read/, { inputs: {} }));
  await t.test('an outage', async () => {
    github.interceptGit = ({ repository }) => (repository === 'acme/orders' ? 'server error' : undefined);
    await stands(2, /`acme\/orders` could not be read/);
    github.interceptGit = () => undefined;
  });
  await t.test('a public repository and a private producer', async () => {
    github.isPublic = true;
    await stands(0, /Left out, since this repository is public/);
    github.isPublic = false;
  });
  for (const path of ['events/OrderPlaced.contract.yaml', 'events/OrderPlaced.avsc']) {
    await t.test(`a broken ${path}`, async () => {
      orders.commit({ ...noteUntil(SUNSET), [path]: '{ [' });
      await stands(null, /`acme\/orders`/);
    });
  }
  await t.test('a broken copy', async () => {
    orders.commit(noteUntil(SUNSET));
    calendar.commit({ 'avro/order.avsc': '{' });
    await stands(2, /avro\/order.avsc/);
  });
});

test("the producer's issue names a linked consumer, and its run files nothing for others' sunsets", async () => {
  const { calendar, issue } = await start(noteUntil(SUNSET), {
    ...copy(NOTE),
    ...retiring('InvoiceSent'),
    CODEOWNERS: '* @acme/billing',
  });
  assert.deepEqual([calendar.issues.length, issue.assignees], [1, ['admin']]);
  assert.match(issue.body, /^@acme\/billing: you own a consumer/m);
});
