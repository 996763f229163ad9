// No validator applies a discriminator, so these edits carry their own answers.
import { groupBy } from '../../../support/collections.js';
import { code, fromTo, listed as inWords } from '../../../support/words.js';
import { FALSE } from '../logic/terms.js';
import { subtypesOf } from '../model/discriminators.js';
import { identityOf } from '../model/identity.js';
import { FORKS, withoutParts } from '../model/inheritance.js';
import { listed, locationOf, named, type Schema } from '../model/schema.js';
import { alternativeFacts, labelOf, pairBranches } from './branches.js';
import { CONSUMERS_FIRST, migrationAt } from './fixes.js';
import { atKeyword, type Difference, type Place, type Side } from './place.js';

/** Two versions of a subtype, each with what its parent says of all subtypes. */
export interface SubtypePair {
  before: Schema;
  after: Schema;
  /** The same for every way that leads to the two. */
  key: string;
  place: Pick<Place, 'field' | 'subject' | 'proviso'>;
}

const UNSEEN = { blame: { backward: FALSE, forward: FALSE }, isNotable: true };

const discriminates = ({ discriminator }: Schema): boolean => discriminator !== undefined;
const valuesOf = ({ selectedBy }: Schema): readonly string[] => selectedBy?.values ?? [];
const isValidated = ({ selectedBy }: Schema): boolean => selectedBy?.isValidated === true;
const parentsAt = ({ before, after }: Place): (Schema | undefined)[] =>
  [before, after].map(({ own }) => own.find(discriminates));

export function discriminatorEdits(place: Place): Difference[] {
  return [...propertyEdits(place), ...valueEdits(place), ...subtypeEdits(place)];
}

/** Stating one for the first time changes no message. */
function propertyEdits(place: Place): Difference[] {
  const [was] = parentsAt(place);
  const is = [...place.after.own, ...place.after.schemas].find(discriminates);
  const [from, to] = [was?.discriminator, is?.discriminator];
  if (!was || from === undefined || from === to) return [];
  const areTagged = (parent: Schema): boolean => subtypesOf(parent).length > 0 && subtypesOf(parent).every(isValidated);
  if (!is && areTagged(was)) return [];
  const answer = is && areTagged(was) && areTagged(is) ? 'compatible' : 'incompatible';
  return [
    {
      ...atKeyword(place, discriminates, 'discriminator'),
      ...UNSEEN,
      rule: 'discriminator-changed',
      facts: { from, to: to ?? '' },
      message:
        to === undefined
          ? `the discriminator ${code(from)} of ${place.subject} was removed`
          : `the discriminator of ${place.subject} changed ${fromTo(from, to)}`,
      fix: `Keep ${code(from)} as the discriminator. ${migrationAt(place)}`,
      answers: is ? { backward: answer, forward: answer } : { backward: 'compatible', forward: 'unknown' },
    },
  ];
}

/** What validation knows of is told by the keywords that say it. */
function valueEdits(place: Place): Difference[] {
  const subtypeIn = ({ own }: Side): Schema | undefined => own.find(({ selectedBy }) => selectedBy);
  const [was, is] = [subtypeIn(place.before), subtypeIn(place.after)];
  if (!was || !is || (isValidated(was) && isValidated(is))) return [];
  const lacks = (one: Schema, other: Schema): boolean => valuesOf(other).some((each) => !valuesOf(one).includes(each));
  const [lost, gained] = [lacks(is, was), lacks(was, is)];
  if (!lost && !gained) return [];
  const [from, to] = [was, is].map((each) => inWords(valuesOf(each).map(code)));
  return [
    {
      ...UNSEEN,
      place,
      field: place.field,
      holder: is,
      at: () => locationOf(is),
      rule: 'discriminator-changed',
      facts: { from: valuesOf(was).join(), to: valuesOf(is).join() },
      message: `the discriminator value of ${place.subject} changed from ${from} to ${to}`,
      fix: lost
        ? `Messages carry the value. Keep the subtype's name, or keep ${from} with a \`mapping\` or a \`const\` on the property.`
        : CONSUMERS_FIRST,
      answers: { backward: lost ? 'incompatible' : 'compatible', forward: gained ? 'incompatible' : 'compatible' },
    },
  ];
}

