// Pairs the branches of two types, as each side's reader would. A type that is no union is its own one branch.
import { DIRECTIONS, type Direction } from '../../support/vocabulary.js';
import type { Both } from './difference.js';
import { type Branch, branchesOf, isNamed, type Named, type Type } from './model.js';
import { branchFinder } from './resolution.js';

export interface Match extends Both<Branch> {
  /** Those in which one of the two is read as the other. */
  directions: readonly Direction[];
}

export interface Matching {
  matches: Match[];
  /** The written branches that the reader has nothing for. */
  strays: Record<Direction, Branch[]>;
}

/** Among more lost branches than this, none is evidently a new one's old self. */
const MOST_RENAME_CANDIDATES = 20;

/** At the root, two named types are one contract, however little they share. */
export function matchBranches(types: Both<Type>, isRoot: boolean): Matching {
  const [oldReaderFor, newReaderFor] = [branchFinder(types.before), branchFinder(types.after)];
  const matches: Match[] = [];
  const [lost, served, gained] = [new Set<Branch>(), new Set<Branch>(), [] as Branch[]];
  for (const before of branchesOf(types.before)) {
    const after = newReaderFor(before);
    if (!after) {
      lost.add(before);
      continue;
    }
    const back = oldReaderFor(after);
    // A rename whose alias serves one direction is the named type's own change.
    const isPair = back === before || (!back && isNamed(after) && !served.has(after));
    if (isPair) served.add(after);
    matches.push({ before, after, directions: isPair ? DIRECTIONS : ['backward'] });
  }
  const oldSelfOf = (after: Named): Branch | undefined => {
    const candidates = lost.size > MOST_RENAME_CANDIDATES ? [] : [...lost].filter(isNamed);
    const isWhole = (before: Named): boolean => isRoot && types.before === before && types.after === after;
    return candidates.find((before) => before.kind === after.kind && (isWhole(before) || isRenameOf(before, after)));
  };
  for (const after of branchesOf(types.after).filter((branch) => !served.has(branch))) {
    const before = oldReaderFor(after) ?? (isNamed(after) ? oldSelfOf(after) : undefined);
    if (!before) gained.push(after);
    else matches.push({ before, after, directions: isNamed(after) && lost.delete(before) ? DIRECTIONS : ['forward'] });
  }
  return { matches, strays: { backward: [...lost], forward: gained } };
}

/** Evidently one type under a new name, and not another type put in its place. */
function isRenameOf(before: Named, after: Named): boolean {
  if (after.siblings.has(before.name) || before.siblings.has(after.name)) return false;
  const [old, current] = [new Set(membersOf(before)), membersOf(after)];
  return 2 * current.filter((name) => old.has(name)).length >= Math.max(old.size, current.length);
}

function membersOf(type: Named): readonly string[] {
  if (type.kind === 'record') return type.fields.map(({ name }) => name);
  return type.kind === 'enum' ? [...type.symbols] : [String(type.size)];
}
