import type { PolicyLines } from '../policy/quietening.js';
import type { Day } from '../support/days.js';
import type { Finding, Report } from './report.js';

export interface Backtest {
  /** Newest first. */
  commits: JudgedCommit[];
  /** Those that may touch a contract and could not be judged, as where the clone lacks a file. Newest first. */
  unchecked: UncheckedCommit[];
  /** The rules that blocked, the one that blocked most commits first. */
  causes: Cause[];
  /** Quietens all the causes that a policy can. */
  policy: PolicyLines;
}

interface Commit {
  commit: string;
  date: Day;
  title: string;
}

export interface UncheckedCommit extends Commit {
  reason: string;
}

/** Its verdict is what the gate would have said, also where the policy has `enforce: false`. */
export interface JudgedCommit extends Commit, Pick<Report, 'verdict' | 'classification'> {
  /** Those that block. */
  findings: Finding[];
}

export interface Cause {
  rule: string;
  summary: string;
  /** Their ids, newest first. */
  commits: string[];
  findings: number;
  /** The files whose settings decided it. */
  paths: string[];
  /** Empty where no policy lets it pass. */
  policy: PolicyLines;
}
