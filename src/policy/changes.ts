import type { Violation } from '../checks/violation.js';
import { aboutContract } from '../checks/violation.js';
import type { ContractChange } from '../diff/change.js';
import { loweredByNewUsers } from '../diff/lowerings.js';
import type { FormatName, Problem } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import { lineAt } from '../formats/lines.js';
import { CONTRACT_EXTENSIONS, ContractIndex } from '../model/contract-index.js';
import { fixturesGained } from '../model/fixtures.js';
import { fixtureFolderOf } from '../model/scope.js';
import type { RuleId } from '../rules/index.js';
import type { Comparison } from '../sources/comparison.js';
import { readAll, type Snapshot } from '../sources/snapshot.js';
import { unique } from '../support/collections.js';
import type { Location } from '../support/vocabulary.js';
import { code, escapeRegExp, listed } from '../support/words.js';
import { type Loosening, loosenedForPath, loosenedOverall } from './loosening.js';
import { POLICY_PATHS } from './policy.js';
import { type PolicyInForce, readPolicy } from './read.js';
import { narrowedTopicFiles } from './topic-files.js';

const EFFECTS: Partial<Record<string, string>> = {
  ignore: 'files are now ignored',
  topicFiles: '`topicFiles` no longer reads all that it did of their topics',
};
const REVIEW = 'Have it reviewed. The new policy applies from the next pull request on.';

/** What the pull request does to the policy that it is judged by. */
export async function policyChanges(comparison: Comparison, base: PolicyInForce): Promise<Violation[]> {
  // By what is read and not by the changed paths, since a link may now lead to another file.
  const head = await readPolicy(comparison.head);
  if (base.problems.length === 0 && JSON.stringify(base.files) === JSON.stringify(head.files)) return [];
  if (head.problems.length > 0) return head.problems.map(invalid);

  const at = { path: head.files[0]?.path ?? base.files[0]?.path ?? POLICY_PATHS[0] };
  const loosenings = [
    ...(await findLoosenings(comparison.base, base, head)),
    ...(await loweredElsewhere(comparison.head, base, head)),
    ...(await narrowedTopicFiles(comparison.head, base, head)),
  ];
  if (loosenings.length === 0) {
    const what = base.problems.length > 0 ? 'was repaired' : base.files.length > 0 ? 'changed' : 'was added';
    return [aboutPolicy('policy-changed', at, `The policy ${what}, and is no looser than before.`)];
  }
  return loosenings.map(({ setting, from, to, paths }) => {
    const where = paths.length > 0 ? ` for ${listed(paths.map(code))}` : '';
    const what = EFFECTS[setting] ?? `${code(setting)} goes from ${code(from)} to ${code(to)}`;
    return {
      ...aboutPolicy('policy-loosened', lineOf(head, setting) ?? at, `The policy is loosened${where}: ${what}.`),
      field: setting,
      facts: { setting, to, paths: paths.join('\n') },
      fix: base.files.length > 0 ? REVIEW : `A first policy is compared with the defaults. ${REVIEW}`,
    };
  });
}

/** A move into a folder with looser settings loosens the policy for that contract. */
export function movesToLooserPolicy(pairs: readonly ContractChange[], { settingsFor }: PolicyInForce): Violation[] {
  return pairs.flatMap((pair) => {
    const { relation, before, contract } = pair;
    if (relation !== 'edited' || !before || before.path === contract.path) return [];
    // A lower role is told whatever leads to it.
    const was = settingsFor(before.path);
    const is = { ...settingsFor(contract.path), role: was.role };
    return loosenedForPath(was, is).map(({ setting, from, to }) => {
      const message = `${code(contract.name)} moved to where ${code(setting)} is ${code(to)}, no longer ${code(from)}.`;
      return aboutContract(pair, 'policy-loosened', message, {
        facts: { setting, to },
        fix: 'Keep the file where it was, or have the move reviewed.',
      });
    });
  });
}

function aboutPolicy(rule: RuleId, at: Location, message: string): Violation {
  return { rule, contract: 'policy', origin: 'policy', facts: {}, at, message, impacts: [] };
}

function invalid({ path, line, message }: Problem): Violation {
  return {
    ...aboutPolicy('policy-invalid', { path, line }, `The policy ${code(path)} is invalid. ${message}`),
    facts: { problem: message },
    fix: 'Correct the policy. The pull request that repairs it can merge.',
  };
}

/** Tries both policies on every file that could be a contract, and on a made-up file for each glob. */
async function findLoosenings(
  snapshot: Snapshot,
  base: PolicyInForce,
  head: PolicyInForce,
): Promise<(Loosening & { paths: string[] })[]> {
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
  const found = new Map<string, Loosening & { paths: string[] }>();
  const files = await snapshot.paths(CONTRACT_EXTENSIONS);
  const displaced = await displacedFormats(snapshot, files, base, head);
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
async function displacedFormats(
  snapshot: Snapshot,
  paths: readonly string[],
  base: PolicyInForce,
  head: PolicyInForce,
): Promise<Map<string, FormatName>> {
  const [was, is] = [new ContractIndex(snapshot, base.scope), new ContractIndex(snapshot, head.scope)];
  const forced = paths.filter((path) => was.isJudged(path) && base.scope(path).format !== head.scope(path).format);
  const lost = (await readAll(snapshot, forced)).flatMap((file) =>
    was.sourcesOf(file).filter(({ format }) => !is.sourcesOf(file).some((each) => each.format === format)),
  );
  return new Map(lost.map(({ path, format }) => [path, format]));
}

/** To judge a format's first file outside the test folders makes fixtures of those inside, and to judge a service makes APIs. */
async function loweredElsewhere(
  snapshot: Snapshot,
  base: PolicyInForce,
  head: PolicyInForce,
): Promise<(Loosening & { paths: string[] })[]> {
  const [before, after] = [new ContractIndex(snapshot, base.scope), new ContractIndex(snapshot, head.scope)];
  const gained = await fixturesGained(before, after, Object.keys(recognisers) as FormatName[]);
  const paths = unique(gained.filter(before.isJudged).map((path) => `${fixtureFolderOf(path)}**`));
  const called = unique((await loweredByNewUsers({ base: before, head: after })).map(({ was }) => was.contract.path));
  return [
    { setting: 'role', from: 'event', to: 'fixture', paths },
    { setting: 'role', from: 'event', to: 'api', paths: called },
  ].filter((each) => each.paths.length > 0);
}

function lineOf({ files }: PolicyInForce, setting: string): Location | undefined {
  const key = new RegExp(`(?<![\\w-])${escapeRegExp(setting.split('.').at(-1) ?? '')}["']?\\s*:`);
  const file = files.find(({ text }) => key.test(text));
  return file && { path: file.path, line: lineAt(file, file.text.search(key)) };
}
