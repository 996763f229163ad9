// Which runs may write, and from which commit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writesOf } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { Calendar, retiring, without } from './support.js';

const ORDER = retiring('OrderPlaced');

test('a dry run says what it would do, and writes nothing', async () => {
  const calendar = await Calendar.start(ORDER);
  await calendar.run(60, { token: TOKENS.app, inputs: { 'dry-run': '' } });
  calendar.commit(retiring('OrderPaid'));
  const run = await calendar.run(30, { token: TOKENS.app, inputs: { 'dry-run': 'True' } });
  assert.deepEqual(writesOf(run), []);
  assert.match(run.summary, /dry run[\s\S]*1 issue would be opened, 1 issue would be reminded/);
  assert.match(run.log, /Issue 1, for the event `shop.OrderPlaced`: would be reminded/);

  const unclear = await calendar.run(30, { inputs: { 'dry-run': 'yes' }, status: 2 });
  assert.deepEqual(unclear.requests, []);
  assert.match(unclear.log, /`dry-run` is `yes`/);
});

test('a manual run writes on the default branch, and elsewhere only shows what would happen', async () => {
  const calendar = await Calendar.start(ORDER);
  await calendar.run(60, { event: calendar.dispatch() });
  assert.equal(calendar.issues.length, 1);
  const { head } = calendar.project.revision({ ...without(ORDER), ...retiring('Unmerged') });
  for (const event of [calendar.dispatch('refs/heads/draft', head), calendar.dispatch('refs/tags/main', head, {})]) {
    const run = await calendar.run(30, { event });
    assert.deepEqual(writesOf(run), []);
    assert.match(run.summary, /follow `main` alone[\s\S]*1 issue would be opened, 1 issue would be closed as finished/);
  }
});

test("a re-run of an old run goes by the branch's tip", async () => {
  const calendar = await Calendar.start(ORDER);
  const { project } = calendar;
  const event = project.event('schedule', {}, project.main, 'refs/heads/main');
  const checkout = project.checkout(event.sha, { url: `${calendar.github.url}/acme/shop` });
  calendar.commit({ ...without(ORDER), ...retiring('OrderPaid') });
  await calendar.run(30, { event, checkout, attempt: 2 });
  assert.deepEqual(
    calendar.issues.map(({ title }) => /`(.*)`/.exec(title)[1]),
    ['shop.OrderPaid'],
  );
});

test('it needs no checkout, and works on GitHub Enterprise Server', async () => {
  const calendar = await Calendar.start(ORDER, { prefix: '/api/v3' });
  await calendar.run(30, { checkout: null });
  assert.equal(calendar.issues.length, 1);
});

test('switched-off issues and a read-only token each say what to do, and the timeline is still shown', async () => {
  const calendar = await Calendar.start({ ...ORDER, ...retiring('OrderPaid') });
  const readOnly = await calendar.run(30, { token: TOKENS.readOnly, status: 2 });
  assert.match(readOnly.log, /::error .*The token needs `issues: write`/);
  calendar.state.issuesEnabled = false;
  const off = await calendar.run(30, { status: 2 });
  assert.match(off.log, /::error .*Issues are switched off in this repository/);
  for (const run of [readOnly, off]) {
    assert.equal(writesOf(run).length, 1);
    assert.match(run.summary, /2 issues yet to be opened[\s\S]*```mermaid/);
  }
});
