// The answers that AsyncAPI's own changes give.
import type { Change } from '../format.js';
import type { Stated } from './merged.js';

type Answers = Pick<Change, 'backward' | 'forward'>;

export const BREAKS_BOTH: Answers = { backward: 'incompatible', forward: 'incompatible' };
export const BREAKS_OLD_READERS: Answers = { backward: 'compatible', forward: 'incompatible' };
export const UNDECIDED: Answers = { backward: 'unknown', forward: 'unknown' };
export const READABLE: Answers = { backward: 'compatible', forward: 'compatible' };

export interface Restated {
  setting: string;
  from: string;
  to: Stated;
}

/** The settings that both sides state, and state differently. */
export function restated(before: ReadonlyMap<string, Stated>, after: ReadonlyMap<string, Stated>): Restated[] {
  return Array.from(after).flatMap(([setting, to]) => {
    const from = before.get(setting)?.value;
    return from === undefined || from === to.value ? [] : [{ setting, from, to }];
  });
}
