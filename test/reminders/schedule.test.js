// What happens to a reminder from day to day.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writesOf } from '../support/github/shop.js';
import { POLICY } from '../support/product.js';
import { before, Calendar, event, headlines, retiring, SUNSET, without } from './support.js';

const ORDER = retiring('OrderPlaced', { owner: '@writer' });
const moved = (days) => retiring('OrderPlaced', { owner: '@writer', sunsetTarget: before(days) });
const whens = (issue) => headlines(issue).map((line) => line.replace(/^.*: |\.$/g, ''));

async function opened(days = 60, files = ORDER) {
  const calendar = await Calendar.start(files);
  await calendar.run(days);
  return { calendar, issue: calendar.issues[0] };
}

test('the issue opens at once, one comment comes at each threshold and weekly once overdue, and a quiet day takes one request', async () => {
  const { calendar } = await opened(104);
  const quiet = [];
  for (const days of [104, 61, 60, 60, 31, 30, 30, 7, 0, -1, -7, -8]) {
    const { requests } = await calendar.run(days);
    if (requests.length === 1) quiet.push(days);
  }
  assert.deepEqual(quiet, [104, 61, 60, 31, 30, -7]);
  assert.deepEqual(calendar.issues.map(whens), [
    ['in 60 days', 'in 30 days', 'in 7 days', '1 day overdue', '8 days overdue'],
  ]);
});

test("missed runs are made up for once, by the policy's thresholds", async () => {
  const { calendar, issue } = await opened(99, { ...ORDER, [POLICY]: 'reminders: { daysBefore: [10, 100, 0, 20] }' });
  for (const days of [30, 4, 3, 0, -30, -31]) await calendar.run(days);
  assert.deepEqual(whens(issue), ['in 4 days', 'today', '30 days overdue']);
});

test('a moved date updates the issue, each time, and the thresholds count from the new one', async () => {
  const { calendar, issue } = await opened(7);
  for (const days of [-100, 0, -100]) {
    calendar.commit(moved(days));
    await calendar.run(6);
  }
  await calendar.run(-40);
  assert.deepEqual(headlines(issue), [
    'The date moved from 2027-06-01 to 2027-09-09: in 106 days.',
    'The date moved from 2027-09-09 to 2027-06-01: in 6 days.',
    'The date moved from 2027-06-01 to 2027-09-09: in 106 days.',
    'Sunset of the event `shop.OrderPlaced` on 2027-09-09: in 60 days.',
  ]);
  assert.deepEqual([calendar.issues.length, issue.state], [1, 'open']);
  assert.match(issue.title, /2027-09-09/);
  assert.ok(!issue.body.includes(SUNSET));
});

test('finished work closes the issue, a person may reopen it, and a revert brings it back', async () => {
  const { calendar, issue } = await opened(7);
  calendar.commit(without(ORDER));
  await calendar.run(0);
  assert.deepEqual([issue.state, issue.state_reason, issue.comments.length], ['closed', 'completed', 1]);
  calendar.state.setState(issue, 'open', 'writer');
  assert.deepEqual(writesOf(await calendar.run(0)), []);
  calendar.state.setState(issue, 'closed', 'writer');
  calendar.commit(ORDER);
  await calendar.run(0);
  assert.deepEqual([calendar.issues.length, issue.state, whens(issue)[1]], [1, 'open', 'today']);
});

test('a withdrawn deprecation that comes back reopens its issue at once', async () => {
  const { calendar, issue } = await opened(104);
  for (const [patch, days] of [
    [event('OrderPlaced'), 103],
    [ORDER, 102],
    [{}, 101],
  ]) {
    calendar.commit(patch);
    await calendar.run(days);
  }
  assert.deepEqual([calendar.issues.length, issue.state, whens(issue).slice(1)], [1, 'open', ['in 102 days']]);
});

test('an issue that was opened at a threshold, and whose date then moved far off, is not doubled', async () => {
  const { calendar, issue } = await opened(30);
  calendar.commit(moved(-200));
  await calendar.run(29);
  issue.labels = [];
  await calendar.run(28);
  calendar.state.issues.delete(issue.number);
  assert.deepEqual(writesOf(await calendar.run(27)), []);
  assert.deepEqual([calendar.issues, issue.comments.length, issue.labels], [[], 1, ['evolvent-sunset']]);
});

