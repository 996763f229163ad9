import { getInput } from '@actions/core';
import { context } from '@actions/github';
import { findSunsets, type Sunsets } from '../gate/sunsets.js';
import type { GitHub } from '../github/client.js';
import type { Step } from '../github/reminders/plan.js';
import { type Outcome, remind } from '../github/reminders/remind.js';
import { renderTable } from '../outputs/sunsets/table.js';
import { renderTimeline, type TimelineOptions } from '../outputs/sunsets/timeline.js';
import { subjectOf } from '../outputs/sunsets/wording.js';
import { Style } from '../outputs/text/style.js';
import { readPolicy } from '../policy/read.js';
import { commitTree } from '../snapshots/git/commit-tree.js';
import type { FetchingRepository } from '../snapshots/git/fetch.js';
import { fetchedRange } from '../snapshots/git/fetch-commits.js';
import { commitsOf } from '../snapshots/git/refs.js';
import { snapshotOf } from '../snapshots/tree.js';
import { groupBy } from '../support/collections.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code, count } from '../support/words.js';
import { annotate, announce, MOST_SUMMARY_BYTES, say, summarise } from './log.js';
import type { Runner } from './runner.js';

const DEFAULT_WRITE_DELAY = 1000;
/** The runner shows ten errors a step. */
const MOST_ERRORS = 4;

const DEEDS: Record<Step['kind'], string> = {
  open: 'opened',
  remind: 'reminded',
  move: 'given the new date',
  refresh: 'brought up to date',
  finish: 'closed as finished',
  'drop-twin': 'closed as a duplicate',
};

/** Gives the exit code. */
export async function remindersJob(runner: Runner): Promise<number> {
  const { github } = runner;
  if (!github) throw new CouldNotCheckError('`github-token` is empty, and the reminders need it to read the issues.');
  const dryRun = await dryRunNote(github);
  const isDryRun = dryRun !== undefined;
  const { commit, calendar, daysBefore } = await readCalendar(runner);
  say(renderTable(calendar.sunsets, new Style()));

  const { EVOLVENT_WRITE_DELAY_MS: delay = '' } = process.env;
  const writeDelay = /^\d+$/.test(delay) ? Number(delay) : DEFAULT_WRITE_DELAY;
  const linkTo = runner.linksAt(commit);
  const outcome = await remind({ github, daysBefore, isDryRun, writeDelay, now: Date.now(), linkTo }, calendar);

  const deedOf = (step: Step): string =>
    `${outcome.done.has(step) ? '' : isDryRun ? 'would be ' : 'yet to be '}${DEEDS[step.kind]}`;
  for (const step of outcome.steps) say(`${nameOf(step, outcome)}: ${deedOf(step)}.`);
  const errors = [...outcome.failures.slice(0, MOST_ERRORS), ...partialNote(calendar)];
  const tally = tallyOf(outcome, deedOf);
  const notes = [...(dryRun ? [dryRun] : []), ...tally, ...waitingNote(outcome, isDryRun)];
  for (const note of notes) announce('notice', note);
  for (const error of errors) announce('error', error);
  for (const problem of calendar.problems.slice(0, MOST_ERRORS))
    annotate({ ...problem, level: 'error', title: 'Could not be read' });
  const issues = issuesOf(outcome, deedOf);
  await summarise(
    renderTimeline(calendar, { notes: [...errors, ...notes], issues, linkTo, maxBytes: MOST_SUMMARY_BYTES }),
  );
  return errors.length > 0 ? 2 : 0;
}

/** Why nothing may be written, if so. */
async function dryRunNote({ api, repo }: GitHub): Promise<string | undefined> {
  // An expression that passes on a manual run's input is empty on a schedule.
  const asked = getInput('dry-run').toLowerCase() || 'false';
  if (asked === 'true') return 'This was a dry run, so no issue was changed.';
  if (asked !== 'false') throw new CouldNotCheckError(`\`dry-run\` is ${code(asked)}. Write \`true\` or \`false\`.`);
  if (context.eventName === 'schedule') return undefined;
  const branch = context.payload.repository?.default_branch ?? (await api.repos.get(repo)).data.default_branch;
  if (context.ref === `refs/heads/${branch}`) return undefined;
  return `Issues follow ${code(branch)} alone, so this run on ${code(context.ref)} was a dry run.`;
}

function readCalendar({
  withRepository,
  today,
}: Runner): Promise<{ commit: string; calendar: Sunsets; daysBefore: number[] }> {
  return withRepository(async (repository) => {
    const commit = await commitOf(repository);
    const snapshot = snapshotOf(commitTree(repository, commit));
    const { policy, problems } = await readPolicy(snapshot);
    // The defaults would file issues at the wrong times, and for files that the policy ignores.
    if (problems[0])
      throw new CouldNotCheckError(
        `${code(problems[0].path)} is invalid, so no issue was changed. ${problems[0].message}`,
      );
    return { commit, calendar: await findSunsets(snapshot, { today }), daysBefore: policy.reminders.daysBefore };
  });
}

/** A re-run keeps the first run's commit, whose records may be weeks old, so it takes the branch's tip. */
async function commitOf(repository: FetchingRepository): Promise<string> {
  const { sha, ref, runAttempt } = context;
  if (!(runAttempt > 1)) return (await fetchedRange(repository, { base: sha, head: sha })).head;
  await repository.fetch([`+${ref}:refs/tip`], 'tip');
  return (await commitsOf(repository, ['refs/tip']))[0] as string;
}

function nameOf(step: Step, { done }: Outcome): string {
  const number = step.kind === 'open' ? done.get(step) : step.issue.number;
  return `${number ? `Issue ${number}` : 'An issue'}${step.sunset ? `, for the ${subjectOf(step.sunset)}` : ''}`;
}

function tallyOf({ steps, failures }: Outcome, deedOf: (step: Step) => string): string[] {
  if (steps.length === 0) return failures.length > 0 ? [] : ['No issue needed a change.'];
  const parts = Array.from(groupBy(steps, deedOf), ([deed, alike]) => `${count(alike.length, 'issue')} ${deed}`);
  return [`${parts.join(', ')}.`];
}

function waitingNote({ steps, done, failures }: Outcome, isDryRun: boolean): string[] {
  if (isDryRun || failures.length > 0 || done.size === steps.length) return [];
  return ["The run stopped to stay within GitHub's hourly limits. The rest follow on the next run."];
}

function partialNote({ problems }: Sunsets): string[] {
  if (problems.length === 0) return [];
  return [
    'Some files could not be read, so sunsets may be missing and no issue was closed as finished. Mend them, or list them under `ignore` in the policy.',
  ];
}

function issuesOf({ issues, steps, done }: Outcome, deedOf: (step: Step) => string): TimelineOptions['issues'] {
  const { serverUrl, repo } = context;
  const entry = (number?: number, deed?: string): { number?: number; url: string; deed?: string } => {
    return { number, deed, url: `${serverUrl}/${repo.owner}/${repo.repo}/issues/${number}` };
  };
  const entries = new Map(Array.from(issues, ([key, { number }]) => [key, entry(number)]));
  for (const step of steps) {
    const key = step.sunset?.key;
    if (key) entries.set(key, entry(done.get(step) ?? issues.get(key)?.number, deedOf(step)));
  }
  return entries;
}
