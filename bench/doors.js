// The jobs to time. Each checks its own output, so that a run that did no work cannot look fast.

import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { linkedJob } from './linked.js';
import { BUF, BUF_FOUND_BREAKS } from './peers.js';

export const built = (name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
export const cli = (...args) => [process.execPath, built('cli.js'), ...args];

function verifyReport({ changed = 0, shared, breaks }, { verdict, findings }) {
  assert.equal(verdict, breaks ? 'blocked' : 'pass');
  const expected = findings.filter(({ rule }) => rule === (breaks ? 'type-changed' : 'field-added'));
  assert.equal(expected.length, changed + Number(Boolean(shared)));
}

const bufJob = ({ folder, workload }, paths = []) => ({
  command: [BUF, 'breaking', '--against', '.git#ref=HEAD~1', ...paths.flatMap((path) => ['--path', path])],
  cwd: folder,
  statuses: [workload.breaks ? BUF_FOUND_BREAKS : 0],
});

export const doors = {
  check: ({ folder, workload }) => ({
    command: cli('check', '--base', 'HEAD~1', '--format', 'json'),
    cwd: folder,
    statuses: [workload.breaks ? 1 : 0],
    verify: (output) => verifyReport(workload, JSON.parse(output)),
  }),
  status: ({ folder, workload }) => ({
    command: cli('status'),
    cwd: folder,
    verify: (output) => assert.ok(output.replaceAll(',', '').includes(`${workload.files} events`)),
  }),
  async action({ folder, scratch, workload }) {
    const {
      lastReport,
      project: _,
      ...setting
    } = await (await import('./action-job.js')).actionSetting(folder, scratch);
    return {
      command: [process.execPath, built('action.js')],
      ...setting,
      verify: () => verifyReport(workload, lastReport()),
    };
  },
  'action with links': linkedJob,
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
    command: cli('sunsets', '--format', 'ics', '--today', '2027-01-15'),
    cwd: folder,
    verify: (output) => assert.equal(output.match(/BEGIN:VEVENT/g).length, workload.files / 10),
  }),
  catalog: ({ folder, scratch, workload }) => ({
    command: cli('catalog', '--out', join(scratch, 'site')),
    cwd: folder,
    verify() {
      assert.ok(readdirSync(join(scratch, 'site'), { recursive: true }).length > workload.files);
      rmSync(join(scratch, 'site'), { recursive: true });
    },
  }),
  buf: (setting) => bufJob(setting),
  'buf --path': (setting) =>
    bufJob(
      setting,
      setting.commits.at(-1).map(([path]) => path),
    ),
};
