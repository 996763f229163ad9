// From the calendar and the issues that exist, what to do. It reads and writes nothing.

import { assigneesOf } from '../../outputs/mentions.js';
import { idOf, shortDigest } from '../../outputs/sunsets/wording.js';
import type { Sunset, Sunsets } from '../../report/sunsets.js';
import { isSameRepository } from '../../sources/linked.js';
import { groupBy, unique } from '../../support/collections.js';
import type { Filing } from './filings.js';
import type { ReminderIssue } from './issues.js';
import { commentMarker, type ReminderRecord } from './record.js';

export interface Opening {
  kind: 'open';
  sunset: Sunset;
  record: ReminderRecord;
  /** The number of an earlier issue, which is no longer here. */
  follows?: number;
}

export interface Revision {
  /** A threshold was reached, the date moved, or only the text is out of date. */
  kind: 'remind' | 'move' | 'refresh';
  sunset: Sunset;
  issue: ReminderIssue;
  record: ReminderRecord;
  /** Of the comment to post. A refresh has none. */
  marker?: string;
}

export interface Closing {
  kind: 'finish' | 'drop-twin';
  sunset?: undefined;
  issue: ReminderIssue;
  record?: ReminderRecord;
  marker?: string;
}

export type Step = Opening | Revision | Closing;

export interface Plan {
  /** The most urgent first. */
  steps: Step[];
  /** By a sunset's key. */
  issues: Map<string, ReminderIssue>;
}

export interface Terms {
  daysBefore: readonly number[];
  /** The repository's id. */
  home?: string;
  /** By a sunset's id. */
  filed: ReadonlyMap<string, Filing>;
}

const WEEK = 7;
const RANKS: Record<Step['kind'], number> = { open: 0, remind: 0, move: 0, finish: 1, 'drop-twin': 1, refresh: 2 };

/** `existing` is oldest first. */
export function planReminders(
  { sunsets, problems, problemsElsewhere = [], withheld = [] }: Sunsets,
  existing: readonly ReminderIssue[],
  { daysBefore, home, filed }: Terms,
): Plan {
  const groups = [...groupBy(existing, ({ id }) => id).values()];
  const firsts = groups.map(([first]) => first);
  const issues = pair(sunsets, firsts);
  const isPartial = problems.length > 0;
  const running = sunsets.flatMap((sunset): Step | [] => {
    const issue = issues.get(sunset.key);
    const stage = stageOf(sunset.daysLeft, daysBefore);
    if (!issue) return openingOf(sunset, filed.get(idOf(sunset)), stage, isPartial) ?? [];
    return revisionOf(sunset, issue, stage, isPartial) ?? [];
  });
  const paired = new Set(issues.values());
  // A sunset in a file that cannot be read looks just like one that is gone.
  const obscured = [...withheld, ...problemsElsewhere.map(({ repository }) => repository)];
  const mayBeHidden = ({ record }: ReminderIssue): boolean =>
    isPartial || obscured.some((name) => isSameRepository(name, record?.producer));
  const gone = firsts.filter((issue) => !paired.has(issue) && !mayBeHidden(issue) && !isTransferredHere(issue, home));
  const twins = groups.flatMap((group) => group.slice(1));
  const isActive = ({ isOpen, isNewer, record }: ReminderIssue): boolean => isOpen && !isNewer && !record?.finished;
  const steps: Step[] = [
    ...running,
    ...gone.filter(isActive).map(finishOf),
    ...twins.filter(isActive).map((issue) => ({ kind: 'drop-twin' as const, issue })),
  ];
  return { steps: steps.sort((a, b) => RANKS[a.kind] - RANKS[b.kind]), issues };
}

function isTransferredHere({ record }: ReminderIssue, home?: string): boolean {
  return Boolean(home && record?.home && record.home !== home);
}

/** At once. But an issue that was transferred or deleted is like a closed one: silent until the next reminder. */
function openingOf(
  sunset: Sunset,
  earlier: Filing | undefined,
  stage: number | undefined,
  isPartial: boolean,
): Opening | undefined {
  if (earlier?.date === sunset.date && !isReached(stage, earlier.daysLeft)) return undefined;
  return { kind: 'open', sunset, record: recordOf(sunset, isPartial), follows: earlier?.number };
}

