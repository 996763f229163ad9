// Schemas as logic: statements about one JSON value, joined by `and` and `not`.
import { lazy } from '../../../support/collections.js';
import type { Numeric } from '../model/decimal.js';
import { digest } from '../model/identity.js';
import { isComposite, JSON_TYPES, type JsonType, textOf, typeOf, type Value } from '../model/values.js';

/** Each atom is false for values of other types than its own. */
type Form =
  | { kind: 'and'; parts: readonly Term[] }
  | { kind: 'not'; term: Term }
  /** Built when first looked into. Equal keys cancel without that, which is what makes unchanged parts free. */
  | { kind: 'deferred'; unfold(): Term }
  | { kind: 'type' }
  /** Something that cannot be looked into, such as a schema that is not in the repository. */
  | { kind: 'opaque' }
  | { kind: 'among'; values: ReadonlyMap<string, Value> }
  | { kind: 'above'; limit: Numeric; inclusive: boolean }
  | { kind: 'multiple'; step: Numeric }
  | { kind: 'size'; least: number }
  | { kind: 'matches'; source: string; ignoreCase?: boolean; example?: string }
  /** Each of these members fits its term, where present. */
  | { kind: 'members'; members: ReadonlyMap<string, Term> }
  | { kind: 'has'; name: string; value: Term }
  | { kind: 'some'; name: Term; value: Term }
  | { kind: 'at'; index: number; value: Term }
  | { kind: 'contains'; from: number; value: Term; least: number }
  | { kind: 'repeats' };

export type Term = Form & {
  /** Terms with one key mean the same. */
  key: string;
  /** The types for which it can hold, and those for which it always does, as bits. */
  may: number;
  must: number;
  negation?: Term;
};

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

const ALL = 2 ** JSON_TYPES.length - 1;

export function bitOf(type: JsonType): number {
  return 1 << JSON_TYPES.indexOf(type);
}

function atom(type: JsonType, key: string, form: Form): Term {
  return { key: digest(`${form.kind}(${key})`), may: bitOf(type), must: 0, ...form };
}

export const TRUE: Term = { key: 'true', may: ALL, must: ALL, kind: 'and', parts: [] };
export const FALSE: Term = not(TRUE);

export function not(term: Term): Term {
  if (term.kind === 'not') return term.term;
  term.negation ??= { key: `!${term.key}`, may: ALL & ~term.must, must: ALL & ~term.may, kind: 'not', term };
  return term.negation;
}

export function and(terms: readonly Term[]): Term {
  const byKey = new Map<string, Term>();
  let [may, must] = [ALL, ALL];
  for (const term of terms) {
    may &= term.may;
    must &= term.must;
    for (const part of term.kind === 'and' ? term.parts : [term]) byKey.set(part.key, part);
  }
  if (may === 0) return FALSE;
  if (must === ALL) return TRUE;
  const parts = [...byKey.values()];
  if (parts.length === 1) return parts[0] as Term;
  return { key: digest(`and(${[...byKey.keys()].sort()})`), may, must, kind: 'and', parts };
}

export function or(terms: readonly Term[]): Term {
  const lists = terms.filter((term) => term.kind === 'among');
  if (lists.length < 2) return not(and(terms.map(not)));
  const merged = among(lists.flatMap(({ values }) => [...values.values()]));
  return or([merged, ...terms.filter((term) => term.kind !== 'among')]);
}

export function implies(condition: Term, consequence: Term): Term {
  return or([not(condition), consequence]);
}

/** The two cases exclude each other, so that a search never covers the same ground twice. */
export function either(condition: Term, then: Term, otherwise: Term): Term {
  return or([and([not(condition), otherwise]), and([condition, then])]);
}

export function deferred(key: string, build: () => Term, may = ALL): Term {
  return { key: digest(`(${key})`), may, must: 0, kind: 'deferred', unfold: lazy(build) };
}

export function opaque(name: string): Term {
  return { key: digest(`opaque(${JSON.stringify(name)})`), may: ALL, must: 0, kind: 'opaque' };
}

export function isType(type: JsonType): Term {
  return { key: type, may: bitOf(type), must: bitOf(type), kind: 'type' };
}

export function among(values: readonly Value[]): Term {
  const scalars = new Map(values.filter((value) => !isComposite(value)).map((value) => [textOf(value), value]));
  const may = [...scalars.values()].reduce<number>((bits, value) => bits | bitOf(typeOf(value)), 0);
  const key = digest(`among(${[...scalars.keys()].sort()})`);
  const scalar: Term = may === 0 ? FALSE : { key, may, must: may & bitOf('null'), kind: 'among', values: scalars };
  const composites = values.filter(isComposite).map((value) => {
    const type = typeOf(value) as 'array' | 'object';
    const members = Object.entries(value).map(([name, member]) =>
      type === 'array' ? at(Number(name), among([member])) : has(name, among([member])),
    );
    return and([isType(type), ...members, not(size(type, members.length + 1))]);
  });
  return composites.length > 0 ? or([scalar, ...composites]) : scalar;
}

export function above(limit: Numeric, inclusive: boolean): Term {
  return atom('number', `${limit},${inclusive}`, { kind: 'above', limit, inclusive });
}

export function multiple(step: Numeric): Term {
  return atom('number', String(step), { kind: 'multiple', step });
}

export function size(type: 'string' | 'array' | 'object', least: number): Term {
  return least <= 0 ? isType(type) : atom(type, `${type},${least}`, { kind: 'size', least });
}

export function matches(source: string, more: { ignoreCase?: boolean; example?: string } = {}): Term {
  return atom('string', JSON.stringify([source, more.ignoreCase]), { kind: 'matches', source, ...more });
}

export function members(terms: ReadonlyMap<string, Term>): Term {
  const key = Array.from(terms, ([name, term]) => JSON.stringify(name) + term.key).sort();
  return terms.size === 0 ? isType('object') : atom('object', key.join(), { kind: 'members', members: terms });
}

export function has(name: string, value: Term = TRUE): Term {
  return value === FALSE ? FALSE : atom('object', JSON.stringify(name) + value.key, { kind: 'has', name, value });
}

export function some(name: Term, value: Term): Term {
  if (value === FALSE || !(name.may & bitOf('string'))) return FALSE;
  return atom('object', `${name.key},${value.key}`, { kind: 'some', name, value });
}

export function at(index: number, value: Term): Term {
  return value === FALSE ? FALSE : atom('array', `${index},${value.key}`, { kind: 'at', index, value });
}

/** At least `least` of the items from index `from` on fit. */
export function contains(from: number, value: Term, least = 1): Term {
  if (least <= 0) return isType('array');
  if (value === FALSE) return FALSE;
  if (value === TRUE) return size('array', from + least);
  return atom('array', `${from},${least},${value.key}`, { kind: 'contains', from, value, least });
}

export const REPEATS: Term = atom('array', '', { kind: 'repeats' });
