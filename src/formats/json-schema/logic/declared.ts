// The `declared` model: a writer emits only the properties that its schema names.
import { cached, unique } from '../../../support/collections.js';
import { identityOf } from '../model/identity.js';
import { listed, named, type Schema, single } from '../model/schema.js';
import { conjunctsOf, isTrivial, possibleOf } from '../model/shape.js';
import { declaredNames, everyItem, everyMember, termOf } from './meaning.js';
import {
  among,
  and,
  at,
  deferred,
  FALSE,
  has,
  implies,
  isType,
  matches,
  members,
  not,
  or,
  type Term,
  TRUE,
} from './terms.js';
import type { Case } from './unevaluated.js';

/** The schemas that describe one value: those that surely apply, and those that might. */
interface Description {
  certain: readonly Schema[];
  possible: readonly Schema[];
}

/** Cases of which at least one holds. */
type Fork = Case[];

const writers = new WeakMap<Schema, Term>();

/** The messages that a producer writes under this schema. */
export function declaredTerm(schema: Schema): Term {
  return cached(writers, schema, () => and([termOf(schema), onlyDeclared({ certain: [schema], possible: [] })]));
}

function onlyDeclared({ certain, possible }: Description): Term {
  if (certain.every(({ parts, references }) => parts.size === 0 && references.length === 0)) return TRUE;
  const keyOf = (schemas: readonly Schema[]): string => unique(schemas.map(identityOf)).sort().join();
  const key = `declared ${keyOf(certain)} / ${keyOf(possible)}`;
  return deferred(key, () => {
    const applied = conjunctsOf(certain);
    return inEachCase({ certain: applied, possible }, applied.flatMap(forksOf), key);
  });
}

/** What holds whichever branches apply, and then what each branch adds. Most questions end at the first part. */
function inEachCase({ certain, possible }: Description, forks: readonly Fork[], key: string): Term {
  const undecided = forks.flat().flatMap(({ schemas }) => schemas);
  const bound = closure({ certain, possible: possibleOf([...possible, ...undecided]) });
  const [fork, ...others] = forks;
  if (!fork) return bound;
  const cases = fork.map(({ condition, schemas }) => {
    const path = `${key} ${condition.key}`;
    const inCase = deferred(path, () => {
      const added = conjunctsOf(schemas).filter((schema) => !certain.includes(schema));
      return inEachCase({ certain: [...certain, ...added], possible }, [...added.flatMap(forksOf), ...others], path);
    });
    return and([condition, inCase]);
  });
  return and([bound, or(cases)]);
}

function forksOf(schema: Schema): Fork[] {
  const union = (keyword: 'anyOf' | 'oneOf'): Fork =>
    listed(schema, keyword).map((branch) => ({ condition: termOf(branch), schemas: [branch] }));
  const onCondition = (condition: Term, then: Schema[], otherwise: Schema[]): Fork => [
    { condition: not(condition), schemas: otherwise },
    { condition, schemas: then },
  ];
  const test = single(schema, 'if');
  const forks = [
    union('anyOf'),
    union('oneOf'),
    test ? onCondition(termOf(test), listed(schema, 'then'), listed(schema, 'else')) : [],
    ...Array.from(named(schema, 'dependentSchemas'), ([name, part]) => onCondition(has(name), [part], [])),
  ];
  return forks.filter((fork) => fork.some(({ schemas }) => conjunctsOf(schemas).some(({ parts }) => parts.size > 0)));
}

function closure(description: Description): Term {
  const { certain, possible } = description;
  const all = [...certain, ...possible];
  const inside = (partsOf: (schema: Schema) => Schema[]): Term =>
    onlyDeclared({ certain: certain.flatMap(partsOf), possible: possible.flatMap(partsOf) });
  const keysOf = (keyword: 'properties' | 'patternProperties' | 'prefixItems'): string[] =>
    unique(all.flatMap((schema) => [...named(schema, keyword).keys()]));
  const part = (keyword: 'properties' | 'patternProperties' | 'prefixItems', key: string): Term =>
    inside((schema) => [named(schema, keyword).get(key) ?? []].flat());

  const names = keysOf('properties');
  const properties = names.map((name) => [name, part('properties', name)] as const).filter(([, term]) => term !== TRUE);
  const prefix = keysOf('prefixItems');
  const isClosed = certain.some(({ parts }) => parts.has('properties')) && !all.some(declaresOtherNames);
  const undeclared = not(declaredNames(all));
  return and([
    implies(isType('object'), members(new Map(properties))),
    ...keysOf('patternProperties').map((source) =>
      everyMember(and([matches(source), not(among(names))]), part('patternProperties', source)),
    ),
    isClosed
      ? everyMember(and([undeclared, not(among(mentionedNames(all)))]), FALSE)
      : everyMember(undeclared, inside(otherMembersOf)),
    ...prefix.map((index) => not(at(Number(index), not(part('prefixItems', index))))),
    everyItem(
      prefix.length,
      inside((schema) => [...listed(schema, 'items'), ...listed(schema, 'unevaluatedItems')]),
    ),
  ]);
}

function otherMembersOf(schema: Schema): Schema[] {
  return [...listed(schema, 'additionalProperties'), ...listed(schema, 'unevaluatedProperties')];
}

/** A schema for the other properties makes the object a map. A bare `true` only leaves it open. */
function declaresOtherNames(schema: Schema): boolean {
  return otherMembersOf(schema).some((other) => !isTrivial(other));
}

/** A name that a schema requires or tests for is one that its writers know. */
function mentionedNames(schemas: readonly Schema[]): string[] {
  const tests = possibleOf(schemas.flatMap((schema) => listed(schema, 'if')));
  return [...possibleOf(schemas), ...tests].flatMap((schema) => [
    ...(schema.assertions.required ?? []),
    ...Object.entries(schema.assertions.dependentRequired ?? {}).flat(2),
    ...named(schema, 'dependentSchemas').keys(),
    ...(tests.includes(schema) ? named(schema, 'properties').keys() : []),
  ]);
}
