import { execFile } from 'node:child_process';
import { CLI, POLICY, TODAY } from './product.js';
import { Repository } from './repository.js';

/** Checks `after` against `before` under a policy, without blocking the servers in this process. */
export function checkUnder(policy, before, after, env = {}) {
  const repository = new Repository();
  repository.commit({ [POLICY]: policy, ...before });
  repository.write(after);
  const options = { cwd: repository.dir, env: { PATH: process.env.PATH, ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, 'check', '--format', 'json', '--today', TODAY], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr, report: stdout ? JSON.parse(stdout) : undefined }),
    );
  });
}
