// Compares what a field holds, down to the named types in it.
import type { RuleId } from '../../rules/index.js';
import { DIRECTIONS, type Direction, fails } from '../../support/vocabulary.js';
import { code, listed } from '../../support/words.js';
import {
  type Both,
  type Comparison,
  type Difference,
  type Fault,
  inBothDirections,
  isReordered,
  reordering,
  roles,
  type Step,
  subjectOf,
} from './difference.js';
import {
  type Branch,
  branchesOf,
  isCollection,
  isNamed,
  labelOf,
  type Named,
  namesIn,
  type RecordField,
  type Site,
  type Type,
  tagOf,
} from './model.js';
import { answerForStray, branchFinder, hasSameLogical, misreads } from './resolution.js';
import { hazardOf, migrationFor } from './scalars.js';

/** The field, or the root, whose type is compared. */
export interface Slot {
  origin: string;
  site: Site;
  holder?: Both<RecordField>;
  /** Its whole type, where the comparison may be inside an array or a map. */
  whole: Both<Type>;
}

interface Match extends Both<Branch> {
  directions: readonly Direction[];
}

interface Matching {
  matches: Match[];
  /** The written branches that the reader has nothing for. */
  strays: Record<Direction, Branch[]>;
}

export function compareTypes(types: Both<Type>, steps: Both<readonly Step[]>, slot: Slot, into: Comparison): void {
  const matching = matchBranches(types, slot);
  const { matches, strays } = matching;
  const stepsTo = (side: keyof Both<Type>, branch: Branch): readonly Step[] => {
    const union = types[side];
    return union.kind === 'union' ? [...steps[side], { union, branch }] : steps[side];
  };
  const isEdited =
    strays.backward.length + strays.forward.length > 0 ||
    matches.some((match) => match.directions.length < 2 || isRetyped(match));
  if (isEdited) {
    const faults = inBothDirections((direction) => {
      const fault = faultOf(direction, types, matching);
      return fault && { ...fault, steps: stepsTo(direction === 'backward' ? 'before' : 'after', fault.written) };
    });
    into.differences.push(retyping(types, matching, slot, faults));
  } else if (isReordered(branchesOf(types.before).map(tagOf), branchesOf(types.after).map(tagOf))) {
    const union = reordering(slot.origin, slot.site, (path) => `The branches of ${path ? code(path) : 'the union'}`);
    into.differences.push({ ...union, field: slot.holder?.after.name });
  }

  for (const { before, after, directions } of matches) {
    const [old, current] = [stepsTo('before', before), stepsTo('after', after)];
    if (isNamed(before) && isNamed(after)) {
      into.links.push({ before, after, directions, steps: { before: old, after: current }, holder: slot.holder });
    } else if (isCollection(before) && isCollection(after)) {
      const inside = { before: [...old, { list: before }], after: [...current, { list: after }] };
      compareTypes({ before: before.element, after: after.element }, inside, slot, into);
    }
  }
}

function isRetyped({ before, after }: Match): boolean {
  return !('name' in before) && (before.kind !== after.kind || !hasSameLogical(before, after));
}

function matchBranches(types: Both<Type>, slot: Slot): Matching {
  const [oldReaderFor, newReaderFor] = [branchFinder(types.before), branchFinder(types.after)];
  const matches: Match[] = [];
  const strays: Matching['strays'] = { backward: [], forward: [] };
  const served = new Set<Branch>();
  for (const before of branchesOf(types.before)) {
    const after = newReaderFor(before);
    if (!after) {
      strays.backward.push(before);
      continue;
    }
    const back = oldReaderFor(after);
    // A rename whose alias serves one direction is the named type's own change.
    const isPair = back === before || (!back && isNamed(after) && !served.has(after));
    if (isPair) served.add(after);
    matches.push({ before, after, directions: isPair ? DIRECTIONS : ['backward'] });
  }
  for (const after of branchesOf(types.after).filter((branch) => !served.has(branch))) {
    const reader = oldReaderFor(after);
    const renamed =
      isNamed(after) && strays.backward.find((old) => (reader ? old === reader : isRenameOf(old, after, slot)));
    if (renamed) strays.backward.splice(strays.backward.indexOf(renamed), 1);
    const before = renamed || reader;
    if (before) matches.push({ before, after, directions: renamed ? DIRECTIONS : ['forward'] });
    else strays.forward.push(after);
  }
  return { matches, strays };
}

/** Evidently one type under a new name, and not another type put in its place. A root is what its file says. */
function isRenameOf(before: Branch, after: Named, slot: Slot): boolean {
  if (!isNamed(before) || before.kind !== after.kind) return false;
  if (!slot.holder && slot.whole.before === before && slot.whole.after === after) return true;
  if (after.siblings.has(before.name) || before.siblings.has(after.name)) return false;
  const [old, current] = [new Set(membersOf(before)), membersOf(after)];
  return 2 * current.filter((name) => old.has(name)).length >= Math.max(old.size, current.length);
}

function membersOf(type: Named): readonly string[] {
  if (type.kind === 'record') return type.fields.map(({ name }) => name);
  return type.kind === 'enum' ? type.symbols : [String(type.size)];
}

