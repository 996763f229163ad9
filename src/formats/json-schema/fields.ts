import { cached, lazy } from '../../support/collections.js';
import type { Annotated, Field, ValueKind } from '../format.js';
import { originOf } from './model/names.js';
import { type Assertions, isLeaf, listed, locationOf, reachable, type Schema, targetsOf } from './model/schema.js';
import {
  conjunctsOf,
  describeTypes,
  isOnlyNull,
  isTrivial,
  possibleOf,
  propertiesOf,
  requiredOf,
  typesOf,
  unionsOf,
  valuesOf,
} from './model/shape.js';
import { requirementOf } from './requirement.js';

const CONTAINED = ['items', 'prefixItems', 'additionalProperties', 'patternProperties'] as const;
const KINDS: Readonly<Record<string, ValueKind>> = {
  string: 'string',
  integer: 'integer',
  number: 'float',
  boolean: 'boolean',
  array: 'list',
};

type Outline = Pick<Field, 'type' | 'kind'> & { isNullable: boolean };

const NO_FIELDS: readonly Field[] = [];
const noFields = (): readonly Field[] => NO_FIELDS;
const leafOutlines = new WeakMap<Assertions, Outline>();
const fieldLists = new WeakMap<Schema, Field[]>();

/** What these declarations say about themselves, or else what they refer to does. */
export function annotationsOf(declarations: readonly [Schema, ...Schema[]]): Annotated {
  const speakers = declarations.every(isLeaf) ? declarations : reachable(declarations, spokenFor);
  const description = firstSaid(speakers, 'description');
  const sunset = firstSaid(speakers, 'x-sunset', 'sunsetTarget');
  return {
    locate: () => locationOf(declarations[0]),
    description: typeof description === 'string' ? description : undefined,
    deprecated: firstSaid(speakers, 'deprecated', 'x-deprecated') === true || undefined,
    sunset: sunset === undefined ? undefined : String(sunset),
    attributes: () => speakers.flatMap(({ raw }) => Object.entries(raw)),
  };
}

/** A base that is mixed in with `allOf` speaks of itself, unless it is all there is. */
function spokenFor(schema: Schema): Schema[] {
  const mixed = (['allOf', 'anyOf', 'oneOf'] as const).flatMap((keyword) => listed(schema, keyword));
  return [...targetsOf(schema), ...(mixed.length === 1 && !schema.parts.has('properties') ? mixed : [])];
}

function firstSaid(speakers: readonly Schema[], ...keys: string[]): unknown {
  for (const { raw } of speakers) for (const key of keys) if ((raw[key] ?? null) !== null) return raw[key];
  return undefined;
}

/** The properties of the value, of its branches, and of the items of lists and maps. */
export function fieldsOf(roots: readonly Schema[]): Field[] {
  const [root, other] = roots;
  if (!root || other) return gatherFields(roots);
  // The users of one definition share its fields.
  const [target, second] = targetsOf(root);
  const isAlias = target && !second && root.parts.size === 0 && !root.assertions.required;
  const holder = isAlias ? target : root;
  return cached(fieldLists, holder, () => gatherFields([holder]));
}

