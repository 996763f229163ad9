import type { CompareOptions, FormatName } from '../formats/format.js';
import type { RuleId } from '../rules/index.js';
import type { Day } from '../support/days.js';
import type { Direction } from '../support/vocabulary.js';

export const POLICY_PATHS = ['.github/evolvent.yml', '.github/evolvent.yaml'] as const;

export const MODES = [
  'none',
  'backward',
  'forward',
  'full',
  'backward-transitive',
  'forward-transitive',
  'full-transitive',
] as const;
export type Mode = (typeof MODES)[number];

export function directionsOf(mode: Mode): Direction[] {
  if (mode === 'none') return [];
  return mode.startsWith('full') ? ['backward', 'forward'] : [mode.startsWith('backward') ? 'backward' : 'forward'];
}

export function isTransitive(mode: Mode): boolean {
  return mode.endsWith('-transitive');
}

export type Level = 'off' | 'warn' | 'block';

/** What can differ by path. */
export interface Settings {
  compatibility: CompareOptions & {
    schema: Mode;
    semanticReviewRequired: boolean;
    kafkaContractReviewRequired: boolean;
    since?: Day;
  };
  deprecation: { required: boolean; minimumNoticeDays: number };
  rules: Partial<Record<RuleId, Level>>;
}

export interface PathEntry {
  paths: string[];
  format?: FormatName;
  versioning?: 'sequential' | 'major';
  compatibility?: Partial<Settings['compatibility']>;
  deprecation?: Partial<Settings['deprecation']>;
  rules?: Settings['rules'];
}

export interface Policy extends Settings {
  records: { required: boolean };
  dualPublish: { maximumDays: number };
  override: { label: string; approvalLabel: string; approvers: string[]; allowSelfApproval: boolean | 'admins' };
  reminders: { daysBefore: number[] };
  ignore: string[];
  contracts: PathEntry[];
}