function faultOf(
  direction: Direction,
  types: Both<Type>,
  { matches, strays }: Matching,
): Omit<Fault, 'steps'> | undefined {
  const { reader } = roles(direction, types);
  const rejected = strays[direction].find((branch) => fails(answerForStray(reader, branch)));
  if (rejected) {
    const failure = (path: string): string =>
      `cannot read ${code(labelOf(rejected))} as ${code(labelOf(reader))}${path ? ` in ${code(path)}` : ''}`;
    return { answer: 'incompatible', written: rejected, failure };
  }
  for (const match of matches.filter(({ before, directions }) => !isNamed(before) && directions.includes(direction))) {
    const { reader: readAs, writer: written } = roles(direction, match);
    if (misreads(readAs, written)) return { answer: 'misread', written, readAs };
  }
  const [unknown] = strays[direction];
  return unknown && { answer: 'unknown', written: unknown };
}

function retyping(types: Both<Type>, matching: Matching, slot: Slot, faults: Pick<Difference, Direction>): Difference {
  const { whole, holder, origin, site } = slot;
  const [from, to] = labelsOf(whole);
  const { rule, effect } = classify(types, matching, faults, types.after === whole.after && holder !== undefined);
  const [gained, lost] = [onlyIn(types.after, types.before), onlyIn(types.before, types.after)];
  const named = (branches: Branch[]): string => listed(branches.map((branch) => code(labelOf(branch))));
  const edits: Partial<Record<RuleId, string>> = {
    'field-made-optional': 'became nullable',
    'field-made-required': 'is no longer nullable',
    'union-branch-added': `gained the ${gained.length > 1 ? 'branches' : 'branch'} ${named(gained)}`,
    'union-branch-removed': `lost the ${lost.length > 1 ? 'branches' : 'branch'} ${named(lost)}`,
  };
  const edit = edits[rule] ?? `changed from ${code(from)} to ${code(to)}`;
  return {
    rule,
    origin,
    facts: rule.startsWith('union-branch') ? { branches: [...gained, ...lost].map(tagOf).join() } : { from, to },
    site,
    field: holder?.after.name,
    ...faults,
    word: ({ path }) => ({
      message: `${subjectOf(path)} ${edit}${effect}.`,
      fix: fixFor(rule, path, faults, effect !== ''),
    }),
  };
}

function labelsOf({ before, after }: Both<Type>): [string, string] {
  const full = (type: Type): string => `${labelOf(type)} (${namesIn(type).map((each) => `${each.kind} ${each.name}`)})`;
  const label = labelOf(before) === labelOf(after) ? full : labelOf;
  return [label(before), label(after)];
}

function onlyIn(type: Type, other: Type): Branch[] {
  const others = new Set(branchesOf(other).map((branch) => `${branch.kind} ${tagOf(branch)}`));
  return branchesOf(type).filter((branch) => !others.has(`${branch.kind} ${tagOf(branch)}`));
}

function classify(
  types: Both<Type>,
  { matches }: Matching,
  { backward, forward }: Pick<Difference, Direction>,
  isField: boolean,
): { rule: RuleId; effect: string } {
  if (backward?.answer === 'unknown' || (!backward && forward?.answer === 'unknown')) {
    return { rule: 'reference-unresolved', effect: ', and not all of these types are in the repository' };
  }
  const hazards = DIRECTIONS.flatMap((direction) =>
    matches
      .filter(({ before, directions }) => !('name' in before) && directions.includes(direction))
      .flatMap((match) => hazardOf(roles(direction, match).reader, roles(direction, match).writer) ?? []),
  );
  const [hazard] = hazards;
  if (hazard && (backward?.answer !== 'incompatible' || forward?.answer === 'misread')) return hazard;

  const [gained, lost] = [onlyIn(types.after, types.before), onlyIn(types.before, types.after)];
  const isNullAlone = isField && [...gained, ...lost].every(({ kind }) => kind === 'null');
  if (gained.length > 0 === lost.length > 0) return { rule: 'type-changed', effect: '' };
  if (gained.length > 0) return { rule: isNullAlone ? 'field-made-optional' : 'union-branch-added', effect: '' };
  return { rule: isNullAlone ? 'field-made-required' : 'union-branch-removed', effect: '' };
}

function fixFor(
  rule: RuleId,
  path: string,
  faults: Pick<Difference, Direction>,
  isHazard: boolean,
): string | undefined {
  if (rule === 'reference-unresolved') return 'Commit a copy of each definition, or review the change yourself.';
  if (rule === 'field-made-required') return 'Keep `null` in the union, and have producers always fill the field.';
  if (rule === 'union-branch-removed' && faults.backward) return 'Keep the branch for replay, and stop writing it.';
  if (faults.backward || isHazard) return migrationFor(path);
  if (!faults.forward) return undefined;
  const value = faults.forward.written.kind === 'null' ? '`null`' : `a ${code(labelOf(faults.forward.written))}`;
  return `Update every consumer before a producer writes ${value}.`;
}
