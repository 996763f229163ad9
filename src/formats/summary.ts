import { unique } from '../support/collections.js';
import { code, count, listed } from '../support/words.js';
import type { Change } from './format.js';

type Told = Pick<Change, 'message' | 'field'>;

/** For one finding that stands for several changes: the first in its own words, and where the others are. */
export function summaryOf([first, ...others]: readonly [Told, ...Told[]]): string {
  const [second] = others;
  if (!second) return first.message;
  const fields = unique(others.flatMap(({ field }) => (field && field !== first.field ? [code(field)] : [])));
  if (others.length > 1 && fields.length > 0) return `${first.message} Other edits touch ${listed(fields, 4)}.`;
  const rest = others.length > 1 ? ` These are 2 of ${count(others.length + 1, 'edit')}.` : '';
  return `${first.message} ${second.message}${rest}`;
}
