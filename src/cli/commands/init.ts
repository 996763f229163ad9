import { join } from 'node:path';
import { type Habit, habitIn, type Proposal, proposalsFor } from '../../commands/proposals.js';
import { statusOf } from '../../commands/status.js';
import { survey } from '../../commands/survey.js';
import { renderPolicyLines } from '../../outputs/policy-lines.js';
import { tallyOf } from '../../outputs/text/backtest.js';
import { type Line, renderSections, type Section, whereAre } from '../../outputs/text/sections.js';
import { byRole, gapSections, kindsOf } from '../../outputs/text/status.js';
import { FORMAT_TITLES } from '../../outputs/wording.js';
import type { Backtest } from '../../report/backtest.js';
import type { GuardedContract } from '../../report/status.js';
import { groupBy, unique } from '../../support/collections.js';
import { dayOf } from '../../support/days.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { matcherOf } from '../../support/globs.js';
import { code, count, listed } from '../../support/words.js';
import { withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { writeAllOrNone } from '../disk/write.js';
import { COPY, COPY_FOLDER } from '../init/action-source.js';
import { type InitOptions, type Part, planInit } from '../init/plan.js';
import { recentCommits } from '../init/recent.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle } from '../terminal.js';

const FIRST_REVIEW =
  'The policy is looser than the defaults, so the gate asks for a review of that one: an approver adds the label `contract-approved`.';

/** With more, only the policy lists them. */
const MOST_PROPOSED_PATHS = 6;

export async function init(options: InitOptions & { repository?: LocalClones }): Promise<void> {
  const sections = await withWholeRepository(async (repository): Promise<Section[]> => {
    const snapshot = await workTreeSnapshot(repository);
    const surveyed = await survey(snapshot, undefined, cliRepositories(options.repository));
    const { policy } = surveyed;
    const status = await statusOf(surveyed, dayOf(Date.now()));
    // Whoever has a policy has had the chance to say these things.
    const isFirst = !status.policy.path;
    if (!isFirst && (options.trial || options.accept)) {
      const cause = `${code(status.policy.path ?? '')} is already there, so nothing was written.`;
      throw new CouldNotCheckError(`${cause} \`--trial\` and \`--accept\` are for a first policy. Edit it instead.`);
    }
    const proposals = isFirst ? proposalsFor(status.contracts) : [];
    const canJudge = status.contracts.length > 0 && policy.problems.length === 0;
    const recent = canJudge ? await recentCommits(repository, policy) : undefined;
    const habit = isFirst && recent ? habitIn(recent) : undefined;
    const { parts, action } = await planInit(repository, snapshot, options, { proposals, habit });
    writeAllOrNone(
      parts.flatMap(({ files }) => files).map(([path, content]) => [join(repository.root, path), content]),
    );
    const isLoosened = options.trial || (options.accept && (proposals.length > 0 || habit));
    return [
      describeContracts(status.contracts),
      ...gapSections(status),
      describeRecent(recent, isFirst && !options.trial),
      describeProposals([...describeHabit(habit), ...describePaths(proposals, recent)], options.accept),
      ['Files', ...parts.map(describePart)],
      describeAction(action),
      [
        'Next',
        `1. Commit these files and open a pull request.${isLoosened ? ` ${FIRST_REVIEW}` : ''}`,
        '2. Make `Event contracts` a required check of the default branch.',
        ...(options.trial ? ['3. When you agree with what would have blocked, delete `enforce: false`.'] : []),
      ],
    ];
  });
  print(renderSections(sections, terminalStyle()));
}

function describePart({ path, files }: Part): string {
  return files.length > 0 ? `Wrote ${code(path)}.` : `Kept ${code(path)}, which was already there.`;
}

function describeAction(action?: string): Section {
  if (!action) return [];
  if (action === COPY) {
    return [
      'The workflow runs a copy of the action',
      `A pull request can edit ${code(COPY_FOLDER)} as it can the workflow, so give both a code owner.`,
      'To update the copy, delete it and run `evolvent init` again.',
    ];
  }
  return [
    `The workflow runs ${code(action)}`,
    'If that repository is private, its settings must give this one access, under Actions.',
  ];
}

function describeContracts(contracts: readonly GuardedContract[]): Section {
  if (contracts.length === 0) {
    return ['Found no contracts yet', `The gate looks for ${listed(Object.values(FORMAT_TITLES))} in any folder.`];
  }
  const formats = Array.from(
    groupBy(contracts, ({ format }) => format),
    ([format, own]) => `${FORMAT_TITLES[format]}: ${own.length}, in ${whereAre(own)}`,
  );
  const events = unique(contracts.flatMap(({ kind, name }) => (kind === 'event' ? code(name) : [])));
  return [
    `Found ${count(contracts.length, 'contract')}`,
    ...formats,
    ...byRole(contracts).map(([title, own]) => `${title}: ${kindsOf(own)}.`),
    ...(events.length > 0 ? [`Events: ${listed(events)}.`] : []),
    '`evolvent status` says why each has its role.',
  ];
}

function describeRecent(recent: Backtest | undefined, offersTrial: boolean): Section {
  if (!recent?.commits.length) return [];
  if (recent.causes.length === 0) return ['Recent commits', tallyOf(recent)];
  const causes = recent.causes.map(({ rule, commits }) => `${code(rule)} (${commits.length})`);
  return [
    'Recent commits',
    tallyOf(recent),
    `Causes: ${listed(causes)}. \`evolvent backtest\` shows each, and the policy that would let it pass.`,
    ...(offersTrial ? ['To watch the gate before it blocks anyone, uncomment `enforce: false` in the policy.'] : []),
  ];
}

function describeHabit(habit?: Habit): Line[] {
  if (!habit) return [];
  const effect = habit.frees > 0 ? `, and ${habit.frees} of the blocked commits with it` : '';
  return [`If ${habit.condition}, let that pass${effect}.`, { block: renderPolicyLines({ rules: habit.rules }) }];
}

function describePaths(proposals: readonly Proposal[], recent?: Backtest): Line[] {
  return proposals.flatMap(({ condition, entry, files }) => {
    const covers = matcherOf(entry.paths);
    const blocked = recent?.commits.filter(
      ({ findings }) => findings.length > 0 && findings.every(({ path }) => covers(path)),
    );
    const effect = blocked?.length ? `, where ${blocked.length} of the blocked commits had all their findings` : '';
    const paths =
      entry.paths.length > MOST_PROPOSED_PATHS ? [] : [{ block: renderPolicyLines({ contracts: [entry] }) }];
    const where = paths.length > 0 ? '' : ` in ${whereAre(files.map((path) => ({ path })))}`;
    return [`If ${condition}, let their changes pass (${count(files.length, 'file')}${where}${effect}).`, ...paths];
  });
}

function describeProposals(lines: readonly Line[], isAccepted?: boolean): Section {
  if (lines.length === 0) return [];
  return isAccepted
    ? ['Settings, now in the policy', ...lines]
    : ['Proposed settings', ...lines, 'They are comments in the policy. Uncomment those that are true.'];
}