function pair(sunsets: readonly Sunset[], issues: readonly ReminderIssue[]): Map<string, ReminderIssue> {
  const ids = new Set(sunsets.map(idOf));
  const byId = new Map(issues.map((issue) => [issue.id, issue]));
  const strays = issues.filter(({ id, record }) => !ids.has(id) && !record?.finished);
  const byAlias = groupBy(strays, ({ record }) => record?.alias);
  const pairs = new Map<string, ReminderIssue>();
  for (const sunset of sunsets) {
    const issue = byId.get(idOf(sunset)) ?? byAlias.get(aliasOf(sunset))?.shift();
    if (issue) pairs.set(sunset.key, issue);
  }
  return pairs;
}

/** The days left when the latest reminder fell due: a threshold, or -1, -8, -15 and so on. Undefined before any. */
function stageOf(daysLeft: number, daysBefore: readonly number[]): number | undefined {
  if (daysLeft < 0) return daysLeft + ((-daysLeft - 1) % WEEK);
  const reached = daysBefore.filter((threshold) => threshold >= daysLeft);
  return reached.length > 0 ? Math.min(...reached) : undefined;
}

/** Whether a reminder has fallen due since the last one, which was sent with `daysLeft` to go. */
function isReached(stage: number | undefined, daysLeft: number): boolean {
  return stage !== undefined && stage < daysLeft;
}

function revisionOf(
  sunset: Sunset,
  issue: ReminderIssue,
  stage: number | undefined,
  isPartial: boolean,
): Revision | undefined {
  const { record: last, isOpen, isNewer, isLabelled, id } = issue;
  const now = recordOf(sunset, isPartial);
  const refresh = (kept: Partial<ReminderRecord>): Revision => {
    return { kind: 'refresh', sunset, issue, record: { ...now, ...kept } };
  };
  if (isNewer) return undefined;
  if (!last) return refresh({ owners: [] });
  const comments = last.comments + 1;
  const marker = commentMarker(comments, `${sunset.date} ${stage ?? 'early'}`);
  const isDue = last.finished || isReached(stage, last.daysLeft);
  if (isDue) return { kind: 'remind', sunset, issue, marker, record: { ...now, comments } };
  const hasMoved = last.date !== sunset.date;
  if (hasMoved && isOpen) return { kind: 'move', sunset, issue, marker, record: { ...now, comments } };
  const isStale = isOpen && !isPartial && (last.facts !== now.facts || !isLabelled);
  if (!hasMoved && !isStale && id === idOf(sunset)) return undefined;
  // Nobody is assigned to a closed issue, since that would break its silence.
  const owners = isOpen ? now.owners : last.owners;
  return refresh({ comments: last.comments, daysLeft: hasMoved ? now.daysLeft : last.daysLeft, owners });
}

function finishOf(issue: ReminderIssue): Closing {
  const comments = (issue.record?.comments ?? 0) + 1;
  const record = issue.record && { ...issue.record, comments, finished: true };
  return { kind: 'finish', issue, record, marker: commentMarker(comments, 'finished') };
}

function recordOf(sunset: Sunset, isPartial: boolean): ReminderRecord {
  const { date, daysLeft, location, schema, owner, replacement, reason, consumers, checklist, nextStep } = sunset;
  // Lag, lines and the days left change all the time, and are worth no write of their own.
  const readers = consumers?.map(({ name, owner }) => [name, owner]);
  const setIn = unique([location.path, schema ?? location.path]);
  const facts = shortDigest([date, setIn, owner, replacement, reason, readers, checklist, nextStep, isPartial]);
  return {
    date,
    daysLeft,
    comments: 0,
    facts,
    alias: aliasOf(sunset),
    files: sunset.readAt ? [sunset.readAt.path] : setIn,
    owners: assigneesOf(sunset),
    finished: false,
    producer: sunset.repository,
  };
}

function aliasOf({ kind, name, date, location }: Sunset): string {
  return shortDigest([kind, name, date, location.path]);
}
