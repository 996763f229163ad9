import { statSync } from 'node:fs';
import { type MigrationRequest, planMigration } from '../../commands/migrate/plan.js';
import { renderDiff } from '../../outputs/text/diff.js';
import { tipOf } from '../../sources/git/refs.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { applyChanges } from '../disk/changes.js';
import { fromRoot, withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle } from '../terminal.js';

interface MigrateOptions extends Omit<MigrationRequest, 'old' | 'to' | 'consumers'> {
  to?: string[];
  consumer?: string[];
  dryRun?: boolean;
  repository?: LocalClones;
}

export async function migrate(
  old: string,
  { to = [], consumer = [], dryRun, repository: clones, ...options }: MigrateOptions,
): Promise<void> {
  if (!options.retire && to.length === 0)
    throw new CouldNotCheckError('Name what replaces it with `--to NEW`, or finish with `--retire`.');
  if (!options.retire && (options.replay ?? options.rollback ?? options.archivedSchema) !== undefined)
    throw new CouldNotCheckError('`--replay`, `--rollback` and `--archived-schema` go with `--retire`.');
  const { files, said } = await withWholeRepository(async (repository) => {
    const named = (word: string): string => (isFile(word) ? fromRoot(repository, word) : word);
    // A branch's own commits may be squashed away.
    const commit = options.retire ? await tipOf(repository) : undefined;
    const request = { ...options, old: named(old), to: to.map(named), consumers: consumer, commit };
    const plan = await planMigration(await workTreeSnapshot(repository), request, cliRepositories(clones));
    applyChanges(repository.root, plan.files, dryRun);
    return plan;
  });
  const style = terminalStyle();
  if (dryRun && files.length > 0) print(`${renderDiff(files, style)}\n`);
  print(
    [...said, ...(dryRun ? ['This was a dry run, so nothing was written.'] : [])]
      .map((each) => style.sentence(each))
      .join('\n'),
  );
}

/** A topic is often named like a folder. */
function isFile(word: string): boolean {
  return statSync(word, { throwIfNoEntry: false })?.isFile() === true;
}
