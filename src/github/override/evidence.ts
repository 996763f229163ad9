import type { Policy } from '../../policy/policy.js';
import type { Finding } from '../../report/report.js';
import { cached, lazy } from '../../support/collections.js';
import type { GitHub } from '../client.js';
import { hasLabel, headSince, type Labelling, labellingsOf, type PullRequest, sameName } from '../pull-requests.js';
import type { Evidence, StandingLabel } from './decide.js';
import { reasonIn } from './reason.js';
import { type GateRecord, ROLES } from './record.js';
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
}

/** How far GitHub's two stamps of one moment can lie apart. */
const SAME_MOMENT = 5_000;
/** Several labels, or a pull request and its labels, can come at once, and their runs start in any order. */
const SIMULTANEOUS_ACTIONS = ['opened', 'labeled', 'unlabeled'];
const LONG_BEFORE = 10 * 60_000;

/** Whether the pull request has moved on from what this run judged. */
export function isOutdated(trigger: Trigger | undefined, live: PullRequest): boolean {
  return trigger !== undefined && (trigger.pull.head !== live.head || trigger.pull.baseBranch !== live.baseBranch);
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
  const since = lazy(() => headSince(github, live));
  const objections = new Map<string, ReturnType<typeof objectionTo>>();
  for (const role of present) {
    const labelling = labellings.get(names[role]);
    if (!labelling) continue;
    const { by, event } = labelling;
    const tie = await tieOf(names[role], labelling, inquiry, since);
    const couldCount = tie === 'own-run' || tie === 'pushes' || record?.grants.some((grant) => grant.event === event);
    const objection = couldCount
      ? await cached(objections, by, () => objectionTo(github, by, live.author, settings))
      : undefined;
    const then = tie === 'own-run' ? trigger?.pull : undefined;
    const requestChanged = then !== undefined && reasonIn(then.description) !== evidence.reason;
    evidence.labels[role] = { ...labelling, tie, requestChanged, objection };
  }
  return evidence;
}

async function tieOf(
  name: string,
  { by, at, retargeted }: Labelling,
  { live, record, trigger }: Inquiry,
  since: () => Promise<number | undefined>,
): Promise<StandingLabel['tie']> {
  if (retargeted || isOutdated(trigger, live)) return 'missed';
  if (trigger?.action === 'labeled' && sameName(name, trigger.label) && sameName(by, trigger.sender)) {
    // The label may have been removed and added again since the first attempt.
    if (!trigger.isRerun || at <= trigger.pull.updatedAt + SAME_MOMENT) return 'own-run';
  }
  if (live.fork !== undefined && !record) return ((await since()) ?? at) < at ? 'pushes' : 'missed';
  if (!trigger) return 'missed';
  if (!hasLabel(trigger.pull, name) || at > trigger.pull.updatedAt + SAME_MOMENT) return 'awaited';
  const cameTogether = SIMULTANEOUS_ACTIONS.includes(trigger.action) && trigger.pull.updatedAt - at < LONG_BEFORE;
  return cameTogether ? 'awaited' : 'missed';
}
