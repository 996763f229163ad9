import type { CompareOptions, FormatName } from '../formats/format.js';
import type { Layout } from '../formats/layout.js';
import type { RegistrySettings } from '../sources/registry.js';
import type { Day } from '../support/days.js';
import type { Mode } from '../support/modes.js';
import type { Role } from '../support/vocabulary.js';

export const POLICY_PATHS = ['.github/evolvent.yml', '.github/evolvent.yaml'] as const;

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
  /** By a rule's id, its family or `*`. `levelOf` reads it. */
  rules: Partial<Record<string, Level>>;
}

export interface PathEntry {
  paths: string[];
  format?: FormatName;
  role?: Role;
  versioning?: 'sequential' | 'major';
  compatibility?: Partial<Settings['compatibility']>;
  deprecation?: Partial<Settings['deprecation']>;
  rules?: Settings['rules'];
}

export interface Policy extends Settings {
  /** False in a trial: everything is reported, and nothing blocks. */
  enforce: boolean;
  records: { required: boolean };
  dualPublish: { maximumDays: number };
  override: { label: string; approvalLabel: string; approvers: string[]; allowSelfApproval: boolean | 'admins' };
  reminders: { daysBefore: number[] };
  registry?: RegistrySettings;
  /** As `OWNER/NAME` or `OWNER/NAME@REF`. */
  repositories: string[];
  ignore: string[];
  contracts: PathEntry[];
  topicFiles: (Layout & { paths: string[] })[];
}
