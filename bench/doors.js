// The jobs to time. Each checks its own output, so that a run that did no work cannot look fast.
import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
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
  async action({ folder, scratch, workload }) {
    const { lastReport, ...setting } = await (await import('./action-job.js')).actionSetting(folder, scratch);
    return {
      command: [process.execPath, built('action.js')],
      ...setting,
      verify: () => verifyReport(workload, lastReport()),
    };
  },
  library({ scratch, commits, workload }) {
    const [before, after] = [commits.slice(0, -1), commits].map((some) => Object.fromEntries(some.flat()));
    writeFileSync(join(scratch, 'files.json'), JSON.stringify({ before, after }));
    return {
      command: [
        process.execPath,
        fileURLToPath(new URL('library-job.js', import.meta.url)),
        join(scratch, 'files.json'),
      ],
      verify: (output) => verifyReport(workload, JSON.parse(output)),
    };
  },
  sunsets: ({ folder, workload }) => ({
    command: [process.execPath, built('cli.js'), 'sunsets', '--format', 'ics', '--today', '2027-01-15'],
    cwd: folder,
    verify: (output) => assert.equal(output.match(/BEGIN:VEVENT/g).length, workload.files / 10),
  }),
  catalog: ({ folder, scratch, workload }) => ({
    command: [process.execPath, built('cli.js'), 'catalog', '--out', join(scratch, 'site')],
    cwd: folder,
    verify() {
      assert.ok(readdirSync(join(scratch, 'site'), { recursive: true }).length > workload.files);
      rmSync(join(scratch, 'site'), { recursive: true });
    },
  }),
  buf: ({ folder }) => ({ command: [BUF, 'breaking', '--against', '.git#ref=HEAD~1'], cwd: folder }),
  'buf --path': ({ folder, commits }) => ({
    command: [BUF, 'breaking', '--against', '.git#ref=HEAD~1', ...commits.at(-1).flatMap(([path]) => ['--path', path])],
    cwd: folder,
  }),
};
