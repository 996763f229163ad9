// Brings a repository's issues into line with its calendar.

import type { Problem } from '../../formats/format.js';
import type { LinkTo } from '../../outputs/markdown/finding.js';
import { idOf } from '../../outputs/sunsets/wording.js';
import type { Sunsets } from '../../report/sunsets.js';
import { unique } from '../../support/collections.js';
import type { GitHub } from '../client.js';
import { GitHubError, isRefusal } from '../failures.js';
import { concerning, type Here } from './concerns.js';
import { type Filing, Filings } from './filings.js';
import { IssueFinder, type ReminderIssue } from './issues.js';
import { Pace } from './pace.js';
import { type Plan, planReminders, type Step } from './plan.js';
import { Writer } from './writer.js';

export interface ReminderRun {
  github: GitHub;
  daysBefore: readonly number[];
  /** The repository's id. */
  home?: string;
  here: Here;
  isDryRun: boolean;
  /** Milliseconds between writes. */
  writeDelay: number;
  now: number;
  linkTo: LinkTo;
  /** A file can be so damaged that it is not taken for a contract, and its sunset would pass for finished. */
  damageIn(paths: readonly string[]): Promise<Problem[]>;
}

export interface Outcome extends Plan {
  /** With the damage that came to light. */
  calendar: Sunsets;
  /** Each step that was carried out, with its issue's number. */
  done: Map<Step, number>;
  /** By a sunset's id. It is read only when an issue is missing or was written. */
  filed: ReadonlyMap<string, Filing>;
  /** Sentences. */
  failures: string[];
}

export async function remind(run: ReminderRun, calendar: Sunsets): Promise<Outcome> {
  const { github, daysBefore, home, isDryRun, linkTo } = run;
  const outcome: Outcome = { calendar, steps: [], issues: new Map(), done: new Map(), filed: new Map(), failures: [] };
  const finder = new IssueFinder(github, isDryRun);
  const filings = new Filings(github);
  const pace = new Pace(github, run.writeDelay);
  try {
    let existing = inOrder(await finder.labelled());
    const sunsets = concerning(run.here, calendar.sunsets);
    const plan = (): Plan =>
      planReminders({ ...outcome.calendar, sunsets }, existing, { daysBefore, home, filed: outcome.filed });
    if (plan().steps.some(({ kind }) => kind === 'open')) {
      existing = inOrder([...existing, ...(await finder.unlabelled())]);
      outcome.filed = await filings.read();
    }
    const lastSeenIn = plan().steps.flatMap((step) => (step.kind === 'finish' && step.record?.files) || []);
    outcome.calendar = { ...calendar, problems: [...calendar.problems, ...(await run.damageIn(unique(lastSeenIn)))] };
    Object.assign(outcome, plan());
    if (isDryRun) return outcome;
    pace.deduct(existing, run.now);
    const writer = new Writer(github, finder, pace, { linkTo, isPartial: outcome.calendar.problems.length > 0 }, home);
    for (const step of outcome.steps) if (pace.hasRoom) await attempt(writer, step, outcome);
    if (outcome.done.size > 0) await filings.write(filingsAfter(outcome, await filings.read()));
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    outcome.failures.push(explained(error));
  }
  return outcome;
}

function filingsAfter({ calendar, issues, done }: Outcome, before: ReadonlyMap<string, Filing>): Map<string, Filing> {
  const ids = new Set(calendar.sunsets.map(idOf));
  const filings = new Map([...before].filter(([id]) => ids.has(id) || calendar.problems.length > 0));
  for (const sunset of calendar.sunsets) {
    const issue = issues.get(sunset.key);
    if (issue?.record) filings.set(idOf(sunset), { ...issue.record, number: issue.number });
  }
  for (const [step, number] of done) if (step.sunset) filings.set(idOf(step.sunset), { ...step.record, number });
  return filings;
}

/** Oldest first, and each once: an issue that two lists hold would be closed as its own twin. */
function inOrder(issues: readonly ReminderIssue[]): ReminderIssue[] {
  return [...new Map(issues.map((issue) => [issue.number, issue])).values()].sort((a, b) => a.number - b.number);
}

/** What is wrong with one issue alone must not keep the others waiting, run after run. */
async function attempt(writer: Writer, step: Step, { done, failures }: Outcome): Promise<void> {
  try {
    done.set(step, await writer.carryOut(step));
  } catch (error) {
    if (!(step.kind === 'open' ? isRefusal(error, 422) : isRefusal(error, 404, 410, 422))) throw error;
    const what = step.kind === 'open' ? 'An issue was not opened' : `Issue ${step.issue.number} was not updated`;
    failures.push(`${what}. ${(error as GitHubError).message}`);
  }
}

function explained(error: GitHubError): string {
  if (isRefusal(error, 410))
    return 'Issues are switched off in this repository, so no reminder can be filed. Turn them on under Settings, General, Features, or set `dry-run: true` for the timeline alone.';
  if (isRefusal(error, 403, 404)) return `${error.message} The token needs \`issues: write\`.`;
  return `${error.message} The next run takes up what is left.`;
}
