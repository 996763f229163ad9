// GitHub fails, at each request in turn.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PASSING } from '../support/github/server.js';
import { TOKENS } from '../support/github/state.js';
import { before, Calendar, headlines, LABEL, topics } from './support.js';

/** Between two runs, one sunset reaches a threshold and gets a new owner, one is finished and one is new. */
async function story(token) {
  const calendar = await Calendar.start(
    topics([before(0), before(-20)], (index) => (index ? { name: 'finished' } : {})),
  );
  await calendar.run(40, { token });
  const [reminded] = calendar.issues;
  calendar.state.addComment(reminded, 'writer', 'Not yet.');
  calendar.state.setState(reminded, 'closed', 'writer');
  reminded.labels = [];
  calendar.commit(topics([before(0), before(-40)], (index) => ({ owner: index ? '@gone @admin' : '@writer' })));
  const { issues, milestones, lastNumber } = calendar.state;
  const saved = structuredClone({ issues, milestones, lastNumber });

  const play = async (intercept, status = 0) => {
    Object.assign(calendar.state, structuredClone(saved));
    const first = calendar.github.requests.length;
    calendar.github.intercept = (request, index) => intercept(request, index - first);
    const run = await calendar.run(20, { token, status });
    calendar.github.intercept = () => undefined;
    return run;
  };
  const assertSettled = (message) =>
    assert.deepEqual(
      calendar.issues.map(({ state, assignees, labels, comments }) => [
        state,
        ...assignees,
        ...labels,
        comments.length,
      ]),
      [
        ['open', 'writer', LABEL, 2],
        ['closed', LABEL, 1],
        ['open', 'admin', LABEL, 0],
      ],
      message,
    );
  return { calendar, play, assertSettled };
}

const { calendar, play, assertSettled } = await story(TOKENS.workflow);
const withApp = await story(TOKENS.app);

for (const failure of PASSING) {
  test(`${failure}, once at every request, changes nothing`, async () => {
    for (const each of failure === 'server error after the write'
      ? [{ play, assertSettled }, withApp]
      : [{ play, assertSettled }]) {
      const failed = new Set();
      await each.play(({ id, path, query, body }) => {
        const request = JSON.stringify([id, path, query, body]);
        return !failed.has(request) && failed.add(request) && failure;
      });
      each.assertSettled();
    }
  });
}

test('an outage from each request in turn is bounded, and the next run finishes with no duplicate', async () => {
  const clean = await play(() => undefined);
  assertSettled();
  for (const from of clean.requests.keys()) {
    const run = await play((_, index) => index >= from && 'server error after the write', 2);
    assert.ok(run.requests.length <= from + 20, `${run.requests.length} requests from ${from}`);
    assert.match(run.log, /::error .*502.*The next run takes up what is left/);
    // After a failed read, the issues are as an earlier round left them.
    if (clean.requests[from].method === 'GET') continue;
    await calendar.run(19);
    assertSettled(`from ${from}`);
  }
});

test('a comment that was posted but not recorded does not swallow the next threshold', async () => {
  await play(({ id }) => id === 'issues/update' && 'server error', 2);
  await calendar.run(7);
  assert.deepEqual(
    headlines({ comments: calendar.issues[0].comments.slice(1) }).map((line) => line.split(': ')[1]),
    ['in 20 days.', 'in 7 days.'],
  );
});

test('a rate limit that lasts an hour is not waited for', async () => {
  const run = await play(({ method }) => method !== 'GET' && 'primary rate limit for an hour', 2);
  assert.equal(run.requests.filter(({ method }) => method !== 'GET').length, 1);
  assert.doesNotMatch(run.log, /issues: write/);
});

test('an issue that is deleted meanwhile, or locked, holds up no other', async () => {
  const deleted = await play(({ path }) => path.issue_number === '1' && 'gone', 2);
  assert.match(deleted.log, /::error .*Issue 1 was not updated/);
  assert.equal(calendar.issues.length, 3);
  await play(() => {
    calendar.issues[1].locked = true;
  });
  assert.deepEqual([calendar.issues[1].state, calendar.issues[1].comments], ['closed', []]);
});
