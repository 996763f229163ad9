import { CouldNotCheckError } from '../../support/errors.js';
import { code } from '../../support/words.js';
import type { GitRepository } from './repository.js';

export const DEFAULT_BRANCHES = [
  'refs/remotes/origin/HEAD',
  ...['refs/remotes/origin', 'refs/heads'].flatMap((place) =>
    ['main', 'master', 'trunk', 'develop'].map((name) => `${place}/${name}`),
  ),
];

export interface ResolvedRange {
  base: string;
  head?: string;
  /** Set when the head has no commit that the base lacks. It is why a report that lists nothing does so. */
  contained?: string;
}

/** The commits that `check` compares: the head, unless it is the work tree, and its merge base with the base. */
export async function resolveRange(
  repository: GitRepository,
  refs: { base?: string; head?: string; staged?: boolean },
): Promise<ResolvedRange> {
  const [head, parent, incoming, ...bases] = await commitsOf(repository, [
    refs.head ?? 'HEAD',
    `${refs.head ?? 'HEAD'}^`,
    'MERGE_HEAD',
    ...(refs.base ? [refs.base] : DEFAULT_BRANCHES),
  ]);
  const base = bases.find((commit) => commit !== undefined);
  if (!head) throw refs.head ? unknownRef(refs.head) : new CouldNotCheckError('This repository has no commits yet.');
  if (!base) {
    throw refs.base
      ? unknownRef(refs.base)
      : new CouldNotCheckError('No default branch was found. Name one with `--base REF`.');
  }
  // In the middle of a merge, the work tree already holds what comes in.
  const heads = incoming && !refs.head ? [head, incoming] : [head];
  const mergeBase =
    base === head || base === parent ? base : (await repository.git(['merge-base', base, ...heads])).trim();
  if (!mergeBase) {
    const cause = `${code(refs.base ?? 'The default branch')} and ${code(refs.head ?? 'HEAD')} share no history here.`;
    throw new CouldNotCheckError(`${cause} In a shallow clone, run \`git fetch --unshallow\`.`);
  }
  const range = { base: mergeBase, head: refs.head && head };
  if (mergeBase !== head) return range;
  const found = DEFAULT_BRANCHES[bases.indexOf(base)]?.replace(/^refs\/\w+\//, '') ?? '';
  const relation = base === head ? 'the same commit as' : 'an ancestor of';
  const contained = `${code(refs.head ?? 'HEAD')} is ${relation} ${code(refs.base ?? found)}`;
  if (!refs.head)
    return {
      ...range,
      contained: `${contained}, and no ${refs.staged ? 'staged' : 'uncommitted'} change touches a contract`,
    };
  if (base === head) return { ...range, contained };
  const swap = 'Are `--base` and `--head` swapped? For a change that is merged, give the commit before it as `--base`.';
  throw new CouldNotCheckError(`${contained}, so there is nothing to check. ${swap}`);
}

/** The commit of `ref`, or with none, of the default branch, or else of `HEAD`. Undefined before the first commit. */
export async function tipOf(repository: GitRepository, ref?: string): Promise<string | undefined> {
  const tip = (await commitsOf(repository, ref ? [ref] : [...DEFAULT_BRANCHES, 'HEAD'])).find(Boolean);
  if (ref && !tip) throw unknownRef(ref);
  return tip;
}

export async function isFirstCommit(repository: GitRepository): Promise<boolean> {
  return (await commitsOf(repository, ['HEAD']))[0] === undefined;
}

/** Each ref's commit id, or undefined. Refs go by standard input, where none can pass for an option. */
export async function commitsOf({ git }: GitRepository, refs: readonly string[]): Promise<(string | undefined)[]> {
  const input = refs.map((ref) => `${ref.replaceAll('\n', ' ')}^{commit}\n`).join('');
  const rows = (await git(['cat-file', '--batch-check'], input)).split('\n');
  return refs.map((_, index) => /^([0-9a-f]+) commit \d+$/.exec(rows[index] ?? '')?.[1]);
}

/** As the commit itself lists them, also where a shallow clone has cut them off. */
export async function parentsOf({ objects }: GitRepository, commit: string): Promise<string[]> {
  const [header = ''] = (await objects.read(commit)).text.split('\n\n', 1);
  return header.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [];
}

function unknownRef(ref: string): CouldNotCheckError {
  return new CouldNotCheckError(`${code(ref)} is not a commit in this repository. Check its spelling, or fetch it.`);
}
