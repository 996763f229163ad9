import type { Impact, Violation } from '../../checks/violation.js';
import type { Delta } from '../../diff/delta.js';
import type { FindRecent } from '../../diff/recent-versions.js';
import type { Resource } from '../../model/resource.js';
import type { Precondition } from '../../model/retirement.js';
import type { Sanction } from '../../support/vocabulary.js';

/** One contract's side of a violation. `was` is what the base says of it: a pull request cannot exempt itself. */
export interface Case {
  delta: Delta;
  violation: Violation;
  impact: Impact;
  was: Resource;
  recent: FindRecent;
}

/** A sanction that the repository itself holds. */
export interface Exemption {
  sanction: Sanction;
  /** It mends replay, as an upcaster does, and leaves the rest to be judged. */
  backwardOnly?: boolean;
  /** Notice was given, but readers may not survive: a review takes the place of an override. */
  needsReview?: boolean;
}

/** What the repository says of a case. */
export interface Ruling {
  exemption?: Exemption;
  /** Why it is not exempt, and what would make it so. Worded only when it is shown. */
  refusal?(): Remedy;
  checklist?: Precondition[];
}

/** What a finding says beyond its violation's message, and in the place of its fix. */
export interface Remedy extends Pick<Violation, 'fix' | 'edit' | 'restore' | 'record'> {
  /** The fields that its record deprecates. */
  undated?: { resource: Resource; field: string }[];
  note?: string;
  /** Readers fail on the whole message, though the change's own answers may not show it. */
  hitsEveryReader?: boolean;
  checklist?: Precondition[];
}