/** By shape where that is plain, so that two subtypes which trade values are seen to; else by value. */
function pairSubtypes(was: Schema, is: Schema): ReturnType<typeof pairBranches> {
  const [before, after] = [new Set(subtypesOf(was)), new Set(subtypesOf(is))];
  const pairs: [Schema, Schema][] = [];
  for (const signOf of [(each: Schema) => each.references[0]?.text, (each: Schema) => valuesOf(each).join()]) {
    const candidates = groupBy(after, signOf);
    for (const old of before) {
      const next = signOf(old) === undefined ? undefined : candidates.get(signOf(old))?.shift();
      if (next && before.delete(old) && after.delete(next)) pairs.push([old, next]);
    }
  }
  const rest = pairBranches([...before], [...after]);
  return { ...rest, pairs: [...pairs, ...rest.pairs] };
}

/** Alike in rule, origin and facts to the edit of a union's branch, so that the two become one finding. */
function subtypeEdits(place: Place): Difference[] {
  const [was, is] = parentsAt(place);
  // A subtype that includes its parent knows nothing of the others.
  if (!was || !is || [was, is].some((each) => isIncluded(each, place))) return [];
  const { removed, added } = pairSubtypes(was, is);
  const edit = (subtype: Schema, isAdded: boolean): Difference => ({
    ...atKeyword(place, (schema) => schema === is, 'discriminator'),
    ...UNSEEN,
    ...(isAdded && { at: () => locationOf(subtype) }),
    rule: isAdded ? 'alternative-added' : 'alternative-removed',
    facts: alternativeFacts(subtype, isAdded ? added : subtypesOf(was)),
    message: `${place.subject} ${isAdded ? 'gained' : 'lost'} the subtype ${inWords(valuesOf(subtype).map(code))}`,
    fix: isAdded
      ? CONSUMERS_FIRST
      : 'Keep the subtype and stop writing it, or turn it into another with an `upcaster` record.',
    answers: { backward: isAdded ? 'compatible' : 'incompatible', forward: isAdded ? 'incompatible' : 'compatible' },
  });
  return [...removed.map((each) => edit(each, false)), ...added.map((each) => edit(each, true))];
}

function isIncluded(parent: Schema, { before, after }: Place): boolean {
  const { own } = before.own.includes(parent) ? before : after;
  return own.slice(0, own.indexOf(parent)).some(({ selectedBy }) => selectedBy);
}

/** A reader takes the subtype that the value names, so no other one can make up for an edit to it. */
export function changedSubtypes(place: Place): SubtypePair[] {
  const [was, is] = parentsAt(place);
  if (!was || !is) return [];
  const isTaggedBranch = (parent: Schema, subtype: Schema): boolean =>
    isValidated(subtype) && !listed(parent, 'subtypes').includes(subtype);
  return pairSubtypes(was, is)
    .pairs.filter(([old, next]) => identityOf(old) !== identityOf(next))
    .filter(([old, next]) => !isTaggedBranch(was, old) || !isTaggedBranch(is, next))
    .map(([old, next]) => ({
      before: withParent(old, was),
      after: withParent(next, is),
      key: `${identityOf(old)} ${identityOf(next)}`,
      place: { field: place.field, subject: place.subject, proviso: ` in the subtype ${labelOf(next, [])}` },
    }));
}

function withParent(subtype: Schema, parent: Schema): Schema {
  const common = withoutParts(parent, FORKS);
  const allOf = new Map([['subtype', subtype], ...named(parent, 'allOf')]);
  return {
    ...common,
    discriminator: undefined,
    selectedBy: undefined,
    parts: new Map(common.parts).set('allOf', allOf),
  };
}
