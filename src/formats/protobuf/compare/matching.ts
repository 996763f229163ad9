import { code } from '../../../support/words.js';
import type { Sides } from './difference.js';

interface Member {
  name: string;
  number: number;
  /** Extensions of one message can share a name, and differ in their full names. */
  extension?: string;
}

const nameOf = ({ name, extension }: Member): string => (extension ? `[${extension}]` : name);

export interface Renumbering<Each> extends Sides<Each> {
  /** What has the old number now. */
  successor?: Each;
  swapped: boolean;
}

/** What became of a message's fields or an enum's values. */
export interface Matching<Each> {
  /** The same name and number. */
  kept: Sides<Each>[];
  /** The same name at another number. Of a swap, only one half is listed. */
  renumbered: Renumbering<Each>[];
  /** The same number under a name that is new. */
  renamed: Sides<Each>[];
  removed: Each[];
  added: Each[];
}

/** The number is the identity on the wire, but a name that moved shows what its author meant. */
export function match<Each extends Member>(before: readonly Each[], after: readonly Each[]): Matching<Each> {
  const matching: Matching<Each> = { kept: [], renumbered: [], renamed: [], removed: [], added: [] };
  // Most edits leave the beginning as it was.
  let same = 0;
  for (const old of before) {
    const next = after[same];
    if (!next || next.number !== old.number || nameOf(next) !== nameOf(old)) break;
    matching.kept.push({ before: old, after: next });
    same++;
  }
  if (same === before.length) matching.added = after.slice(same);
  else matchRest(before.slice(same), after.slice(same), matching);
  return matching;
}

function matchRest<Each extends Member>(
  before: readonly Each[],
  after: readonly Each[],
  matching: Matching<Each>,
): void {
  const oldByName = new Map(before.map((each) => [nameOf(each), each]));
  const newByName = new Map(after.map((each) => [nameOf(each), each]));
  const newByNumber = new Map(after.toReversed().map((each) => [each.number, each]));
  const added = new Set(after.filter((each) => !oldByName.has(nameOf(each))));
  for (const old of before) {
    const [namesake, successor] = [newByName.get(nameOf(old)), newByNumber.get(old.number)];
    if (namesake?.number === old.number) matching.kept.push({ before: old, after: namesake });
    else if (namesake) {
      const swapped = successor !== undefined && oldByName.get(nameOf(successor))?.number === namesake.number;
      if (successor) added.delete(successor);
      if (!swapped || old.number < namesake.number)
        matching.renumbered.push({ before: old, after: namesake, successor, swapped });
    } else if (successor && added.delete(successor)) matching.renamed.push({ before: old, after: successor });
    else matching.removed.push(old);
  }
  matching.added = [...added];
}

/** How a renumbering reads, after the words that name what was renumbered. */
export function renumbering({ before, after, successor, swapped }: Renumbering<Member>): string {
  if (successor && swapped)
    return `swapped numbers with ${code(successor.name)} (${before.number} and ${after.number})`;
  const taken = successor ? `, and ${code(successor.name)} took ${before.number}` : '';
  return `moved from number ${before.number} to ${after.number}${taken}`;
}
