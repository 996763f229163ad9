// The jobs to time. Each checks its own output, so that a run that did no work cannot look fast.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const built = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
// The native binary, without the Node launcher that npm puts in front of it.
const BUF = createRequire(import.meta.url).resolve(
  `@bufbuild/buf-${process.platform}-${process.platform === 'linux' && process.arch === 'arm64' ? 'aarch64' : process.arch}/bin/buf`,
);

function verifyReport({ changed = 0, shared }, { verdict, findings }) {
  assert.equal(verdict, 'pass');
  assert.equal(findings.filter(({ rule }) => rule === 'field-added').length, changed + Number(Boolean(shared)));
}

export const doors = {
  check: ({ folder, workload }) => ({
    command: [process.execPath, built('cli.js'), 'check', '--base', 'HEAD~1', '--format', 'json'],
    cwd: folder,
    verify: (output) => verifyReport(workload, JSON.parse(output)),
  }),
  buf: ({ folder }) => ({ command: [BUF, 'breaking', '--against', '.git#ref=HEAD~1'], cwd: folder }),
  'buf --path': ({ folder, commits }) => ({
    command: [BUF, 'breaking', '--against', '.git#ref=HEAD~1', ...commits.at(-1).flatMap(([path]) => ['--path', path])],
    cwd: folder,
  }),
};
