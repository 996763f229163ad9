import { planFixes } from '../../commands/fixes/plan.js';
import { renderFixes } from '../../outputs/text/fixes.js';
import { readUsageFile } from '../../sources/disk.js';
import { gitComparison } from '../../sources/git/comparison.js';
import { isFirstCommit, resolveRange } from '../../sources/git/refs.js';
import { openRegistry } from '../../sources/registry/open.js';
import { applyChanges } from '../disk/changes.js';
import { withWholeRepository } from '../disk/work-tree.js';
import { namedFolders } from '../folders.js';
import { cliRepositories } from '../repositories.js';
import { EXIT, print, terminalStyle } from '../terminal.js';
import { approvalsOf, type CheckOptions } from './check.js';

export async function fix(options: Omit<CheckOptions, 'format' | 'head'> & { dryRun?: boolean }): Promise<void> {
  const { today, dryRun = false } = options;
  const folders = await namedFolders(options);
  const gate = {
    today,
    usage: await readUsageFile(options.usage),
    registry: { open: openRegistry },
    repositories: cliRepositories(options.repository, { ofBase: true }),
    included: folders?.included,
  };
  const plan = await withWholeRepository(async (repository) => {
    if (await isFirstCommit(repository)) return undefined;
    const { base } = await resolveRange(repository, options);
    const comparison = await gitComparison(repository, base, undefined, folders?.below(repository.root));
    const planned = await planFixes(comparison, gate, approvalsOf(options));
    applyChanges(repository.root, planned.files, dryRun);
    return planned;
  });
  if (!plan) return print('Nothing to fix: this is the first commit.');
  process.exitCode = plan.report.verdict === 'pass' ? EXIT.passed : EXIT.blocked;
  print(renderFixes(plan, dryRun, terminalStyle()));
}
