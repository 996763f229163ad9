import { code, count, fromTo } from '../../../support/words.js';
import { termOf } from '../logic/meaning.js';
import { and, FALSE, not, or, type Term, TRUE } from '../logic/terms.js';
import { overlapTerm, unionTerm } from '../logic/unions.js';
import { digest, identitiesOf, identityOf, signaturesOf } from '../model/identity.js';
import { locationOf, reachable, type Schema } from '../model/schema.js';
import { conjunctsOf, isOnlyNull, isWrapper, mixedInto, type Union, writtenUnionsOf } from '../model/shape.js';
import { alignUnions, alternativeFacts, labelOf, likeness, pairBranches } from './branches.js';
import { CONSUMERS_FIRST, migrationAt } from './fixes.js';
import { fieldsLostWith } from './objects.js';
import { atKeyword, blameFor, type Difference, type Place, type Side, type Step, sideOf } from './place.js';
import { nullWords } from './values.js';

/** Each is judged against all the other branches, and nobody would read more findings than this. */
const MOST_BRANCH_EDITS = 100;

const keyOf = ({ keyword, branches }: Union): string => keyword + identitiesOf(branches);
const factOf = ({ keyword, branches }: Union): string => keyword + signaturesOf(branches);

/** A union of one that gains a second branch, or is what remains of two, is compared as a union after all. */
export function withWrappersAsUnions({ before, after }: Place): Pick<Place, 'before' | 'after'> {
  if (before.unions.length === after.unions.length) return { before, after };
  const [few, many] = before.unions.length < after.unions.length ? [before, after] : [after, before];
  const outer = new Set(reachable(few.roots, mixedInto));
  const own = few.own.filter((schema) => outer.has(schema));
  const unions = [...few.unions.filter(({ holder }) => outer.has(holder)), ...writtenUnionsOf(own).filter(isWrapper)];
  if (unions.length !== many.unions.length) return { before, after };
  const schemas = few.schemas.filter((schema) => outer.has(schema) || !few.own.includes(schema));
  const side = { ...few, schemas, own, unions };
  return few === before ? { before: side, after } : { before, after: side };
}

export function* unionSteps(place: Place): Generator<Step> {
  const changed = (own: Side, other: Side): Union[] => {
    const kept = new Set(other.unions.map(keyOf));
    return own.unions.filter((union) => !kept.has(keyOf(union)));
  };
  const [was, is] = [changed(place.before, place.after), changed(place.after, place.before)];
  for (let index = 0; index < Math.max(was.length, is.length); index++) {
    const [before, after] = [was[index], is[index]];
    if (before && after) yield* branchSteps(place, ...alignUnions(before, after));
    else yield wholeUnionEdit(place, before, after);
  }
}

function* branchSteps(place: Place, was: Union, is: Union): Generator<Step> {
  const union: Place = { ...place, parent: place, isBranch: true, enter: (term) => term };
  const { pairs, removed, added } = pairBranches(was.branches, is.branches);
  const isPlain = is.branches.filter((branch) => !isOnlyNull(conjunctsOf([branch]))).length === 1;
  for (const [before, after] of pairs) {
    if (identityOf(before) === identityOf(after)) continue;
    const proviso = isPlain ? place.proviso : provisoUnder(place, labelOf(after, is.branches));
    yield underBranch(union, [before], [after], proviso, (direction) =>
      termOf(direction === 'backward' ? before : after),
    );
  }
  if (removed.length + added.length > MOST_BRANCH_EDITS) return yield overhaulEdit(union, was, is, removed, added);
  for (const branch of removed) yield branchEdit(union, was, branch);
  for (const branch of added) yield branchEdit(union, is, branch, added);
  if (was.keyword === 'anyOf' && is.keyword === 'anyOf') return;
  const isSameKeyword = was.keyword === is.keyword;
  yield {
    ...atKeyword(union, (schema) => schema === is.holder, is.keyword),
    rule: 'alternatives-changed',
    facts: { from: factOf(was), to: factOf(is) },
    message: isSameKeyword
      ? `the alternatives of ${place.subject} changed in how they overlap`
      : `the alternatives of ${place.subject} changed ${fromTo(was.keyword, is.keyword)}`,
    fix: 'A `oneOf` rejects a value that matches two alternatives. Use `anyOf`, or give each a required property with a `const` of its own.',
    blame: {
      backward: overlapTerm(is.keyword, is.branches, termOf),
      forward: overlapTerm(was.keyword, was.branches, termOf),
    },
    isRemainder: isSameKeyword,
  };
}

/** The branches around it tell namesakes apart. The nearest three are enough to read. */
function provisoUnder({ proviso }: Place, label: string): string {
  const outer = proviso === '' ? [] : proviso.trim().split(/, (?=in the alternative )/);
  return ` ${[`in the alternative ${label}`, ...outer.slice(0, 2)].join(', ')}`;
}

/** Both sides get the new version's surroundings, so that only what changed in the branch itself shows. */
export function underBranch(
  parent: Place,
  before: readonly Schema[],
  after: readonly Schema[],
  proviso: string,
  condition: (direction: Parameters<Place['enter']>[1]) => Term,
): Place {
  const context = parent.after.schemas;
  return {
    ...parent,
    parent,
    before: sideOf(before, context, parent.before.schemas),
    after: sideOf(after, context),
    anchor: after[0] ?? parent.anchor,
    proviso,
    depth: parent.depth + 1,
    isBranch: true,
    enter: (term, direction) => and([term, condition(direction)]),
  };
}

