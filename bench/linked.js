// A pull request that the copies in many linked repositories cannot read, through the action.
// The server is the tests' GitHub, so its git processes share the machine with the run.
import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commitsOf, createRepository } from './repositories.js';

const namesOf = (links) => Array.from({ length: links }, (_, index) => `acme/consumer${index}`);

export const linkedWorkloads = [0, 1, 10, 50].map((links) => ({
  title: `Avro, 1 of 20 files, breaking, ${links} linked repositories`,
  format: 'Avro',
  files: 20,
  changed: 1,
  breaks: true,
  links,
  policy: `repositories: [${namesOf(links).join(', ')}]\n`,
  doors: ['action with links'],
}));

/** Each consumer is private, and has a policy, copies of the 20 events and 200 other files. */
export async function linkedJob({ folder, scratch, workload }) {
  const { actionSetting } = await import('./action-job.js');
  const { TOKENS } = await import('../test/support/github/state.js');
  const { Repository } = await import('../test/support/repository.js');
  const { lastReport, project, cwd, env } = await actionSetting(folder, scratch);
  const consumer = mkdtempSync(join(scratch, 'consumer-'));
  createRepository(consumer, commitsOf({ ...workload, unrelated: 200 }).slice(0, 1));
  // The action cannot tell that the server answers for them all from one folder.
  for (const name of namesOf(workload.links)) project.addRepository(name, new Repository(consumer));
  return {
    command: [process.execPath, fileURLToPath(new URL('../dist/action.js', import.meta.url))],
    cwd,
    env: { ...env, 'INPUT_REPOSITORIES-TOKEN': TOKENS.reader.text },
    statuses: [1],
    verify() {
      const { findings } = lastReport();
      assert.ok(findings.some(({ rule }) => rule === 'type-changed'));
      assert.ok(findings.every(({ rule }) => rule !== 'repository-unchecked'));
      for (const name of namesOf(workload.links)) assert.ok(JSON.stringify(findings).includes(`"${name}"`), name);
    },
  };
}
