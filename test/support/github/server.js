// A GitHub on loopback. `faults` collects whatever departs from GitHub's description of its API.
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { GIT_PATH, serveGit } from './git-http.js';
import { answerQuery } from './graphql.js';
import { operations, replyFaults, requestFaults } from './openapi.js';
import { FORBIDDEN, Refusal, routes, scopesFor } from './routes.js';
import { ACTIONS_BOT, REPOSITORY, State, TOKENS } from './state.js';

const OPERATIONS = operations(Object.keys(routes));
const GRAPHQL = { operationId: 'graphql', pattern: /^/ };
const SECONDARY = 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.';

const spent = (now, seconds) => ({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.floor(now / 1000) + seconds),
});

/** What can go wrong with a request. With `applied`, it took effect first. With no `refusal`, the connection drops. */
export const FAILURES = {
  'server error': { refusal: () => new Refusal(502, 'Bad Gateway') },
  'server error after the write': { applied: true, refusal: () => new Refusal(502, 'Bad Gateway') },
  'dropped connection': {},
  'dropped connection after the write': { applied: true },
  'reply cut short': { applied: true, partial: true },
  'primary rate limit': { refusal: (now) => new Refusal(403, 'API rate limit exceeded', spent(now, 0)) },
  'primary rate limit for an hour': { refusal: (now) => new Refusal(403, 'API rate limit exceeded', spent(now, 3600)) },
  'secondary rate limit': { refusal: () => new Refusal(429, SECONDARY, { 'retry-after': '0' }) },
  'secondary rate limit with no header': { refusal: () => new Refusal(403, SECONDARY) },
  gone: { refusal: () => new Refusal(410, 'This issue was deleted') },
  'not found': { refusal: () => new Refusal(404, 'Not Found') },
  forbidden: { refusal: () => new Refusal(403, FORBIDDEN) },
};

/** The failures that a retry gets past. */
export const PASSING = [
  'server error',
  'server error after the write',
  'dropped connection',
  'dropped connection after the write',
  'reply cut short',
  'primary rate limit',
  'secondary rate limit',
  'secondary rate limit with no header',
];

export class GitHubServer {
  state = new State();
  /** `{ id, method, isWrite, path, query, body, time }` for each API request, where `id` is the operation's. */
  requests = [];
  faults = [];
  /** Called before each API request with it and its index. It can change the state, or name one of FAILURES. */
  intercept = () => undefined;
  /** Milliseconds by which its clock is ahead of this machine's. */
  clockOffset = 0;
  /** What is left of the hour's requests. */
  remaining = Number.POSITIVE_INFINITY;
  /** What the job's `permissions:` give the workflow's token, by scope. Absent: all. */
  permissions;
  /** The repository that git's own protocol serves. */
  gitFolder;
  /** Whether strangers can clone it. */
  isPublic = false;
  /** The server's other repositories, by name in lower case: `{ folder, isPublic, movedTo }`. */
  others = new Map();
  /** `{ repository, token, step, wants }` for each request of git's. The steps: greeting, refs, commit and files. */
  gitRequests = [];
  /** Called with each of those that may read its repository. It can name one of GIT_FAILURES. */
  interceptGit = () => undefined;
  /** Where `link` headers lead, when that is not this server. */
  linkOrigin;

