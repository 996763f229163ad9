// A server with the few routes that reminders cannot do without: no filters, no headers, and thin replies.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { ACTIONS_BOT } from '../support/github/state.js';
import { Calendar, retiring, without } from './support.js';

async function plainServer(context) {
  const issues = [];
  const user = { login: ACTIONS_BOT };
  const view = ({ number, title, body, state, assignees }) => ({ number, title, body, state, assignees });
  const answer = (method, path, { assignees = [], ...sent }) => {
    const [matched, number, part] =
      /^\/repos\/[^/]+\/[^/]+\/issues(?:\/(\d+))?(?:\/(comments|assignees))?$/.exec(path) ?? [];
    if (!matched) return [path === '/user' ? 403 : 404, {}];
    if (assignees.includes('gone')) return [422, {}];
    if (method === 'GET') return [200, number ? issues[number - 1].comments : issues.map(view).reverse()];
    if (!number) issues.push({ number: issues.length + 1, state: 'open', comments: [], assignees: [] });
    const issue = issues.at(number ? number - 1 : -1);
    issue.assignees.push(...assignees.map((login) => ({ login })));
    if (part === 'comments') issue.comments.push({ id: issue.comments.length + 1, user, body: sent.body });
    else Object.assign(issue, sent);
    return [200, view(issue)];
  };
  const server = createServer(async (request, response) => {
    const [status, body] = answer(request.method, request.url.split('?')[0], JSON.parse((await text(request)) || '{}'));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return { issues, env: { GITHUB_API_URL: `http://127.0.0.1:${server.address().port}` } };
}

test('issues are opened, assigned, reminded of and closed, each once', async (context) => {
  const { issues, env } = await plainServer(context);
  const order = retiring('OrderPlaced', { owner: '@ada @gone' });
  const calendar = await Calendar.start({
    ...order,
    ...retiring('OrderPaid', { owner: '@ada', sunsetTarget: '2027-07-01' }),
  });
  const seen = () => issues.map(({ state, comments, assignees }) => [state, comments.length, assignees]);
  const ada = [{ login: 'ada' }];
  for (const days of [60, 60, 30, 30]) await calendar.run(days, { env });
  assert.deepEqual(seen(), [
    ['open', 1, ada],
    ['open', 1, ada],
  ]);
  calendar.commit(without(order));
  await calendar.run(29, { env, event: calendar.dispatch(undefined, undefined, {}) });
  assert.deepEqual(seen(), [
    ['closed', 2, ada],
    ['open', 1, ada],
  ]);
});
