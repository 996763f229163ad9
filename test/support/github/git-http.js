// Serves repositories over git's HTTP protocol, as GitHub does.
import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { TOKENS } from './state.js';

export const GIT_PATH = /^\/(?<repository>[^/]+\/[^/]+?)(\.git)?(?<rest>\/(info\/refs|git-upload-pack|HEAD))$/;

const credentialsOf = ({ text }) => `basic ${Buffer.from(`x-access-token:${text}`).toString('base64')}`;

/** What can go wrong with a request of git's. */
export const GIT_FAILURES = {
  'server error': (response) => response.writeHead(502).end('Bad Gateway'),
  'rate limit': (response) => response.writeHead(429).end('Too Many Requests'),
  'dropped connection': (response) => response.destroy(),
  'reply cut short': async (response, answer) => {
    const { type, bytes } = await answer();
    response
      .writeHead(200, { 'content-type': type })
      .write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  },
  'a page in place of the reply': (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>'),
  forbidden: (response) => response.writeHead(403).end('Forbidden'),
};

export async function serveGit(github, url, request, body, response) {
  const { authorization, ...headers } = request.headers;
  const { repository, rest } = GIT_PATH.exec(url.pathname).groups;
  // git tries its older protocol after a reply that it does not know. GitHub does not serve that.
  if (rest === '/HEAD') return response.writeHead(404).end();
  const sent = request.rawHeaders.filter((name) => /^authorization$/i.test(name));
  if (sent.length > 1) return response.writeHead(400).end('Duplicate header: "Authorization"');
  const token = Object.values(TOKENS).find(
    (each) => credentialsOf(each) === authorization?.replace(/^basic/i, 'basic'),
  );
  const asked = String(headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body);
  const call = {
    repository,
    token: token?.text ?? authorization,
    step: stepOf(asked),
    wants: asked.match(/(?<=want )\w+/g) ?? [],
  };
  github.gitRequests.push(call);

  const isOwn = repository === github.name;
  const served = isOwn
    ? { folder: github.gitFolder, isPublic: github.isPublic }
    : github.others.get(repository.toLowerCase());
  if (served?.movedTo) return response.writeHead(301, { location: served.movedTo + rest + url.search }).end();
  if (!token && (authorization || !served?.isPublic))
    return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
  if (!served || !(isOwn || served.isPublic || token.readsOthers))
    return response.writeHead(404).end('Repository not found.');

  const answer = () =>
    askBackend(body, {
      GIT_PROJECT_ROOT: served.folder,
      GIT_PROTOCOL: headers['git-protocol'] ?? '',
      PATH_INFO: `/.git${rest}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: headers['content-encoding'] ?? '',
    });
  const failure = github.interceptGit(call);
  if (failure) return GIT_FAILURES[failure](response, answer);
  const { type, bytes } = await answer();
  return response.writeHead(200, { 'content-type': type }).end(bytes);
}

function stepOf(asked) {
  if (!asked) return 'greeting';
  if (asked.includes('command=ls-refs')) return 'refs';
  return asked.includes('deepen') ? 'commit' : 'files';
}

async function askBackend(body, env) {
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: { PATH: process.env.PATH, GIT_HTTP_EXPORT_ALL: '1', ...env },
  });
  backend.stdin.on('error', () => {}).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const type = /^content-type: (.*)$/im.exec(output.toString('latin1', 0, end))?.[1] ?? 'text/plain';
  return { type, bytes: output.subarray(end + 4) };
}
