import type { FormatName } from '../formats/format.js';
import type { Location, Role } from '../support/vocabulary.js';
import type { Report } from './report.js';

export interface Status {
  /** `path` is absent where the defaults apply. */
  policy: {
    path?: string;
    enforce: boolean;
    problems: Fault[];
    /** The shared policies, the nearest first, as `OWNER/NAME@REF:PATH`. */
    extends?: string[];
    /** The extended policies that are locked, and the settings that have no effect because they are looser. */
    locked?: { by: string[]; breaches: string[] };
  };
  /** By path and name, and then those of each linked repository. */
  contracts: GuardedContract[];
  /** Every file that looks like a contract and is not judged. `invalid` marks those that would be, once repaired. */
  notJudged: (Report['notJudged'][number] & { line?: number; invalid?: true })[];
  /** The references that lead nowhere, each with the files whose contracts depend on it. */
  unresolved: { reference: string; paths: string[] }[];
  /** What records name, and the repository does not have. */
  strayRecords: Fault[];
  /** Only where the policy links others. `gaps` says what could not be read there, and `withheld` which are private. */
  linked?: { repositories: string[]; gaps: string[]; withheld: string[] };
}

export interface Fault extends Location {
  message: string;
}

export interface GuardedContract {
  name: string;
  /** Only for an event or a topic of a linked repository. `path` is then a path there. */
  repository?: string;
  path: string;
  format: FormatName;
  role: Role;
  roleReason: string;
  /** A `version` is an earlier version of an event, or another declaration of it. A `type` is no event by itself. */
  kind: 'event' | 'version' | 'copy' | 'type' | 'service' | 'channel' | 'topic';
  mode: string;
  stage?: 'experimental' | 'deprecated';
  /** Of a topic. */
  environment?: string;
  topics?: string[];
  subject?: string;
  owner?: string;
  /** Absent when no inventory says who reads it. */
  consumers?: string[];
}
