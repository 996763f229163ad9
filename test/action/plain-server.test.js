// Servers that speak less of GitHub's API, and payloads with few fields.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { APPROVED, OVERRIDE, REASON, startShop } from '../support/github/shop.js';
import { ACTIONS_BOT, REPOSITORY } from '../support/github/state.js';

const { project, revisions } = await startShop();

/** Knows one pull request, its labels and its comments. All else is 404, and nothing has a time. */
async function plainServer(pull, { eventId, poster }) {
  const { issue } = pull;
  const { state } = project;
  const commentView = ({ id, author, body }) => ({ id, body, user: { login: author } });
  const routes = {
    'GET pulls/\\d+': () => ({
      number: issue.number,
      body: issue.body,
      user: { login: issue.author },
      labels: issue.labels.map((name) => ({ name })),
      head: { sha: pull.revision.head, repo: { full_name: REPOSITORY } },
      base: { ref: 'main' },
    }),
    'GET issues/\\d+/events': () =>
      issue.events.map(({ event, actor, label }) => ({ id: eventId, event, label, actor: { login: actor } })),
    'GET collaborators/(.+)/permission': (login) => ({ permission: state.roles[login] }),
    'GET issues/\\d+/comments': () => issue.comments.map(commentView),
    'POST issues/\\d+/comments': (_, { body }) => commentView(state.addComment(issue, poster, body)),
    'PATCH issues/comments/\\d+': (_, edit) => commentView(Object.assign(issue.comments[0], edit)),
    'DELETE issues/comments/\\d+': () => issue.comments.pop(),
    'DELETE issues/\\d+/labels/(.+)': (name) => [state.removeLabel(issue, name, poster)],
  };
  const server = http.createServer(async (request, response) => {
    const asked = `${request.method} ${request.url.replace(`/repos/${REPOSITORY}/`, '').split('?')[0]}`;
    const route = Object.keys(routes).find((pattern) => new RegExp(`^${pattern}$`).test(asked));
    const reply = routes[route]?.(new RegExp(route).exec(asked)[1], await json(request).catch(() => undefined));
    response.writeHead(reply ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(reply ?? { message: 'Not Found' }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

function thinned({ payload: { action, label, sender, pull_request: pull, merge_group: group }, ...event }) {
  const payload = group
    ? { merge_group: { base_sha: group.base_sha, head_sha: group.head_sha } }
    : { action, label, sender, pull_request: { number: pull.number, head: { sha: pull.head.sha }, base: {} } };
  return { ...event, payload };
}

for (const [name, traits] of Object.entries({
  'events with no ids': { poster: ACTIONS_BOT },
  'events that share an id': { poster: ACTIONS_BOT, eventId: 7000 },
})) {
  test(`an override runs its course on a plain server, with ${name}`, async () => {
    const pull = project.open(revisions.breaking, { body: REASON });
    const url = await plainServer(pull, traits);
    const env = { GITHUB_API_URL: url, GITHUB_RUN_ID: undefined, GITHUB_RUN_ATTEMPT: undefined };
    const steps = [
      [1, () => pull.opened],
      [1, () => pull.label(OVERRIDE, 'author')],
      [1, () => pull.label(APPROVED, 'triager')],
      [0, () => pull.label(APPROVED, 'maintainer')],
      [0, () => pull.push(project.revision({ 'a.md': 'A' }, pull.revision))],
      [0, () => pull.enqueue()],
      [1, () => pull.push(revisions.moreBreaking)],
      [1, () => pull.enqueue()],
      [0, () => pull.label(APPROVED, 'writer')],
    ];
    for (const [status, deed] of steps) {
      const run = await project.run(thinned(deed()), { env });
      assert.equal(run.status, status, `${deed}\n${run.log}`);
    }
    assert.match(pull.comment, /Override granted\*\* · By `@writer`/);
  });
}

test('one comment is kept where a token cannot learn its own account', async () => {
  const pull = project.open(revisions.dangerous);
  const env = { GITHUB_API_URL: await plainServer(pull, { poster: 'gatekeeper[bot]' }) };
  assert.equal((await project.run(thinned(pull.opened), { env })).status, 1);
  assert.equal((await project.run(thinned(pull.label(APPROVED, 'writer')), { env })).status, 0);
  const pushed = pull.push(project.revision({ 'a.md': 'A' }, pull.revision));
  assert.equal((await project.run(thinned(pushed), { env })).status, 0);
  assert.deepEqual(
    pull.comments.map(({ body }) => /Reviewed/.test(body)),
    [true],
  );
});
