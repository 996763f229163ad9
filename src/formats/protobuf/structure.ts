// Examples are in Protobuf's JSON encoding, under the fields' declared names.
import { groupBy } from '../../support/collections.js';
import type { Part, Structure } from '../structure.js';
import { kindOf, MessageField } from './contract.js';
import { type Enum, type Message, type ProtoField, shortName, spelling, type Type } from './model/types.js';
import { hasOwnJsonForm, wellKnownName } from './model/well-known.js';
import { commentOf, descriptionOf } from './syntax/comments.js';

/** `Any` has none: what it holds is not known. */
const JSON_FORMS: Readonly<Record<string, unknown[]>> = {
  Any: [],
  Timestamp: ['2025-01-15T09:30:00Z'],
  Duration: ['90s'],
  FieldMask: ['name'],
  Struct: [{ key: 'value' }],
  ListValue: [['value']],
  Value: ['value'],
  NullValue: [null],
};

export function structureOf(type: Type): Structure {
  const structure: Structure = { type: shortName(type), kind: kindOf(type), identity: type };
  if (type.kind === 'opaque') return { ...structure, isUnresolved: true };
  if (type.kind === 'scalar') {
    if (type.name === 'bytes') structure.examples = ['ZXhhbXBsZQ=='];
    else if (type.name.endsWith('64')) structure.examples = ['42'];
  } else if (hasOwnJsonForm(type)) {
    const wrapped = type.kind === 'message' ? type.fields()[0]?.type : undefined;
    structure.examples = JSON_FORMS[wellKnownName(type) ?? ''] ?? (wrapped && structureOf(wrapped).examples);
    if (structure.examples?.length === 0) structure.accepts = () => false;
  } else if (type.kind === 'message') structure.parts = () => membersOf(type);
  else Object.assign(structure, valuesOf(type));
  return structure;
}

function valuesOf({ declaration: { values }, unit }: Enum): Pick<Structure, 'values' | 'examples'> {
  return {
    values: values.map((each) => ({ text: each.name, description: descriptionOf(commentOf(unit.source.text, each)) })),
    // Zero mostly stands for a value that was not set.
    examples: values.toSorted((a, b) => Number(a.number === 0) - Number(b.number === 0)).map(({ name }) => name),
  };
}

function membersOf(message: Message): Part[] {
  const groups = groupBy(message.fields(), (field) => field.declaration.oneof ?? field);
  return Array.from(groups, ([name, fields]): Part => {
    if (typeof name !== 'string' || fields.length === 1) return fieldOf(fields[0]);
    return { role: 'oneof', name, structure: { type: 'oneof', kind: 'object', parts: () => fields.map(fieldOf) } };
  });
}

function fieldOf(field: ProtoField): Part {
  const { name, origin, description, optional, optionalByFormat } = new MessageField(field);
  return {
    role: 'field',
    name,
    origin,
    description,
    presence: !optional ? 'required' : optionalByFormat ? undefined : 'optional',
    default: field.declaration.options?.get('default'),
    structure: field.cardinality === 'single' ? structureOf(field.type) : collectionOf(field),
  };
}

function collectionOf(field: ProtoField): Structure {
  const { type, key } = field;
  const sampleKey = key?.range && (key.name === 'bool' ? 'true' : '1');
  return {
    type: spelling(field),
    kind: key ? 'map' : 'list',
    parts: () => [{ role: key ? 'entry' : 'item', name: '', key: sampleKey, structure: structureOf(type) }],
  };
}
