// Where one policy is looser than another, among a repository's files.
import type { FormatName } from '../formats/format.js';
import { CONTRACT_EXTENSIONS, ContractIndex } from '../model/contract-index.js';
import { readAll, type Snapshot } from '../sources/snapshot.js';
import { unique } from '../support/collections.js';
import { code, fromTo, listed } from '../support/words.js';
import type { Applied } from './applied.js';
import { type Loosening, loosenedForPath, loosenedOverall } from './loosening.js';

export interface PlacedLoosening extends Loosening {
  /** Empty where it holds everywhere. */
  paths: string[];
  /** In words, where the values do not say it. */
  effect?: string;
}

const EFFECTS: Partial<Record<string, string>> = {
  ignore: 'files are now ignored',
  topicFiles: '`topicFiles` no longer reads all that it did of their topics',
};

export function whereOf({ paths }: PlacedLoosening): string {
  return paths.length > 0 ? ` for ${listed(paths.map(code))}` : '';
}

export function effectOf({ setting, from, to, effect }: PlacedLoosening): string {
  return effect ?? EFFECTS[setting] ?? `${code(setting)} goes ${fromTo(from, to)}`;
}

/** Tries both policies on every file that could be a contract, and on a made-up file for each glob. */
export async function findLoosenings(snapshot: Snapshot, base: Applied, head: Applied): Promise<PlacedLoosening[]> {
  const general = loosenedForPath({ ...base.policy, ignored: false }, { ...head.policy, ignored: false });
  const globs = [base, head].flatMap(({ policy }) => [
    ...policy.ignore,
    ...policy.contracts.flatMap(({ paths }) => paths),
  ]);
  const madeUp = globs.map((glob) =>
    glob
      .replace(/^!?(\.?\/)?/, '')
      .replace(/\{([^,}]*)[^}]*\}/g, '$1')
      .replace(/[*?]+|\/$/g, (part) => (part === '/' ? '/x' : 'x')),
  );
  const found = new Map<string, PlacedLoosening>();
  const files = await snapshot.paths(CONTRACT_EXTENSIONS);
  const displaced = await displacedFormats(snapshot, base, head);
  for (const path of [...madeUp, ...files]) {
    const [own, is] = [base.settingsFor(path), head.settingsFor(path)];
    const was = displaced.has(path) ? { ...own, format: displaced.get(path) } : own;
    const paths = is.ignored ? is.paths?.filter((glob) => !base.policy.ignore.includes(glob)) : (is.paths ?? was.paths);
    for (const each of paths ? loosenedForPath(was, is) : []) {
      const isGeneral = general.some(
        ({ setting, from, to }) => setting === each.setting && from === each.from && to === each.to,
      );
      if (!isGeneral)
        found.set(JSON.stringify([each.setting, each.to, paths]), { ...each, paths: unique(paths ?? []) });
    }
  }
  return [
    ...[...loosenedOverall(base.policy, head.policy), ...general].map((each) => ({ ...each, paths: [] })),
    ...found.values(),
  ];
}

/** By path, the format that a file is read as today, and no longer would be once the policy forces another on it. */
export async function displacedFormats(
  snapshot: Snapshot,
  base: Applied,
  head: Applied,
): Promise<Map<string, FormatName>> {
  const [was, is] = [new ContractIndex(snapshot, base.scope), new ContractIndex(snapshot, head.scope)];
  const forced = (await snapshot.paths(CONTRACT_EXTENSIONS)).filter(
    (path) => was.isJudged(path) && base.scope(path).format !== head.scope(path).format,
  );
  const lost = (await readAll(snapshot, forced)).flatMap((file) =>
    was.sourcesOf(file).filter(({ format }) => !is.sourcesOf(file).some((each) => each.format === format)),
  );
  return new Map(lost.map(({ path, format }) => [path, format]));
}
