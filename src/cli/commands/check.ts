import { runGate } from '../../commands/check.js';
import { type Approval, applyApprovals } from '../../report/verdict.js';
import { readUsageFile } from '../../sources/disk.js';
import { gitComparison } from '../../sources/git/comparison.js';
import { resolveRange } from '../../sources/git/refs.js';
import { withRepository } from '../../sources/git/repository.js';
import { openRegistry } from '../../sources/registry/open.js';
import type { Day } from '../../support/days.js';
import { CouldNotCheckError } from '../../support/errors.js';
import type { ReportFormat } from '../options.js';
import { conclude, concludeUnchecked, listsNothing } from '../print-report.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { warn } from '../terminal.js';

interface CheckOptions {
  base?: string;
  head?: string;
  format: ReportFormat;
  today: Day;
  usage?: string;
  repository?: LocalClones;
  reviewed?: boolean;
  approve?: string[];
}

export async function check(options: CheckOptions): Promise<void> {
  const { format, today, approve = [] } = options;
  const usage = await readUsageFile(options.usage);
  let outage: string | undefined;
  const registry = { open: openRegistry, onOutage: (cause: string) => (outage = cause) };
  const repositories = cliRepositories(options.repository);
  const { report, contained } = await withRepository('.', async (repository) => {
    const { base, head, contained } = await resolveRange(repository, options);
    const comparison = await gitComparison(repository, base, head);
    return { contained, report: await runGate(comparison, { usage, today, registry, repositories }) };
  });
  const found = new Set(report.findings.flatMap(({ fingerprint, parts = [] }) => [fingerprint, ...parts]));
  for (const fingerprint of approve) {
    if (!found.has(fingerprint))
      warn(`warning: no finding has the fingerprint ${fingerprint}, so it approves nothing.`);
  }
  if (contained && listsNothing(report)) return concludeUnchecked(format, report, contained);
  const approved = applyApprovals(report, approvalsOf(options));
  const unchecked = approved.findings.find(({ rule, blocking }) => blocking && rule === 'registry-unavailable');
  if (outage && unchecked) {
    const way = `If the change cannot wait, \`--approve ${unchecked.fingerprint}\` judges it without the registry.`;
    throw new CouldNotCheckError(`${outage} ${way}`);
  }
  await conclude(format, approved);
}

function approvalsOf({ reviewed, approve }: CheckOptions): Approval[] {
  const approvals: Approval[] = [
    { grants: 'override', fingerprints: new Set(approve), detail: 'Approved with `--approve`.' },
  ];
  if (reviewed) approvals.push({ grants: 'review', detail: 'Marked as reviewed with `--reviewed`.' });
  return approvals;
}
