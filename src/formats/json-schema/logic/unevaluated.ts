import { identityOf } from '../model/identity.js';
import { listed, named, type Schema, single } from '../model/schema.js';
import { conjunctsOf } from '../model/shape.js';
import { declaredNames, everyItem, everyMember, termOf } from './meaning.js';
import { deferred, either, has, not, or, type Term, TRUE } from './terms.js';

type Keyword = 'unevaluatedProperties' | 'unevaluatedItems';

/** Schemas that apply to the same value, but only where the condition holds. */
export interface Case {
  condition: Term;
  schemas: Schema[];
}

export function casesOf(schema: Schema): Case[] {
  const branches = [...listed(schema, 'anyOf'), ...listed(schema, 'oneOf')];
  const test = single(schema, 'if');
  const conditional = test && [
    { condition: termOf(test), schemas: [test, ...listed(schema, 'then')] },
    { condition: not(termOf(test)), schemas: listed(schema, 'else') },
  ];
  return [
    ...branches.map((branch) => ({ condition: termOf(branch), schemas: [branch] })),
    ...(conditional ?? []),
    ...Array.from(named(schema, 'dependentSchemas'), ([name, part]) => ({ condition: has(name), schemas: [part] })),
  ];
}

/** What is left unevaluated depends on which branches hold, so the term asks about them one by one. */
export function unevaluatedTerm(schema: Schema, keyword: Keyword): Term {
  const rest = termOf(single(schema, keyword));
  if (rest === TRUE) return TRUE;
  const catchAll = keyword === 'unevaluatedItems' ? 'items' : 'additionalProperties';
  const coversAll = (each: Schema): boolean => each.parts.has(catchAll) || (each !== schema && each.parts.has(keyword));
  const matters = ({ schemas }: Case): boolean => conjunctsOf(schemas).some(({ parts }) => parts.size > 0);

  const given = (applied: readonly Schema[], open: readonly Case[], answers: string): Term => {
    if (applied.some(coversAll)) return TRUE;
    const [first, ...others] = open;
    if (!first) return keyword === 'unevaluatedItems' ? restOfItems(applied, rest) : restOfMembers(applied, rest);
    return deferred(`${keyword} ${identityOf(schema)} ${answers}`, () => {
      const added = conjunctsOf(first.schemas).filter((each) => !applied.includes(each));
      const then = given([...applied, ...added], [...added.flatMap(casesOf).filter(matters), ...others], `${answers}y`);
      return either(first.condition, then, given(applied, others, `${answers}n`));
    });
  };
  const certain = conjunctsOf([schema]);
  return given(certain, certain.flatMap(casesOf).filter(matters), '');
}

function restOfMembers(applied: readonly Schema[], rest: Term): Term {
  return everyMember(not(declaredNames(applied)), rest);
}

function restOfItems(applied: readonly Schema[], rest: Term): Term {
  const from = Math.max(...applied.map((each) => named(each, 'prefixItems').size));
  const found = applied.flatMap((each) => (each.resource.draft === 2019 ? [] : listed(each, 'contains')));
  return everyItem(from, or([rest, ...found.map(termOf)]));
}
