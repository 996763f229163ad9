import { relative, resolve, sep } from 'node:path';
import { overviewOf } from '../../commands/overview.js';
import { statusAcross, statusWithin } from '../../commands/status.js';
import { renderJson } from '../../outputs/json.js';
import { renderStatus } from '../../outputs/text/status.js';
import { readUsageFile } from '../../sources/disk.js';
import type { Day } from '../../support/days.js';
import { withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { type FolderOptions, namedFolders } from '../folders.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle } from '../terminal.js';

interface StatusOptions extends FolderOptions {
  format: 'text' | 'json';
  today: Day;
  usage?: string;
  repository?: LocalClones;
}

export async function status(path: string | undefined, options: StatusOptions): Promise<void> {
  const { format, today, usage } = options;
  const repositories = cliRepositories(options.repository);
  const folders = await namedFolders(options);
  const found = await withWholeRepository(async (repository) => {
    const all = await statusAcross(
      await overviewOf(await workTreeSnapshot(repository, folders), await readUsageFile(usage), repositories),
      today,
    );
    return path ? statusWithin(all, relative(repository.root, resolve(path)).replaceAll(sep, '/')) : all;
  });
  print(format === 'json' ? renderJson(found) : renderStatus(found, terminalStyle()));
}
