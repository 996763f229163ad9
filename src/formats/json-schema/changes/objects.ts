import { lazy, unique } from '../../../support/collections.js';
import { code } from '../../../support/words.js';
import { declaredNames, everyMember, termOf } from '../logic/meaning.js';
import { among, and, FALSE, has, implies, isType, matches, not, or, some, type Term, TRUE } from '../logic/terms.js';
import { identitiesOf, identityOf } from '../model/identity.js';
import { listed, locationOf, named, type Schema } from '../model/schema.js';
import { conjunctsOf, describeTypes, possibleOf, propertiesOf, requiredOf, typesOf, unionsOf } from '../model/shape.js';
import { CONSUMERS_FIRST, keywordEdit } from './fixes.js';
import {
  atKeyword,
  type Difference,
  fieldOf,
  fieldSubject,
  inside,
  type Place,
  partOf,
  type Side,
  type Step,
} from './place.js';

/** One version's view of an object. */
class Members {
  readonly properties: Map<string, Schema[]>;
  readonly required: Set<string>;
  /** Its branches' too. */
  readonly anywhere = lazy(() => propertiesOf([...this.side.schemas, ...possibleOf(this.side.own)]));

  constructor(readonly side: Side) {
    this.properties = propertiesOf(side.schemas);
    this.required = requiredOf(side.schemas);
  }

  /** The schemas for the members that nothing else speaks for. */
  others(): Schema[] {
    const { schemas } = this.side;
    const additional = schemas.flatMap((schema) => listed(schema, 'additionalProperties'));
    return additional.length > 0 ? additional : schemas.flatMap((schema) => listed(schema, 'unevaluatedProperties'));
  }

  isClosed(): boolean {
    return this.others().some((schema) => termOf(schema) === FALSE);
  }

  /** `additionalProperties: false` sees only the names beside it, whatever an `allOf` neighbour declares. */
  shuttingOut(name: string): Schema[] {
    return this.side.schemas
      .filter((schema) => !named(schema, 'properties').has(name) && !schema.parts.has('patternProperties'))
      .flatMap((schema) => listed(schema, 'additionalProperties'))
      .filter((schema) => termOf(schema) === FALSE);
  }

  /** The objects that it rejects on account of this member. */
  faultsAt(name: string): Term {
    const own = among([name]);
    const demands = this.side.schemas.flatMap((schema) => {
      const patterns = [...named(schema, 'patternProperties')];
      const declared = named(schema, 'properties').get(name);
      const rest = [...listed(schema, 'additionalProperties'), ...listed(schema, 'unevaluatedProperties')];
      const unmatched = and([own, ...patterns.map(([source]) => not(matches(source)))]);
      return [
        ...patterns.map(([source, part]) => everyMember(and([own, matches(source)]), termOf(part))),
        ...(declared
          ? [not(has(name, not(termOf(declared))))]
          : rest.map((each) => everyMember(unmatched, termOf(each)))),
      ];
    });
    return or([and([has(name), not(and(demands))]), this.required.has(name) ? lacks(name) : FALSE]);
  }
}

function lacks(name: string): Term {
  return not(implies(isType('object'), has(name)));
}

export function* objectSteps(place: Place): Generator<Step> {
  const [was, is] = [new Members(place.before), new Members(place.after)];
  const staysClosed = was.isClosed() && is.isClosed();
  for (const name of unique([...was.properties.keys(), ...is.properties.keys(), ...was.required, ...is.required])) {
    const [before = [], after = []] = [was.properties.get(name), is.properties.get(name)];
    const isAdded = before.length === 0 && after.length > 0 && !was.anywhere().has(name);
    const isRemoved = after.length === 0 && before.length > 0 && !is.anywhere().has(name);
    if (isAdded || isRemoved) {
      yield fieldEdit(place, name, was, is);
      continue;
    }
    if (was.required.has(name) !== is.required.has(name)) yield requirementEdit(place, name, was, is);
    const [wasShut, isShut] = [was.shuttingOut(name), is.shuttingOut(name)];
    if (staysClosed && wasShut.length > 0 !== isShut.length > 0) {
      yield memberPlace(place, name, [...wasShut, ...before], [...isShut, ...after], false);
    } else if (identitiesOf(before) !== identitiesOf(after)) {
      yield memberPlace(place, name, before, after, was.required.has(name) && is.required.has(name));
    }
  }
  yield* patternSteps(place);
  yield* otherMemberSteps(place, was, is);
}