  /** `prefix` is `/api/v3` on GitHub Enterprise Server. `name` is the repository that the API serves. */
  static async start({ prefix = '', name = REPOSITORY } = {}) {
    const github = new GitHubServer();
    github.prefix = prefix;
    github.name = name;
    github.server = http.createServer((request, response) =>
      github.#serve(request, response).catch((error) => {
        github.faults.push(error.stack);
        response.destroy();
      }),
    );
    await new Promise((resolve) => github.server.listen(0, '127.0.0.1', resolve).unref());
    github.url = `http://127.0.0.1:${github.server.address().port}`;
    github.apiUrl = github.url + prefix;
    return github;
  }

  /** Fails every request for this operation, or only the first few. */
  fail(id, failure, times = Number.POSITIVE_INFINITY) {
    let left = times;
    this.intercept = (request) => (request.id === id && left-- > 0 ? failure : undefined);
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.url);
    const bytes = await buffer(request);
    if (GIT_PATH.test(url.pathname)) return serveGit(this, url, request, bytes, response);

    const { method } = request;
    const route = url.pathname.startsWith(this.prefix) ? url.pathname.slice(this.prefix.length) : '';
    const isQuery = method === 'POST' && url.pathname === `${this.prefix.replace('/v3', '')}/graphql`;
    const operation = isQuery ? GRAPHQL : OPERATIONS.find((each) => each.method === method && each.pattern.test(route));
    if (!operation) throw new Error(`No route for ${method} ${url.pathname}`);
    const groups = Object.entries(operation.pattern.exec(route).groups ?? {});
    const call = {
      id: operation.operationId,
      method,
      isWrite: method !== 'GET' && !isQuery,
      path: Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value)])),
      query: Object.fromEntries(url.searchParams),
      body: bytes.length > 0 ? JSON.parse(bytes) : undefined,
      time: Date.now() + this.clockOffset,
    };
    const note = (faults) => this.faults.push(...faults.map((fault) => `${call.id}: ${fault}`));
    if (!isQuery) note(requestFaults(operation, { ...call.path, ...call.query }, call.body));

    const name = await this.intercept(call, this.requests.push(call) - 1);
    const failure = name && FAILURES[name];
    let reply = !name || failure.applied ? await this.#answer(call, request.headers.authorization, url) : undefined;
    if (failure?.refusal) reply = replyOf(failure.refusal(call.time));
    else if (failure && !failure.partial) return response.destroy();
    note(isQuery ? (reply.faults ?? []) : replyFaults(operation, reply.status, reply.body));

    const text = JSON.stringify(reply.body) ?? '';
    const quota = Number.isFinite(this.remaining) && { 'x-ratelimit-remaining': String(--this.remaining) };
    response.writeHead(reply.status, { 'content-type': 'application/json; charset=utf-8', ...quota, ...reply.headers });
    if (failure?.partial) return response.write(text.slice(0, 1), () => response.destroy());
    return response.end(text);
  }

  async #answer(call, authorization = '', url) {
    try {
      const token = Object.values(TOKENS).find(({ text }) => text === authorization.split(' ')[1]);
      if (!token) throw new Refusal(401, 'Bad credentials');
      const request = { ...call, token, state: this.state };
      if (!this.#allows(request)) throw new Refusal(403, FORBIDDEN);
      if (call.id === 'graphql') return { status: 200, ...(await answerQuery(request)) };
      const { owner, repo } = call.path;
      if (repo && `${owner}/${repo}` !== this.name && call.id !== 'repos/list-activities')
        throw new Refusal(404, 'Not Found');
      const [status, body] = routes[call.id](request);
      return Array.isArray(body) && call.method === 'GET' ? this.#page(body, url) : { status, body };
    } catch (error) {
      if (error instanceof Refusal) return replyOf(error);
      throw error;
    }
  }

  #allows(request) {
    const { token, isWrite } = request;
    if (isWrite && !token.writes) return false;
    if (token.login !== ACTIONS_BOT || !this.permissions) return true;
    const scopes = scopesFor(request);
    const enough = isWrite ? ['write'] : ['read', 'write'];
    return scopes.length === 0 || scopes.some((scope) => enough.includes(this.permissions[scope]));
  }

  #page(items, url) {
    const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
    const page = Number(url.searchParams.get('page') ?? 1);
    const last = Math.ceil(items.length / size);
    const link = (number, relation) => {
      const target = new URL(url.pathname + url.search, this.linkOrigin ?? this.url);
      target.searchParams.set('page', number);
      return `<${target}>; rel="${relation}"`;
    };
    const headers = page < last ? { link: `${link(page + 1, 'next')}, ${link(last, 'last')}` } : {};
    return { status: 200, body: items.slice((page - 1) * size, page * size), headers };
  }
}

const replyOf = ({ status, message, headers }) => ({ status, headers, body: { message, documentation_url: '' } });
