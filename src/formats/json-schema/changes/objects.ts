import { unique } from '../../../support/collections.js';
import { code } from '../../../support/words.js';
import { FALSE, has } from '../logic/terms.js';
import { identitiesOf, identityOf } from '../model/identity.js';
import { locationOf, type Schema } from '../model/schema.js';
import { conjunctsOf, describeTypes, typesOf, unionsOf } from '../model/shape.js';
import { CONSUMERS_FIRST, keywordEdit } from './fixes.js';
import { lacks, Members, namesThatDiffer } from './members.js';
import { otherMemberSteps, patternSteps } from './other-members.js';
import { atKeyword, type Difference, fieldOf, fieldSubject, inside, type Place, type Step } from './place.js';

export function* objectSteps(place: Place): Generator<Step> {
  const [was, is] = [new Members(place.before), new Members(place.after)];
  const staysClosed = was.isClosed() && is.isClosed();
  const shutOut = (name: string): boolean =>
    staysClosed && was.shuttingOut(name).length > 0 !== is.shuttingOut(name).length > 0;
  const moved = staysClosed && (was.isMerged() || is.isMerged()) ? [...is.properties.keys()].filter(shutOut) : [];
  const requirements = [...was.required, ...is.required].filter(
    (name) => was.required.has(name) !== is.required.has(name),
  );
  for (const name of unique([...namesThatDiffer(was, is), ...moved, ...requirements])) {
    const [before = [], after = []] = [was.properties.get(name), is.properties.get(name)];
    const isAdded = before.length === 0 && after.length > 0 && !was.anywhere().has(name);
    const isRemoved = after.length === 0 && before.length > 0 && !is.anywhere().has(name);
    if (isAdded || isRemoved) {
      yield fieldEdit(place, name, was, is);
      continue;
    }
    if (was.required.has(name) !== is.required.has(name)) yield requirementEdit(place, name, was, is);
    if (shutOut(name)) {
      yield memberPlace(place, name, [...was.shuttingOut(name), ...before], [...is.shuttingOut(name), ...after], false);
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