function memberPlace(place: Place, name: string, before: Schema[], after: Schema[], isAlwaysPresent: boolean): Place {
  const field = fieldOf(place, name);
  return inside(place, before, after, {
    field,
    subject: fieldSubject(field),
    isAlwaysPresent,
    enter: (term) => has(name, term),
  });
}

function fieldEdit(place: Place, name: string, was: Members, is: Members): Difference {
  const isAdded = is.properties.has(name);
  const declarations = (isAdded ? is : was).properties.get(name) as [Schema];
  const schemas = conjunctsOf(declarations);
  const field = fieldOf(place, name);
  const [holder] = declarations;
  const common = {
    place,
    field,
    holder,
    facts: { type: describeTypes(typesOf(schemas, unionsOf(schemas))) },
    blame: { backward: is.faultsAt(name), forward: was.faultsAt(name) },
    isNotable: true,
  };
  if (!isAdded) {
    const successor = renamedTo(holder, was, is);
    const hint = successor === undefined ? '' : `If ${code(successor)} replaces it, write both for now. `;
    return {
      ...common,
      rule: 'field-removed',
      at: atKeyword(place, ({ parts }) => parts.has('properties'), 'properties').at,
      message: `${was.required.has(name) ? 'required ' : ''}field ${code(field)} was removed`,
      fix: `${hint}Keep ${code(field)}, deprecate it with \`evolvent deprecate\`, and remove it once its sunset has come.`,
    };
  }
  const at = (): ReturnType<Difference['at']> => locationOf(holder);
  if (is.required.has(name) && !was.required.has(name)) {
    return {
      ...common,
      ...madeOptional(place, name),
      rule: 'required-field-added',
      at,
      message: `required field ${code(field)} was added`,
    };
  }
  const isClosed = was.isClosed();
  return {
    ...common,
    rule: 'field-added',
    at,
    message: `${is.required.has(name) ? '' : 'optional '}field ${code(field)} was added${isClosed ? ' to a closed object' : ''}`,
    fix: isClosed
      ? `Old consumers reject properties that they do not know. ${CONSUMERS_FIRST}`
      : `Old messages were free to hold any value under this name. Choose a name that no producer has used, or allow what they wrote.`,
  };
}

/** The one added property that has the removed one's very schema. */
function renamedTo(removed: Schema, was: Members, is: Members): string | undefined {
  if (is.properties.size > 200) return undefined;
  const twins = [...is.properties].filter(
    ([name, [schema]]) => !was.properties.has(name) && schema && identityOf(schema) === identityOf(removed),
  );
  return twins.length === 1 ? twins[0]?.[0] : undefined;
}

function madeOptional({ after }: Place, name: string): Pick<Difference, 'fix' | 'edit'> {
  const [holder, other] = after.schemas.filter(({ assertions }) => assertions.required?.includes(name));
  return {
    fix: `Leave ${code(name)} out of \`required\`, and have producers always write it. If it must be required, add an \`upcaster\` record or publish a new event type.`,
    edit: () => {
      if (!holder || other) return undefined;
      const rest = (holder.raw.required as unknown[]).map(String).filter((each) => each !== name);
      return keywordEdit(holder, 'required', rest.length > 0 ? rest : undefined);
    },
  };
}

