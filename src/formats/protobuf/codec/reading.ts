// Sets what a reader got beside what the writer sent.
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../../support/collections.js';
import { code, listed } from '../../../support/words.js';
import type { Evidence } from '../compare/difference.js';
import { fieldAt, jsonName, type ProtoField, type Type } from '../model/types.js';
import { hasOwnJsonForm } from '../model/well-known.js';
import type { Party } from './party.js';
import { type Held, itemsOf, keyOf, type Reflection } from './reflection.js';

/** A message, as one side's codec holds it. */
interface View {
  codec: Reflection;
  held: Held;
}

/** A field, in the message that holds it. */
interface Slot extends View {
  field: ProtoField;
}

/** What the reader made of the writer's fields, if that is not what was written. */
export function troubleWith(writer: Party & View, reader: Party & View, evidence: Evidence): string | undefined {
  const [sent, got] = [innermost(writer), innermost(reader)];
  const named = ({ path }: Party, ...last: ProtoField[]): string =>
    code([...path, ...last].map(({ name }) => name).join('.'));
  if (!sent) return undefined;
  if (!got) return `loses ${named(writer)}`;
  for (const [index, field] of writer.fields.entries()) {
    const from = { ...sent, field };
    const to = { ...got, field: reader.fields[index] as ProtoField };
    const name = writer.isBare ? 'the value' : named(writer, field);
    const taker = fieldAt(reader.holder, field.number);
    if (taker && (taker !== to.field || evidence.mistaken) && isSet({ ...got, field: taker })) {
      return `reads ${name} as ${named(reader, taker)}, with the value ${shown({ ...got, field: taker })}`;
    }
    const byName = evidence.value !== undefined;
    const isLost = isSet(from) && !isSet(to);
    // A field with no presence holds a zero by not being set.
    if ((!isLost || to.field.presence === 'implicit') && isSame(from, to, byName)) continue;
    return isLost && !byName ? `loses ${name}${rivalsOf(to)}` : `reads ${name} as ${shown(to)}, not ${shown(from)}`;
  }
  return undefined;
}

function innermost({ path, codec, held }: Party & View): View | undefined {
  const inner = path.reduce(
    (value: Held | undefined, field) => value && (itemsOf(field, value)[0] as Held | undefined),
    held,
  );
  return inner && { codec, held: inner };
}

function isSet({ field, held }: Omit<Slot, 'codec'>): boolean {
  return itemsOf(field, held).length > 0;
}

function rivalsOf({ field: { owner, declaration }, held }: Slot): string {
  const { oneof } = declaration;
  const rivals = owner.fields().filter((field) => oneof && field.declaration.oneof === oneof && isSet({ field, held }));
  return rivals.length > 0 ? `, keeping only ${listed(rivals.map(({ name }) => code(name)))}` : '';
}

function isSame(from: Slot, to: Slot, byName: boolean): boolean {
  // The same bytes can be a date to one side and a length of time to the other.
  if (hasOwnJsonForm(from.field.type) && hasOwnJsonForm(to.field.type) && from.field.type.name !== to.field.type.name) {
    return shown(from) === shown(to);
  }
  const asEntries = from.field.key !== undefined || to.field.key !== undefined;
  const meanings = (slot: Slot): unknown[] => (asEntries ? entriesOf(slot, byName) : valuesOf(slot, byName));
  return isDeepStrictEqual(meanings(from), meanings(to));
}

function valuesOf({ field, held }: Omit<Slot, 'codec'>, byName: boolean): unknown[] {
  const items = field.cardinality === 'single' ? [held[keyOf(field)]] : itemsOf(field, held);
  return items.map((item) => meaningOf(field.type, item, byName));
}

/** The keys and values of a map, or of a list that is written like one. */
function entriesOf(slot: Slot, byName: boolean): unknown[] {
  const { type, key } = slot.field;
  const values = valuesOf(slot, byName);
  if (key) {
    const keys = Object.keys(jsonOf(slot) ?? {}).map((text) =>
      key.name === 'string' ? text : key.name === 'bool' ? text === 'true' : BigInt(text),
    );
    return keys.map((each, index) => [meaningOf(key, each, byName), values[index]]);
  }
  const parts = type.kind === 'message' ? [fieldAt(type, 1), fieldAt(type, 2)] : [];
  return itemsOf(slot.field, slot.held).map((held) =>
    parts.flatMap((field) => (field ? valuesOf({ field, held: held as Held }, byName) : [])),
  );
}

/** Alike whichever type holds the value. What is inside a message has witnesses of its own. */
function meaningOf(type: Type, item: unknown, byName: boolean): unknown {
  if (type.kind === 'message' || type.kind === 'opaque') return 'a message';
  if (type.kind === 'enum' && byName)
    return type.declaration.values.find(({ number }) => number === item)?.name ?? item;
  if (typeof item === 'string' || item instanceof Uint8Array) return Buffer.from(item);
  return String(typeof item === 'boolean' ? Number(item) : item);
}

function jsonOf({ field, held, codec }: Slot): unknown {
  const value = held[keyOf(field)];
  try {
    const json = codec.toJson({ [keyOf(field)]: value }, field.owner);
    return isObject(json) && !hasOwnJsonForm(field.owner) ? json[jsonName(field)] : json;
  } catch {
    // What was misread can be out of its type's range, and then has no JSON form.
    return value;
  }
}

/** The field's value in JSON; for one that is not set, what code would get. */
function shown(slot: Slot): string {
  const { field, held } = slot;
  if (isSet(slot) || field.cardinality !== 'single') return code(JSON.stringify(jsonOf(slot) ?? []));
  const { type, declaration } = field;
  const fallback =
    declaration.options?.get('default') ?? (type.kind === 'enum' ? type.declaration.values[0]?.name : undefined);
  return code(JSON.stringify(fallback ?? held[keyOf(field)]));
}
