import { realpathSync, statSync } from 'node:fs';
import { runGate } from '../../commands/check.js';
import type { Day } from '../../support/days.js';
import { CouldNotCheckError } from '../../support/errors.js';
import type { Mode } from '../../support/modes.js';
import { code } from '../../support/words.js';
import { compareFiles } from '../disk/two-files.js';
import { compareFolders } from '../disk/two-folders.js';
import type { ReportFormat } from '../options.js';
import { conclude } from '../print-report.js';
import { cliRepositories, type LocalClones } from '../repositories.js';

interface DiffOptions {
  mode?: Mode;
  format: ReportFormat;
  today: Day;
  repository?: LocalClones;
}

export async function diff(before: string, after: string, options: DiffOptions): Promise<void> {
  const { mode, format, today } = options;
  const [oldKind, newKind] = [kindOf(before), kindOf(after)];
  if (oldKind !== newKind) {
    const mismatch = `${code(before)} is a ${oldKind} and ${code(after)} is a ${newKind}.`;
    throw new CouldNotCheckError(`${mismatch} Give two files or two folders.`);
  }
  const compare = oldKind === 'file' ? compareFiles : compareFolders;
  const policy = mode && { compatibility: { schema: mode } };
  const comparison = await compare(realpathSync(before), realpathSync(after), policy);
  const report = await runGate(comparison, {
    today,
    repositories: cliRepositories(options.repository, { ofBase: true }),
  });
  // The other files came only to serve the two that were named.
  await conclude(format, oldKind === 'file' ? { ...report, notJudged: [] } : report, false);
}

function kindOf(path: string): 'file' | 'folder' {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return 'file';
  if (stats?.isDirectory()) return 'folder';
  throw new CouldNotCheckError(`${code(path)} ${stats ? 'is neither a file nor a folder' : 'does not exist'}.`);
}
