// Hands our model to protobufjs, with every feature spelled out so that nothing rests on a file's syntax.
import protojson from 'protobufjs/ext/protojson.js';
import protobuf from 'protobufjs/light.js';
import { cached, groupBy } from '../../../support/collections.js';
import { simpleName } from '../../../support/words.js';
import {
  camelCase,
  type Enum,
  isNamed,
  jsonName,
  type Message,
  type Named,
  type ProtoField,
  type Type,
} from '../model/types.js';
import { wellKnownName } from '../model/well-known.js';
import type { Numbered } from '../syntax/declarations.js';

/** A message as protobufjs holds it. */
export type Held = Record<string, unknown>;

/** Stands for a type whose content cannot be checked: it takes any JSON. */
const ANY_JSON = 'google.protobuf.Value';
const ANY_JSON_TYPES: Record<string, protobuf.IType | protobuf.IEnum> = {
  NullValue: { values: { NULL_VALUE: 0 } },
  Struct: { fields: { fields: { id: 1, keyType: 'string', type: 'Value' } as protobuf.IField } },
  ListValue: { fields: { values: { id: 1, rule: 'repeated', type: 'Value' } } },
  Value: {
    fields: Object.fromEntries(
      Object.entries({
        nullValue: 'NullValue',
        numberValue: 'double',
        stringValue: 'string',
        boolValue: 'bool',
        structValue: 'Struct',
        listValue: 'ListValue',
      }).map(([name, type], index) => [
        name,
        { id: index + 1, type, options: { features: { field_presence: 'EXPLICIT' } } },
      ]),
    ),
  },
};

const PRESENCE = { implicit: 'IMPLICIT', explicit: 'EXPLICIT', required: 'LEGACY_REQUIRED' };

/** The property that protobufjs keeps a field under. It knows the well-known types' fields by their JSON names. */
export function keyOf(field: ProtoField): string {
  if (wellKnownName(field.owner)) return camelCase(field.name);
  if (field.extension) return `${field.name}_${field.number}`;
  return field.name in Object.prototype || field.name === 'toJSON' ? `${field.name}_` : field.name;
}

/** What a message holds in a field: no value, one, or those of a list or a map. */
export function itemsOf(field: ProtoField, held: Held): unknown[] {
  const value = Object.hasOwn(held, keyOf(field)) ? held[keyOf(field)] : undefined;
  if (value === undefined || value === null) return [];
  return field.cardinality === 'single' ? [value] : Object.values(value);
}

/** How much of the model to hand over. */
export interface Extent {
  /** A type whose content cannot be checked. */
  isFree(type: Type): boolean;
  fieldsOf(message: Message): readonly ProtoField[];
  valuesOf(type: Enum): readonly Numbered[];
}

/** One message type and those that it uses, with the real codec behind them. */
export class Reflection {
  private readonly built = new Map<string, protobuf.Type | protobuf.Enum>();

  constructor(
    private readonly message: Message,
    extent: Extent,
  ) {
    const root = new protobuf.Root();
    const reached = new Set<Named>([message]);
    let hasFree = false;
    for (const type of reached) {
      if (type.parent) reached.add(type.parent);
      for (const field of type.kind === 'message' ? extent.fieldsOf(type) : []) {
        if (extent.isFree(field.type)) hasFree = true;
        else if (isNamed(field.type)) reached.add(field.type);
      }
    }
    // Parents first. Of two types with one name, the first that was reached stands for both.
    for (const type of [...reached].sort((a, b) => a.name.length - b.name.length)) {
      cached(this.built, type.name, () => {
        const reflected = type.kind === 'enum' ? enumOf(type, extent) : typeOf(type, extent);
        (type.parent ? this.typeOf(type.parent) : root.define(packageOf(type))).add(reflected);
        return reflected;
      });
    }
    if (hasFree && !this.built.has(ANY_JSON)) root.define('google.protobuf').addJSON(ANY_JSON_TYPES);
    root.resolveAll();
  }

  fromJson(json: unknown, ignoreUnknownFields = false): Held {
    return protojson.fromJson(this.typeOf(this.message), json, { ignoreUnknownFields }) as unknown as Held;
  }

  toJson(held: Held, message = this.message): unknown {
    return protojson.toJson(this.typeOf(message), held);
  }

  encode(held: Held): Uint8Array {
    return this.typeOf(this.message).encode(held).finish();
  }

  decode(bytes: Uint8Array): Held {
    return this.typeOf(this.message).decode(bytes) as unknown as Held;
  }

  private typeOf({ name }: Message): protobuf.Type {
    return this.built.get(name) as protobuf.Type;
  }
}

function packageOf({ name }: Named): string[] {
  return name.split('.').slice(0, -1);
}

const simpleNameOf = ({ name }: Named): string => simpleName(name);

function enumOf(type: Enum, extent: Extent): protobuf.Enum {
  const values = Object.fromEntries(extent.valuesOf(type).map(({ name, number }) => [name, number]));
  const options = { allow_alias: true, features: { enum_type: type.closed ? 'CLOSED' : 'OPEN' } };
  return protobuf.Enum.fromJSON(simpleNameOf(type), { edition: '2023', values, options });
}

function typeOf(message: Message, extent: Extent): protobuf.Type {
  const fields = extent.fieldsOf(message);
  const oneofs = [...groupBy(fields, ({ declaration }) => declaration.oneof)].filter(([name]) => name);
  return protobuf.Type.fromJSON(simpleNameOf(message), {
    edition: '2023',
    fields: Object.fromEntries(fields.map((field) => [keyOf(field), fieldOf(field, extent.isFree(field.type))])),
    oneofs: Object.fromEntries(oneofs.map(([name, members]) => [`${name}_oneof`, { oneof: members.map(keyOf) }])),
  });
}

function fieldOf(field: ProtoField, isFree: boolean): protobuf.IField & { protoName: string; jsonName: string } {
  const { type, key, number, cardinality } = field;
  const features = {
    field_presence: PRESENCE[field.presence],
    repeated_field_encoding: field.packed ? 'PACKED' : 'EXPANDED',
    message_encoding: field.delimited ? 'DELIMITED' : 'LENGTH_PREFIXED',
    utf8_validation: field.checksUtf8 ? 'VERIFY' : 'NONE',
  };
  return {
    id: number,
    type: type.kind === 'scalar' ? type.name : `.${isFree ? ANY_JSON : type.name}`,
    ...(key && { keyType: key.name }),
    ...(cardinality === 'list' && { rule: 'repeated' }),
    protoName: field.extension ? keyOf(field) : field.name,
    jsonName: jsonName(field),
    options: { features },
  };
}
