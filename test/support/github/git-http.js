// Serves a private repository over git's HTTP protocol, as GitHub does.
import { spawnSync } from 'node:child_process';
import { REPOSITORY, TOKENS } from './state.js';

const credentialsOf = ({ text }) => `basic ${Buffer.from(`x-access-token:${text}`).toString('base64')}`;

export function serveGit(folder, url, request, body, response) {
  const { authorization = '', ...headers } = request.headers;
  const sent = request.rawHeaders.filter((name) => /^authorization$/i.test(name));
  if (sent.length > 1) return response.writeHead(400).end('Duplicate header: "Authorization"');
  if (
    !Object.values(TOKENS)
      .map(credentialsOf)
      .includes(authorization.replace(/^basic/i, 'basic'))
  )
    return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
  const { stdout } = spawnSync('git', ['http-backend'], {
    input: body,
    maxBuffer: 2 ** 28,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'] ?? '',
      PATH_INFO: url.pathname.replace(new RegExp(`^/${REPOSITORY}(\\.git)?`), '/.git'),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: headers['content-encoding'] ?? '',
    },
  });
  const end = stdout.indexOf('\r\n\r\n');
  const type = /^content-type: (.*)$/im.exec(stdout.toString('latin1', 0, end))?.[1] ?? 'text/plain';
  return response.writeHead(200, { 'content-type': type }).end(stdout.subarray(end + 4));
}
