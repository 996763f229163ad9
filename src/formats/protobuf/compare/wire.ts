// Can a reader's field read what a writer's field of the same number wrote? Types inside are compared elsewhere.
import type { Answer } from '../../../support/vocabulary.js';
import { isScalar, jsonName, type ProtoField, SCALARS, type Scalar, type Type } from '../model/types.js';
import { hasOwnJsonForm, wellKnownName } from '../model/well-known.js';
import { worst } from './difference.js';

const WIRE_TYPES = { varint: 0, zigzag: 0, fixed64: 1, double: 1, length: 2, fixed32: 5, float: 5 } as const;
const GROUP = 3;

/** One value's type, and how it is written. */
type Slot = Pick<ProtoField, 'type' | 'delimited' | 'checksUtf8'>;

export function readsBinary(writer: ProtoField, reader: ProtoField): Answer {
  if (writer.key || reader.key) return readsEntries(writer, reader);
  const value = readsValue(writer, reader);
  if (writer.cardinality === 'single' || reader.cardinality === 'list') return value;
  // Of a list, a single field keeps the last item, and nothing if the list is packed.
  return writer.packed ? 'incompatible' : worst(value, 'misread');
}

/** The key and the value of a map, or of a list that is written just like one. */
export function entryOf(field: ProtoField): { key: Slot; value: Slot; fields: ProtoField[] } | undefined {
  if (field.key) return { key: { ...field, type: field.key }, value: field, fields: [field] };
  if (field.type.kind !== 'message' || field.delimited) return undefined;
  const parts = field.type.fields().filter(({ cardinality }) => cardinality === 'single');
  const [key, value] = [1, 2].map((number) => parts.find((part) => part.number === number));
  return key && value && { key, value, fields: [field, value] };
}

function readsEntries(writer: ProtoField, reader: ProtoField): Answer {
  const [written, read] = [entryOf(writer), entryOf(reader)];
  if (!written || !read) return 'incompatible';
  // A map keeps one entry for a key, and a single field one entry in all.
  const keepsAll = writer.cardinality === 'single' || (writer.cardinality === 'map' && reader.cardinality !== 'single');
  const entries = keepsAll ? 'compatible' : 'misread';
  return worst(entries, readsValue(written.key, read.key), readsValue(written.value, read.value));
}

function wireTypeOf({ type, delimited }: Slot): number {
  if (type.kind === 'scalar') return WIRE_TYPES[type.encoding];
  if (type.kind === 'enum') return WIRE_TYPES.varint;
  return delimited ? GROUP : WIRE_TYPES.length;
}

function readsValue(writer: Slot, reader: Slot): Answer {
  const [written, read] = [writer.type, reader.type];
  // The caller has made sure that both name the same type.
  if (written.kind === 'opaque' || read.kind === 'opaque') return 'compatible';
  if (wireTypeOf(writer) !== wireTypeOf(reader)) return 'incompatible';
  if (written === read || isScalar(read, 'bytes')) return 'compatible';
  if (written.kind === read.kind && written.kind !== 'scalar')
    return confusesTime(written, read) ? 'misread' : 'compatible';
  if (read.kind === 'message' || (read.kind === 'enum' && read.closed)) return 'incompatible';
  if (isScalar(read, 'string')) return reader.checksUtf8 ? 'incompatible' : 'misread';
  return asNumber(written).encoding === asNumber(read).encoding && fits(written, read) ? 'compatible' : 'misread';
}

/** A moment and a length of time have the same two fields. */
function confusesTime(written: Type, read: Type): boolean {
  return [written, read].map(wellKnownName).sort().join() === 'Duration,Timestamp';
}

function asNumber(type: Type): Scalar {
  return type.kind === 'scalar' ? type : (SCALARS.get('int32') as Scalar);
}

function fits(written: Type, read: Type): boolean {
  const [least, most] = asNumber(read).range ?? [];
  const values =
    written.kind === 'enum' ? written.declaration.values.map(({ number }) => number) : asNumber(written).range;
  if (least === undefined || most === undefined || !values) return false;
  return Array.from<number | bigint>(values).every((value) => value >= least && value <= most);
}

/** Asked only of fields that read each other in binary. */
export function readsJson(writer: ProtoField, reader: ProtoField): Answer {
  if (writer.cardinality !== reader.cardinality) return 'incompatible';
  const keys = writer.key && reader.key ? readsJsonValue(writer.key, reader.key) : 'compatible';
  return worst(keys, readsJsonValue(writer.type, reader.type));
}

function readsJsonValue(written: Type, read: Type): Answer {
  if (written === read || written.kind === 'opaque' || read.kind === 'opaque') return 'compatible';
  if (written.kind === read.kind && written.kind !== 'scalar') {
    const special = hasOwnJsonForm(written) || hasOwnJsonForm(read);
    const wrapNumbers = [written, read].every((type) => /Int\d+Value$/.test(wellKnownName(type) ?? ''));
    return special && written.name !== read.name && !wrapNumbers ? 'incompatible' : 'compatible';
  }
  const isInteger = (type: Type): boolean => type.kind === 'scalar' && type.name !== 'bool' && type.range !== undefined;
  // An enum is written by name, and read by name or from a bare number.
  return isInteger(written) && (isInteger(read) || read.kind === 'enum') ? 'compatible' : 'incompatible';
}

/** A JSON writer uses the JSON name; a reader takes that or the declared one. */
export function findsJsonName(writer: ProtoField, reader: ProtoField): Answer {
  const written = jsonName(writer);
  return written === jsonName(reader) || (written === reader.name && !reader.extension) ? 'compatible' : 'incompatible';
}