function requirementEdit(place: Place, name: string, was: Members, is: Members): Difference {
  const field = fieldOf(place, name);
  const isRequired = is.required.has(name);
  const where = atKeyword(place, ({ assertions }) => assertions.required?.includes(name) === true, 'required');
  const common = {
    ...where,
    field,
    member: name,
    facts: { required: isRequired },
    blame: { backward: isRequired ? lacks(name) : FALSE, forward: was.required.has(name) ? lacks(name) : FALSE },
  };
  return isRequired
    ? {
        ...common,
        ...madeOptional(place, name),
        rule: 'field-made-required',
        message: `field ${code(field)} became required`,
      }
    : {
        ...common,
        rule: 'field-made-optional',
        message: `field ${code(field)} became optional`,
        fix: 'Update every consumer before a producer leaves it out.',
      };
}

function* patternSteps(place: Place): Generator<Step> {
  const all = [...place.before.schemas, ...place.after.schemas];
  for (const source of unique(all.flatMap((schema) => [...named(schema, 'patternProperties').keys()]))) {
    const [before, after] = [place.before, place.after].map(({ schemas }) =>
      schemas.flatMap((schema) => named(schema, 'patternProperties').get(source) ?? []),
    ) as [Schema[], Schema[]];
    const subject = partOf(place, `each property matching ${code(source)}`);
    const enter = (term: Term): Term => some(matches(source), term);
    if (before.length > 0 && after.length > 0) {
      yield inside(place, before, after, { subject, enter });
      continue;
    }
    const rejected = (own: Schema[], side: Side): Term =>
      enter(not(and((own.length > 0 ? own : new Members(side).others()).map(termOf))));
    yield {
      ...atKeyword(place, (schema) => named(schema, 'patternProperties').has(source), 'patternProperties'),
      rule: 'constraint-changed',
      facts: { patternProperties: source, from: identitiesOf(before), to: identitiesOf(after) },
      message: `${place.subject} ${after.length > 0 ? 'gained' : 'lost'} a schema for properties matching ${code(source)}`,
      fix: 'Keep `patternProperties` as it was, and put the new entries under a property of their own.',
      blame: { backward: rejected(after, place.after), forward: rejected(before, place.before) },
    };
  }
}

function* otherMemberSteps(place: Place, was: Members, is: Members): Generator<Step> {
  const [before, after] = [was.others(), is.others()];
  if (identitiesOf(before) === identitiesOf(after)) return;
  const undeclared = not(declaredNames(possibleOf([...place.before.schemas, ...place.after.schemas])));
  const enter = (term: Term): Term => some(undeclared, term);
  const [wasClosed, isClosed] = [was.isClosed(), is.isClosed()];
  if (wasClosed === isClosed) {
    const subject = partOf(place, is.properties.size > 0 ? 'each other property' : 'each value');
    yield inside(place, before, after, { subject, enter });
    return;
  }
  const keywords = ['additionalProperties', 'unevaluatedProperties'] as const;
  const where = atKeyword(place, ({ parts }) => keywords.some((keyword) => parts.has(keyword)), ...keywords);
  const keyword = keywords.find((each) => where.holder.parts.has(each)) ?? keywords[0];

  const neighbours = [...was.properties.keys()].filter(
    (name) => is.properties.has(name) && (isClosed ? is : was).shuttingOut(name).length > 0,
  );
  const strays = some(or([undeclared, among(neighbours)]), TRUE);
  yield {
    ...where,
    rule: isClosed ? 'object-closed' : 'object-opened',
    facts: {},
    message: `${place.subject} ${isClosed ? 'stopped' : 'began'} allowing properties that it does not declare`,
    fix: isClosed
      ? `Take out ${code(`${keyword}: false`)}, and check for stray properties in producers instead.`
      : CONSUMERS_FIRST,
    edit: () => (isClosed ? keywordEdit(where.holder, keyword, undefined) : undefined),
    blame: isClosed ? { backward: strays, forward: FALSE } : { backward: FALSE, forward: strays },
  };
}
