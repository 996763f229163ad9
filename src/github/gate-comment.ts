// Brings a pull request's approvals, comment and labels into line with a report.
import type { LinkTo } from '../outputs/markdown/finding.js';
import { renderReport } from '../outputs/markdown/report.js';
import { grantSentence, renderOverride } from '../outputs/override/section.js';
import type { OverrideStatus } from '../outputs/override/status.js';
import { renderUnchecked } from '../outputs/unchecked.js';
import type { Report } from '../report/report.js';
import { applyApprovals } from '../report/verdict.js';
import type { GitHub } from './client.js';
import { type Comment, MOST_BODY_CHARACTERS, ownComments, saveComment } from './comments.js';
import { GitHubError, isRefusal } from './failures.js';
import { type Decision, decide } from './override/decide.js';
import { gatherEvidence, type Inquiry, isOutdated, type Trigger } from './override/evidence.js';
import type { Sealing } from './override/record.js';
import { digestOf, type GateRecord, MARKER, type Role, readRecord, writeRecord } from './override/record.js';
import { type PullRequest, readPullRequest, removeLabel, sameName } from './pull-requests.js';

export interface GateRun {
  github: GitHub;
  /** The pull request's. */
  number: number;
  /** Absent in the merge queue, where nothing is written. */
  trigger?: Trigger;
  /** Later runs have greater ones. */
  id: number;
  approvalKey?: string;
  linkTo: LinkTo;
}

export interface Settlement {
  /** With the approvals applied. */
  report: Report;
  status: OverrideStatus;
  /** What kept this run from writing. It changes no verdict. */
  failure?: GitHubError;
}

interface Thread {
  live: PullRequest;
  comments: Comment[];
  record?: GateRecord;
}

/** When another run writes in between, what it wrote can change the decision, so that is made again. */
const MOST_ROUNDS = 3;

/** What the gate found, before any approval. */
export interface Checked extends Pick<Inquiry, 'settings' | 'fingerprintsAt'> {
  report: Report;
}

export async function settle(
  run: GateRun,
  { report: unapproved, settings, fingerprintsAt }: Checked,
): Promise<Settlement> {
  const open = unapproved.findings.filter(({ needs }) => needs);
  for (let round = 1; ; round++) {
    const thread = await readThread(run);
    const evidence = await gatherEvidence(run.github, {
      ...thread,
      open,
      settings,
      fingerprintsAt,
      trigger: run.trigger,
    });
    const decision = decide(evidence);
    const { granted, refusals } = decision;
    const status = { settings, requestedBy: evidence.labels.override?.by, reason: evidence.reason, granted, refusals };
    const report = withGrants(unapproved, decision);
    const restrained = (restraint: OverrideStatus['restraint'], failure?: GitHubError): Settlement => ({
      report,
      status: { ...status, restraint },
      failure,
    });
    const restraint = restraintOf(run, thread, decision);
    if (restraint) return restrained(restraint);
    try {
      const lookAgain = Object.keys(evidence.labels).length > 0;
      if (await publish(run, thread, decision, { report, status }, lookAgain)) return { report, status };
      if (round === MOST_ROUNDS) return restrained('unwritten');
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      if (!isRefusal(error, 403)) return restrained('unwritten', error);
      return thread.live.fork === undefined ? restrained('read-only', error) : restrained('fork');
    }
  }
}

/** An earlier verdict must not stand in the comment when this run reached none. The approvals are kept. */
export async function withdrawVerdict(run: GateRun, cause: string): Promise<void> {
  const { live, comments, record } = await readThread(run);
  if (comments.length === 0 || isOutdated(run.trigger, live) || (record?.run ?? 0) > run.id) return;
  const kept = { shown: digestOf([]), after: 0, grants: [], ...record, tookOff: [], run: run.id };
  const body = writeRecord(kept, sealingOf(run)) + renderUnchecked(cause);
  await saveComment(run.github, { issue: run.number, marker: MARKER, seen: comments, lookAgain: false, body });
}

function sealingOf({ github: { repo }, number, approvalKey }: GateRun): Sealing {
  return { key: approvalKey, scope: `${repo.owner}/${repo.repo}#${number}` };
}

async function readThread(run: GateRun): Promise<Thread> {
  const live = await readPullRequest(run.github, run.number);
  const comments = await ownComments(run.github, run.number, MARKER);
  return { live, comments, record: comments[0] && readRecord(comments[0].body, sealingOf(run)) };
}

function withGrants(report: Report, { granted }: Decision): Report {
  const approvals = granted.map((grant) => ({
    grants: grant.kind,
    fingerprints: new Set(grant.findings.map(({ fingerprint }) => fingerprint)),
    detail: grantSentence(grant),
  }));
  return applyApprovals(report, approvals);
}

function restraintOf({ trigger, id }: GateRun, thread: Thread, decision: Decision): OverrideStatus['restraint'] {
  const { live, record } = thread;
  if (!trigger) return 'queue';
  if (isOutdated(trigger, live) || !live.isOpen) return 'outdated';
  if (!record || record.run <= id) return undefined;
  // A label's run can be overtaken. It may still answer its label, as long as both runs found the same.
  return decision.settlesOwnLabel && record.shown === decision.record.shown ? undefined : 'outdated';
}

/** False when another run wrote first. */
async function publish(
  run: GateRun,
  { comments, record }: Thread,
  decision: Decision,
  { report, status }: Settlement,
  lookAgain: boolean,
): Promise<boolean> {
  const { github, number, trigger, linkTo } = run;
  const nameOf = (role: Role): string => (role === 'override' ? status.settings.label : status.settings.approvalLabel);
  if (comments.length === 0 && report.contracts.length === 0 && report.findings.length === 0) return true;
  // With an App token, taking a label off starts a run, which would wipe out the explanation.
  const isEcho =
    trigger?.action === 'unlabeled' && record?.tookOff.some((role) => sameName(nameOf(role), trigger.label));
  if (isEcho && record?.shown === decision.record.shown) return true;

  const heading = writeRecord({ run: Math.max(run.id, record?.run ?? 0), ...decision.record }, sealingOf(run));
  const maxLength = MOST_BODY_CHARACTERS - heading.length;
  const body = heading + renderReport(report, { maxLength, linkTo, waysOut: renderOverride(report, status) });
  if (!(await saveComment(github, { issue: number, marker: MARKER, seen: comments, lookAgain, body }))) return false;
  for (const role of decision.record.tookOff) await removeLabel(github, number, nameOf(role));
  return true;
}
