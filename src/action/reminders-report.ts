// Tells the log and the job summary what the reminders did.
import { context } from '@actions/github';
import type { Step } from '../github/reminders/plan.js';
import type { Outcome } from '../github/reminders/remind.js';
import type { LinkTo } from '../outputs/markdown/finding.js';
import { type IssueCell, renderTimeline } from '../outputs/sunsets/timeline.js';
import { idOf, subjectOf } from '../outputs/sunsets/wording.js';
import type { Sunsets } from '../report/sunsets.js';
import { groupBy, unique } from '../support/collections.js';
import { code, count, listed } from '../support/words.js';
import { annotate, announce, MOST_SUMMARY_BYTES, say, summarise } from './log.js';

/** Of failures, and of files. The runner shows ten errors a step. */
const MOST_ERRORS = 4;

const DEEDS: Record<Step['kind'], string> = {
  open: 'opened',
  remind: 'reminded',
  move: 'given the new date',
  refresh: 'brought up to date',
  finish: 'closed as finished',
  'drop-twin': 'closed as a duplicate',
};

const PARTIAL =
  'Some files or linked repositories could not be read, so sunsets may be missing and no issue was closed as finished. Mend them, or list a file that is no contract under `ignore` in the policy.';
const PAUSED = "The run stopped to stay within GitHub's hourly limits. The rest follow on the next run.";

/** `dryRun` says why nothing was written. */
export async function reportReminders(outcome: Outcome, linkTo: LinkTo, dryRun?: string): Promise<void> {
  const { calendar, steps, done, failures } = outcome;
  const deedOf = (step: Step): string => (done.has(step) ? '' : dryRun ? 'would be ' : 'yet to be ') + DEEDS[step.kind];
  const errors = [...failures.slice(0, MOST_ERRORS), ...(calendar.problems.length > 0 ? [PARTIAL] : [])];
  const gaps = gapsIn(calendar);
  const tally = Array.from(groupBy(steps, deedOf), ([deed, alike]) => `${count(alike.length, 'issue')} ${deed}`);
  const notes = [
    dryRun,
    steps.length > 0 ? `${tally.join(', ')}.` : errors.length === 0 && 'No issue needed a change.',
    !dryRun && failures.length === 0 && done.size < steps.length && PAUSED,
  ].flatMap((note) => note || []);

  for (const step of steps) say(`${nameOf(step, outcome)}: ${deedOf(step)}.`);
  for (const note of notes) announce('notice', note);
  for (const gap of gaps) announce('warning', gap);
  for (const error of errors) announce('error', error);
  for (const problem of calendar.problems.slice(0, MOST_ERRORS))
    annotate({ ...problem, level: 'error', title: 'Could not be read' });
  const issues = issuesOf(outcome, deedOf);
  await summarise(
    renderTimeline(calendar, { notes: [...errors, ...gaps, ...notes], issues, linkTo, maxBytes: MOST_SUMMARY_BYTES }),
  );
}

/** What other teams have to mend, or may not be shown, fails no run. */
function gapsIn({ problemsElsewhere = [], withheld = [] }: Sunsets): string[] {
  const places = unique(problemsElsewhere.map(({ repository, path }) => `${code(path)} of ${code(repository)}`));
  return [
    places.length > 0 &&
      `Could not be read: ${listed(places)}. Sunsets from there may be missing, so their issues stay open.`,
    withheld.length > 0 &&
      `Left out, since this repository is public and they are not: ${listed(withheld.map(code))}. No issue is filed or closed for their sunsets.`,
  ].flatMap((gap) => gap || []);
}

function numberOf(step: Step, { done }: Outcome): number | undefined {
  return step.kind === 'open' ? done.get(step) : step.issue.number;
}

function nameOf(step: Step, outcome: Outcome): string {
  const number = numberOf(step, outcome);
  return `${number ? `Issue ${number}` : 'An issue'}${step.sunset ? `, for the ${subjectOf(step.sunset)}` : ''}`;
}

function issuesOf(outcome: Outcome, deedOf: (step: Step) => string): Map<string, IssueCell> {
  const { serverUrl, repo } = context;
  const cell = (number?: number, deed?: string): IssueCell => ({
    number,
    deed,
    url: `${serverUrl}/${repo.owner}/${repo.repo}/issues/${number}`,
  });
  const cells = new Map<string, IssueCell>();
  for (const sunset of outcome.calendar.sunsets) {
    // A transferred issue's old address still leads to it.
    const issue = outcome.issues.get(sunset.key) ?? outcome.filed.get(idOf(sunset));
    if (issue) cells.set(sunset.key, cell(issue.number));
  }
  for (const step of outcome.steps) {
    if (step.sunset) cells.set(step.sunset.key, cell(numberOf(step, outcome), deedOf(step)));
  }
  return cells;
}
