import type { Policy } from '../../policy/policy.js';
import type { Finding } from '../../report/report.js';
import { cached, lazy } from '../../support/collections.js';
import type { GitHub } from '../client.js';
import {
  hasLabel,
  type Labelling,
  labellingsOf,
  type PullRequest,
  type Push,
  pushesSince,
  sameName,
} from '../pull-requests.js';
import type { Evidence, StandingLabel } from './decide.js';
import { reasonIn } from './reason.js';
import { type GateRecord, type Grant, ROLES } from './record.js';
import { objectionTo } from './rights.js';

/** The event that started this run. A re-run is handed the same one, however old. */
export interface Trigger {
  action: string;
  /** The pull request as it was then. */
  pull: PullRequest;
  sender?: string;
  /** The label that was added or removed. */
  label?: string;
  isRerun: boolean;
}

export interface Inquiry {
  open: readonly Finding[];
  settings: Policy['override'];
  live: PullRequest;
  record?: GateRecord;
  /** Absent in the merge queue. */
  trigger?: Trigger;
  /** The fingerprints that an earlier head of the pull request gives. Undefined when it cannot be judged. */
  fingerprintsAt(commit: string): Promise<ReadonlySet<string> | undefined>;
}

/** How far GitHub's two stamps of one moment can lie apart. */
const SAME_MOMENT = 5_000;
/** Several labels, or a pull request and its labels, can come at once, and their runs start in any order. */
const SIMULTANEOUS_ACTIONS = ['opened', 'labeled', 'unlabeled'];
const LONG_BEFORE = 10 * 60_000;

/** Whether the pull request has moved on from what this run judged. */
export function isOutdated(trigger: Trigger | undefined, live: PullRequest): boolean {
  const { head, baseBranch = live.baseBranch } = trigger?.pull ?? live;
  return head !== live.head || baseBranch !== live.baseBranch;
}

/** Asks GitHub only what the decision needs, which is nothing when no label or no finding is there. */
export async function gatherEvidence(github: GitHub, inquiry: Inquiry): Promise<Evidence> {
  const { open, settings, live, record, trigger } = inquiry;
  const evidence: Evidence = { open, commit: live.head, reason: reasonIn(live.description), labels: {}, record };
  const names = { override: settings.label, approval: settings.approvalLabel };
  const present = ROLES.filter((role) => open.length > 0 && hasLabel(live, names[role]));
  if (present.length === 0) return evidence;

  const wanted = present.map((role) => names[role]);
  const labellings = await labellingsOf(github, live.number, wanted);
  const pushes = lazy(() => pushesSince(github, live, Math.min(...Array.from(labellings.values(), ({ at }) => at))));
  const objections = new Map<string, ReturnType<typeof objectionTo>>();
  for (const role of present) {
    const labelling = labellings.get(names[role]);
    if (!labelling) continue;
    const { by, event } = labelling;
    const tie = await tieOf(names[role], labelling, inquiry, pushes);
    const recorded = record?.grants.find((grant) => grant.event === event);
    const couldCount = tie === 'own-run' || tie === 'pushes' || recorded;
    const objection = couldCount
      ? await cached(objections, by, () => objectionTo(github, by, live.author, settings))
      : undefined;
    const then = tie === 'own-run' ? trigger?.pull.description : undefined;
    const requestChanged = then !== undefined && reasonIn(then) !== evidence.reason;
    const audit = recorded && !objection ? await auditOf(recorded, labelling, inquiry, pushes) : {};
    evidence.labels[role] = { ...labelling, tie, requestChanged, objection, ...audit };
  }
  return evidence;
}

/**
 * Any writer can edit the comment, so what it records is held against what they cannot edit: GitHub's list of pushes
 * names the commit that the label was added on, and that commit gives the findings.
 */
async function auditOf(
  { commit }: Grant,
  { at, retargeted }: Labelling,
  { live, trigger, fingerprintsAt }: Inquiry,
  pushes: () => Promise<Push[]>,
): Promise<Pick<StandingLabel, 'doubt' | 'couldCover'>> {
  if (retargeted) return { doubt: 'retargeted' };
  const heads = headsAt(await pushes(), at);
  if (heads.length === 0) return {};
  if (!heads.includes(commit)) return { doubt: 'other-commit' };
  if (commit === (trigger?.pull ?? live).head) return {};
  const couldCover = await fingerprintsAt(commit);
  return couldCover ? { couldCover } : { doubt: 'commit-unreadable' };
}

async function tieOf(
  name: string,
  { by, at, retargeted }: Labelling,
  { live, record, trigger }: Inquiry,
  pushes: () => Promise<Push[]>,
): Promise<StandingLabel['tie']> {
  if (retargeted || isOutdated(trigger, live)) return 'missed';
  if (trigger?.action === 'labeled' && sameName(name, trigger.label) && sameName(by, trigger.sender)) {
    // The label may have been removed and added again since the first attempt.
    if (!trigger.isRerun || at <= trigger.pull.updatedAt + SAME_MOMENT) return 'own-run';
  }
  if (live.fork !== undefined && !record) {
    const heads = headsAt(await pushes(), at);
    return heads.length > 0 && heads.every((head) => head === live.head) ? 'pushes' : 'missed';
  }
  if (!trigger) return 'missed';
  if (!hasLabel(trigger.pull, name) || at > trigger.pull.updatedAt + SAME_MOMENT) return 'awaited';
  const cameApart = !SIMULTANEOUS_ACTIONS.includes(trigger.action) || trigger.pull.updatedAt - at >= LONG_BEFORE;
  return cameApart ? 'missed' : 'awaited';
}

/** The commits that the branch can have stood at: one, unless a push has the same stamp, or none that is known. */
function headsAt(pushes: readonly Push[], moment: number): string[] {
  const before = pushes.find(({ at }) => at < moment);
  return pushes.filter((push) => push === before || push.at === moment).map(({ head }) => head);
}