/** `gained` holds the new branches, when this is one of them. */
function branchEdit(place: Place, union: Union, branch: Schema, gained?: readonly Schema[]): Difference {
  const isAdded = gained !== undefined;
  const label = labelOf(branch, union.branches);
  const overlap = and([
    termOf(branch),
    union.keyword === 'oneOf' ? or(union.branches.filter((each) => each !== branch).map(termOf)) : FALSE,
  ]);
  const where = atKeyword(place, ({ parts }) => parts.has('anyOf') || parts.has('oneOf'), 'anyOf', 'oneOf');
  const common = {
    ...where,
    blame: isAdded ? { backward: overlap, forward: termOf(branch) } : { backward: termOf(branch), forward: overlap },
  };
  if (isOnlyNull(conjunctsOf([branch])) && place.field !== undefined)
    return { ...common, ...nullWords(place, isAdded) };
  return {
    ...common,
    at: isAdded ? () => locationOf(branch) : where.at,
    rule: isAdded ? 'alternative-added' : 'alternative-removed',
    facts: alternativeFacts(branch, gained ?? union.branches),
    casualties: isAdded ? undefined : () => fieldsLostWith(place, [branch]),
    message: `${place.subject} ${isAdded ? 'gained' : 'lost'} the alternative ${label}`,
    fix: isAdded
      ? `${CONSUMERS_FIRST}${union.keyword === 'oneOf' ? ' In a `oneOf`, no value may match it and another alternative too.' : ''}`
      : 'Keep the alternative and stop writing it, or turn it into another with an `upcaster` record.',
  };
}

function overhaulEdit(place: Place, was: Union, is: Union, removed: Schema[], added: Schema[]): Difference {
  // The search tries the first of the missing branches first, which nearly always settles it.
  const rejectedBy = ({ keyword, branches }: Union, [missing]: Schema[]): Term =>
    or([missing ? termOf(missing) : FALSE, not(unionTerm(keyword, branches, termOf))]);
  const counts = Object.entries({ lost: removed, gained: added })
    .filter(([, branches]) => branches.length > 0)
    .map(([verb, branches]) => `${verb} ${count(branches.length, 'alternative')}`);
  return {
    ...atKeyword(place, (schema) => schema === is.holder, is.keyword),
    rule: 'alternatives-changed',
    facts: { from: digest(factOf(was)), to: digest(factOf(is)) },
    message: `${place.subject} ${counts.join(' and ')}`,
    fix: migrationAt(place),
    fixesReplay: true,
    blame: { backward: rejectedBy(is, removed), forward: rejectedBy(was, added) },
    casualties: () => fieldsLostWith(place, removed),
  };
}

function wholeUnionEdit(place: Place, was?: Union, is?: Union): Difference {
  const union = (was ?? is) as Union;
  const term = unionTerm(union.keyword, union.branches, termOf);
  const what = `${code(union.keyword)} with ${count(union.branches.length, 'alternative')}`;
  return {
    ...atKeyword(place, (schema) => schema === union.holder, union.keyword),
    rule: 'alternatives-changed',
    facts: { from: was ? factOf(was) : '', to: is ? factOf(is) : '' },
    message: `${place.subject} ${is ? `gained ${union.keyword === 'anyOf' ? 'an' : 'a'}` : 'lost its'} ${what}`,
    fix: migrationAt(place),
    fixesReplay: true,
    blame: blameFor(was ? term : TRUE, is ? term : TRUE),
    casualties: was && (() => fieldsLostWith(place, was.branches)),
  };
}

/** For a plain schema that became one branch of a union, or the reverse, as when a field is made nullable. */
export function stepsIntoLoneUnion(place: Place): Step[] | undefined {
  const isAdded = place.after.unions.length > 0;
  const [plain, forked] = isAdded ? [place.before, place.after] : [place.after, place.before];
  const [union, second] = forked.unions;
  if (!union || second || plain.unions.length > 0 || forked.own.some(({ parts }) => parts.has('properties')))
    return undefined;
  const ranked = union.branches.map((branch) => ({ branch, score: likeness(plain.own, conjunctsOf([branch])) }));
  const [best] = ranked.sort((a, b) => b.score - a.score);
  if (!best || best.score <= 0) return undefined;
  const { branch } = best;
  const chosen = sideOf([branch], forked.schemas);
  const opened: Side = { ...chosen, roots: [branch, ...forked.roots], own: [...chosen.own, ...forked.own] };
  const others = union.branches.filter((each) => each !== branch);
  if (others.length > MOST_BRANCH_EDITS) return undefined;
  const within: Place = {
    ...place,
    parent: place,
    ...(isAdded ? { after: opened, anchor: branch } : { before: opened }),
    isBranch: true,
    // What a writer puts in another branch is that branch's doing.
    enter: (term, direction) => and([term, (direction === 'forward') === isAdded ? termOf(branch) : TRUE]),
  };
  const edits = others.map((other) => branchEdit(place, union, other, isAdded ? others : undefined));
  const beyond = (edit: Difference): Difference => {
    const direction = isAdded ? 'forward' : 'backward';
    return { ...edit, blame: { ...edit.blame, [direction]: and([edit.blame[direction], not(termOf(branch))]) } };
  };
  return [within, ...edits.map(beyond)];
}