test('closing it early silences it until the next threshold, whatever else changes', async () => {
  const { calendar, issue } = await opened();
  calendar.state.setState(issue, 'closed', 'writer');
  calendar.commit(retiring('OrderPlaced', { owner: '@admin', sunsetTarget: before(-5) }));
  await calendar.run(26);
  assert.deepEqual([issue.state, issue.comments, issue.assignees], ['closed', [], ['writer']]);
  await calendar.run(25);
  assert.deepEqual([issue.state, whens(issue), issue.assignees], ['open', ['in 30 days'], ['writer', 'admin']]);
  assert.equal(calendar.issues.length, 1);
});

test('new facts and moved files rewrite the text with no comment, and a hand-over lasts', async () => {
  const { calendar, issue } = await opened();
  issue.assignees = ['maintainer'];
  calendar.commit({ ...without(ORDER), ...retiring('OrderPlaced', { owner: '@writer', knownConsumers: [] }, 'moved') });
  assert.deepEqual(writesOf(await calendar.run(59)), ['issues/update']);
  assert.match(issue.body, /Consumers left:\*\* none/);
  assert.deepEqual([issue.state, issue.assignees], ['open', ['maintainer']]);
});

test("another team's namesake comes and goes, and each keeps its own issue", async () => {
  const { calendar } = await opened();
  calendar.commit(retiring('OrderPlaced', { owner: '@admin' }, 'other'));
  await calendar.run(59);
  calendar.commit(without(ORDER));
  await calendar.run(58);
  assert.deepEqual(
    calendar.issues.map(({ state, assignees }) => `${assignees} ${state}`),
    ['writer closed', 'admin open'],
  );
});

const DRAFT = 'http://json-schema.org/draft-07/schema#';
const MARKED = `$schema: ${DRAFT}\ntitle: Paid\ndeprecated: true\nx-sunset: ${SUNSET}\n`;
const noteUntil = (name) => event('Noted', { fields: { [name]: { sunsetTarget: SUNSET } } });
const SOUND = {
  ...ORDER,
  ...noteUntil('note'),
  'paid.yaml': MARKED,
  'sent.json': JSON.stringify({ $schema: DRAFT, title: 'Sent', deprecated: true, 'x-sunset': SUNSET }),
  'late.json': JSON.stringify({ $schema: DRAFT, title: 'Late' }),
  'late.contract.yaml': `eventType: Late\nsunsetTarget: ${before(61)}`,
  [POLICY]: 'extends: stable',
};
const RECORD = 'events/OrderPlaced.contract.yaml';
const DAMAGE = {
  'a record that is no YAML': [RECORD, 'eventType: ['],
  'a record with a date that does not exist': [RECORD, 'eventType: OrderPlaced\nsunsetTarget: 2027-02-30'],
  'a record that misspells its event': [RECORD, `eventType: OrderPlased\nsunsetTarget: ${SUNSET}`],
  'a record that misspells its field': Object.entries(noteUntil('nose'))[1],
  'an Avro schema cut short': ['events/OrderPlaced.avsc', '{ "type": "rec'],
  'a JSON Schema cut short': ['sent.json', '{"$sc'],
  'a JSON Schema with conflict markers': ['paid.yaml', `<<<<<<< HEAD\n${MARKED}=======\n[`],
  'the schema of an overdue record cut short': ['late.json', '{'],
  'an invalid policy': [POLICY, 'reminders: { daysBefore: soon }'],
};

test("a damaged file closes no issue, and fails the run with the file's name", async (t) => {
  const { calendar } = await opened(60, SOUND);
  assert.equal(calendar.issues.length, 5);
  for (const [name, [path, text]] of Object.entries(DAMAGE)) {
    await t.test(name, async () => {
      calendar.commit({ ...SOUND, [path]: text });
      const run = await calendar.run(59, { status: 2 });
      assert.deepEqual(writesOf(run), []);
      assert.match(run.summary, new RegExp(`(Could not be read|Could not check)\\s+(- )?\`${path}\``));
    });
  }
});

test('a removal on the day is finished, though its record stays', async () => {
  const { calendar, issue } = await opened();
  calendar.commit({ 'events/OrderPlaced.avsc': null });
  await calendar.run(0);
  assert.equal(issue.state, 'closed');
});

test('a broken file holds up no other reminder', async () => {
  const calendar = await Calendar.start({ ...ORDER, ...event('Other'), 'events/Other.avsc': '{' });
  await calendar.run(30, { status: 2 });
  assert.match(calendar.issues[0].body, /may be incomplete/);
  calendar.commit(event('Other'));
  await calendar.run(29);
  assert.doesNotMatch(calendar.issues[0].body, /may be incomplete/);
});
