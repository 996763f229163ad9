import type { Policy } from '../../policy/policy.js';
import type { Finding } from '../../report/report.js';

export type RightsRefusal =
  'no-write-access' | 'not-listed' | 'own-pull-request' | 'rights-unreadable' | 'teams-unreadable';

export type Doubt = 'retargeted' | 'other-commit' | 'commit-unreadable';

export type Cause =
  | RightsRefusal
  | Doubt
  | 'awaited'
  | 'missed'
  | 'too-early'
  | 'no-request'
  | 'before-request'
  | 'request-changed'
  | 'new-findings';

/** Why a label grants nothing. */
export interface Refusal {
  role: 'override' | 'approval';
  by: string;
  cause: Cause;
  /** It should come off, so that an approver can add it. */
  takenOff: boolean;
  /** The findings that came after it. */
  fresh?: readonly Finding[];
}

export interface Granted {
  kind: 'review' | 'override';
  by: string;
  /** The pull request's head when it was given. */
  commit: string;
  findings: readonly Finding[];
}

/** Where a pull request's override or review stands. */
export interface OverrideStatus {
  settings: Policy['override'];
  /** Who added the override label. */
  requestedBy?: string;
  reason?: string;
  granted: readonly Granted[];
  refusals: readonly Refusal[];
  /** Why this run left the pull request's labels and comment as they were, if it did. */
  restraint?: 'fork' | 'read-only' | 'outdated' | 'queue' | 'unwritten' | 'unread';
}
