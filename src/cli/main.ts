#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { runGate } from '../gate/gate.js';
import { gitComparison } from '../snapshots/git/comparison.js';
import { resolveRange } from '../snapshots/git/refs.js';
import { withRepository } from '../snapshots/git/repository.js';
import { dayOf } from '../support/days.js';
import { messageOf } from '../support/errors.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  allowPositionals: true,
  options: { base: text, head: text, format: text, today: text },
});
try {
  const report = await withRepository('.', async (repository) => {
    const { base, head } = await resolveRange(repository, values);
    return runGate(await gitComparison(repository, base, head), { today: values.today ?? dayOf(Date.now()) });
  });
  console.log(JSON.stringify(report, null, 2));
  process.exitCode = report.verdict === 'pass' ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
