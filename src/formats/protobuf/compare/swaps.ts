// Nobody edited a type that took another's place, so how the two differ is told as the one edit to the field.
import { unique } from '../../../support/collections.js';
import { DIRECTIONS, fails } from '../../../support/vocabulary.js';
import { code, listed, simpleName } from '../../../support/words.js';
import { shortName } from '../model/types.js';
import { COMPATIBLE, type Difference, isCompatible, type Link, worst } from './difference.js';
import { type Found, foundAt, joined, linksOf, onward, type Trail } from './trail.js';

/** `inside` is what was found starting from the two types; `holder` is the trail to the field that holds them. */
export function folded(swap: Difference, link: Link, inside: readonly Found[], holder: Trail): Found[] {
  const refusal = inside.find(({ difference }) => difference.rule === 'limit-exceeded');
  if (refusal) return [{ difference: refusal.difference, trail: holder }];
  const start = onward(holder, link);
  const all = inside.map(({ trail, difference }) => foundAt(linksOf(trail).reduce(onward, start), difference));
  const breaks = all.filter(({ difference }) => !isCompatible(difference));

  const difference = { ...swap };
  const causes: Found['causes'] = {};
  for (const direction of DIRECTIONS) {
    difference[direction] = breaks.reduce((answer, each) => worst(answer, each.difference[direction]), swap[direction]);
    causes[direction] = breaks.find((each) => fails(each.difference[direction]) && hasEvidence(each.difference));
  }
  if (breaks.length > 0) {
    const places = unique(breaks.map(placeOf));
    difference.rule = 'type-changed';
    difference.facts = { ...swap.facts, places: places.join() };
    difference.message += ` The two differ at ${listed(places.map(code), 4)}.`;
  }
  // What the new type lacks is gone for consumers, unless the whole field is lost to them anyway.
  const isLost = fails(difference.backward) && fails(difference.forward);
  const removals = isLost ? [] : all.filter((each) => each.difference.rule === 'field-removed');
  return [{ difference, trail: holder, causes }, ...removals.map((each) => lacking(each, swap))];
}

function hasEvidence({ evidence, evidenceFor }: Difference): boolean {
  return evidence !== undefined || evidenceFor !== undefined;
}

/** A field by its path, and an enum's value by its name. */
function placeOf({ trail, difference: { step, origin } }: Found): string {
  return (step && joined(trail.path, step)) ?? simpleName(origin);
}

function lacking({ difference, trail }: Found, { at, fix, facts }: Difference): Found {
  const [was, is] = [trail.types.before, trail.types.after].map((type) => code(shortName(type)));
  const message = `Field ${code(difference.step ?? '')} is missing from ${is}, which took the place of ${was}.`;
  return {
    trail,
    difference: {
      ...difference,
      ...COMPATIBLE,
      at,
      fix,
      message,
      restore: undefined,
      facts: { ...difference.facts, ...facts },
    },
  };
}
