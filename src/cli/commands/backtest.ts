import { backtest as run } from '../../commands/backtest.js';
import { renderJson } from '../../outputs/json.js';
import { renderBacktest } from '../../outputs/text/backtest.js';
import { readPolicy } from '../../policy/read.js';
import { branchAt } from '../../sources/git/merges.js';
import { tipOf } from '../../sources/git/refs.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { code, fileAndLine } from '../../support/words.js';
import { withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle, warn, withProgress } from '../terminal.js';

interface BacktestOptions {
  last: number;
  base?: string;
  repository?: LocalClones;
  format: 'text' | 'json';
}

export async function backtest({ last, base, format, repository: clones }: BacktestOptions): Promise<void> {
  await withWholeRepository(async (repository) => {
    const tip = await tipOf(repository, base);
    if (!tip) throw new CouldNotCheckError('This repository has no commits yet.');
    const branch = branchAt(repository, tip);
    const snapshot = repository.bare ? branch.tip : await workTreeSnapshot(repository);
    const policy = await readPolicy(snapshot, undefined, cliRepositories(clones));
    const [problem] = policy.problems;
    if (problem)
      throw new CouldNotCheckError(`The policy is invalid. ${code(fileAndLine(problem))}: ${problem.message}`);

    const result = await withProgress((show) =>
      run(branch, policy, {
        last,
        goOn(judged, seen) {
          show(`Judged ${judged} of ${last} commits, ${seen} back`);
          return true;
        },
      }),
    );
    const isCutShort =
      result.commits.length < last && (await repository.git(['rev-parse', '--is-shallow-repository'])) === 'true\n';
    const notes = [
      ...(isCutShort ? ['This clone is shallow. `git fetch --unshallow` brings the earlier commits.'] : []),
      ...(policy.policy.registry ? ['The registry was not asked, since it cannot say what it held on the day.'] : []),
      ...policy.locks.slice(0, 1).map(({ name }) => `${code(name)} is locked, so a looser setting only works there.`),
    ];
    if (format === 'text') return print(renderBacktest(result, notes, terminalStyle()));
    for (const note of notes) warn(note);
    print(renderJson(result));
  });
}
