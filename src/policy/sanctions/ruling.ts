import type { Fact } from '../../changes/fact.js';
import type { Cover } from '../judge.js';

/** What the repository's records say of one contract's side of a fact. */
export interface Ruling {
  cover?: Cover;
  /** How the finding tells why nothing covers it. Worded only when it is shown. */
  refusal?(): Partial<Fact>;
  checklist?: Fact['checklist'];
}