function gatherFields(roots: readonly Schema[]): Field[] {
  const contents = (schema: Schema): Schema[] =>
    possibleOf([...CONTAINED, 'subtypes' as const].flatMap((keyword) => listed(schema, keyword)));
  const holders = reachable(possibleOf(roots), contents);
  const alternatives = new Set(
    holders.flatMap((schema) => [
      ...listed(schema, 'subtypes'),
      ...listed(schema, 'then'),
      ...listed(schema, 'else'),
      ...listed(schema, 'dependentSchemas'),
    ]),
  );
  for (const { branches } of unionsOf(holders)) {
    if (branches.filter((branch) => !isOnlyNull(conjunctsOf([branch]))).length < 2) continue;
    for (const branch of branches)
      if (!conjunctsOf([branch]).some(({ parts }) => parts.has('properties'))) alternatives.add(branch);
  }
  const required = requiredOf(holders.filter((schema) => !alternatives.has(schema)));
  const demanded = new Set(
    holders.flatMap(({ assertions }) =>
      [assertions.required ?? [], ...Object.values(assertions.dependentRequired ?? {})].flat(),
    ),
  );
  const inBranches = new Set(conjunctsOf(unionsOf(holders).flatMap(({ branches }) => branches)));
  const common = lazy(() => propertiesOf(holders.filter((schema) => !inBranches.has(schema))));
  return [...propertiesOf(holders)].flatMap(([name, declarations]) => {
    const fieldFrom = (some: Schema[]): Field =>
      fieldOf(name, some as [Schema], required.has(name), demanded.has(name) ? holders : undefined);
    // A deprecation in one branch says nothing about the namesake in another, which a path finds first.
    const marks =
      declarations.length > 1 ? new Set(declarations.map((each) => annotationsOf([each]).deprecated)) : undefined;
    return marks?.size === 2 && !common().has(name)
      ? declarations
          .map((each) => fieldFrom([each]))
          .sort((a, b) => Number(a.deprecated ?? false) - Number(b.deprecated ?? false))
      : fieldFrom(declarations);
  });
}

/** `holders` are those of its object, where one of them may require it. */
export function fieldOf(
  name: string,
  declarations: readonly [Schema, ...Schema[]],
  isRequired: boolean,
  holders?: readonly Schema[],
): Field {
  // Branches can declare one name differently, and then the first speaks for it.
  const [first] = declarations;
  const { type, kind, isNullable } = isLeaf(first)
    ? cached(leafOutlines, first.assertions, () => outlineOf(first))
    : outlineOf(first);
  // There are fields by the hundred thousand, and an object that is spelt out takes far less room than a spread one.
  const { locate, description, deprecated, sunset, attributes } = annotationsOf(declarations);
  return {
    locate,
    description,
    deprecated,
    sunset,
    attributes,
    name,
    origin: originOf(first),
    type,
    kind,
    optional: !isRequired || isNullable,
    requirement: holders && lazyRequirementOf(name, declarations, holders),
    fields: declarations.every(isLeaf) ? noFields : lazyFieldsOf(declarations),
  };
}

function lazyRequirementOf(...asked: Parameters<typeof requirementOf>): Field['requirement'] {
  return () => requirementOf(...asked);
}

function lazyFieldsOf(declarations: readonly Schema[]): Field['fields'] {
  return lazy(() => fieldsOf(declarations));
}

function outlineOf(declaration: Schema): Outline {
  const schemas = conjunctsOf([declaration]);
  const unions = unionsOf(schemas);
  const types = typesOf(schemas, unions);
  const format = possibleOf(schemas).find(({ assertions }) => assertions.format)?.assertions.format;
  const type = describeTypes(types);
  const kind = kindOf(schemas, describeTypes(types.filter((each) => each !== 'null')), format);
  return {
    type: format ? `${type} (${format})` : type,
    kind: valuesOf(schemas, unions) && kind !== 'boolean' ? 'enum' : kind,
    isNullable: types.includes('null') && type !== 'any',
  };
}

export function kindOf(schemas: readonly Schema[], type: string, format = ''): ValueKind {
  const all = possibleOf(schemas);
  if (type === 'string' && /^(iso-)?(date|time|date-time)$/.test(format)) return 'time';
  if (type === 'string' && (/^(byte|binary)$/.test(format) || all.some(({ assertions }) => assertions.contentEncoding)))
    return 'bytes';
  if (format === 'decimal' || (type === 'number' && all.some(({ assertions }) => assertions.multipleOf)))
    return 'decimal';
  if (type !== 'object' && type !== 'any') return KINDS[type] ?? 'other';
  if (all.some(({ parts }) => parts.has('properties'))) return 'object';
  const hasEntries = all.some(
    (schema) => schema.parts.has('patternProperties') || !listed(schema, 'additionalProperties').every(isTrivial),
  );
  if (hasEntries) return 'map';
  return type === 'object' ? 'object' : 'other';
}
