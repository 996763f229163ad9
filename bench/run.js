// npm run bench [-- WORD ... --no-buf --turns N]: times the workloads whose title holds every word. It needs git and GNU time.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { doors } from './doors.js';
import { measure } from './measure.js';
import { commitsOf, createRepository } from './repositories.js';
import { workloads } from './workloads.js';

const options = { 'no-buf': { type: 'boolean' }, turns: { type: 'string', default: '11' } };
const { values, positionals: words } = parseArgs({ options, allowPositionals: true });

console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0].model})\n`);
console.log('| Work | Run | Seconds | CPU seconds | MB | Against `check` |\n|---|---|--:|--:|--:|--:|');
for (const workload of workloads.filter(({ title }) => words.every((word) => title.includes(word)))) {
  const scratch = mkdtempSync(join(tmpdir(), 'evolvent-bench-'));
  const folder = mkdtempSync(join(scratch, 'repository-'));
  try {
    const commits = commitsOf(workload);
    createRepository(folder, commits);
    const names = workload.doors.filter((name) => !values['no-buf'] || !name.startsWith('buf'));
    const jobs = await Promise.all(names.map((name) => doors[name]({ folder, scratch, commits, workload })));
    const results = await measure(jobs, Number(values.turns));
    for (const [index, { seconds, cpu, megabytes }] of results.entries()) {
      const ratio = names[index].startsWith('buf') ? `${(seconds / results[0].seconds).toFixed(1)}×` : '';
      console.log(
        `| ${index === 0 ? workload.title : ''} | ${names[index]} | ${seconds.toFixed(2)} | ${cpu.toFixed(2)} | ${Math.round(megabytes)} | ${ratio} |`,
      );
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
