// Has protobufjs write a small message with one schema and read it with the other. Only what goes wrong is shown.
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../../support/collections.js';
import { messageOf } from '../../../support/errors.js';
import type { Direction, Witness } from '../../../support/vocabulary.js';
import { code, listed } from '../../../support/words.js';
import { type Evidence, type Sides, writerAndReader } from '../compare/difference.js';
import type { Trail } from '../compare/walk.js';
import { fieldOf } from '../model/features.js';
import { type Enum, jsonName, type Message, type ProtoField } from '../model/types.js';
import { hasOwnJsonForm } from '../model/well-known.js';
import { type Held, itemsOf, keyOf, reflected } from './reflection.js';
import { holding, placed, valuesOf } from './samples.js';

const MOST_TRIES = 12;

/** One side of a trial: its outermost message, the fields that lead inwards, and the fields at issue there. */
interface Party {
  root: Message;
  path: readonly ProtoField[];
  holder: Message;
  fields: readonly ProtoField[];
}

export function witnessOf(
  trail: Trail,
  evidence: Evidence,
  direction: Direction,
  encoding: 'binary' | 'json',
): Witness | undefined {
  const parties = { before: partyOf(trail, evidence, 'before'), after: partyOf(trail, evidence, 'after') };
  const [writer, reader] = writerAndReader(parties, direction);
  const number = evidence.value?.[direction === 'backward' ? 'before' : 'after'];
  for (const values of number === undefined
    ? candidates(writer.fields)
    : [writer.fields.map((field) => placed(field, [number]))]) {
    const inner = holding(writer.holder, new Map(writer.fields.map((field, index) => [field, values[index]])));
    const held = writer.path.reduceRight(
      (value, field) => holding(field.owner, new Map([[field, placed(field, [value])]])),
      inner,
    );
    const written = attempt(() => write(writer.root, held));
    if (written instanceof Error) continue;
    const read = attempt(() => readAs(reader.root, written, encoding));
    const trouble =
      read instanceof Error ? `rejects it: ${read.message}` : troubleWith(writer, written.held, reader, read, evidence);
    if (!trouble) continue;
    const subject = `${encoding === 'json' ? 'As JSON, the' : 'The'} ${direction === 'backward' ? 'new' : 'old'} schema`;
    const message = isBare(writer.root) ? (written.json as Held).value : written.json;
    return { direction, message, outcome: `${subject} ${trouble}.` };
  }
  return undefined;
}

function attempt<Value>(action: () => Value): Value | Error {
  try {
    return action();
  } catch (error) {
    return new Error(code(messageOf(error).replace(/^\./, '')));
  }
}

interface Written {
  json: unknown;
  held: Held;
  bytes: Uint8Array;
}

/** The bytes come from the very JSON that is shown, and the writer must be able to read them itself. */
function write(root: Message, sample: Held): Written {
  const codec = reflected(root);
  const json = JSON.parse(JSON.stringify(codec.toJson(sample)));
  const bytes = codec.encode(codec.fromJson(json));
  return { json, bytes, held: codec.decode(bytes) };
}

function readAs(root: Message, { json, bytes }: Written, encoding: 'binary' | 'json'): Held {
  const codec = reflected(root);
  return codec.decode(encoding === 'json' ? codec.encode(codec.fromJson(json, true)) : bytes);
}

function partyOf(trail: Trail, evidence: Evidence, side: keyof Sides<unknown>): Party {
  const path: ProtoField[] = [];
  for (let step = trail; step.from?.link.fields; step = step.from.trail) path.unshift(...step.from.link.fields[side]);
  const type = trail.types[side] as Message | Enum;
  if (type.kind === 'message')
    return { root: path[0]?.owner ?? type, path, holder: type, fields: evidence.fields?.[side] ?? [] };
  const field = path.pop() ?? bareField(type);
  return { root: (path[0] ?? field).owner, path, holder: field.owner, fields: [field] };
}

const BARE = 'EnumHolder';

/** An enum that no message holds still needs one to travel in. */
function bareField(type: Enum): ProtoField {
  const declaration = { ...type.declaration, kind: 'message' as const, fields: [], types: [], extensions: [] };
  const owner: Message = {
    kind: 'message',
    name: BARE,
    declaration,
    unit: type.unit,
    nested: [],
    fields: () => [field],
  };
  const { lead, start, end } = declaration;
  const field: ProtoField = fieldOf(
    { name: 'value', number: 1, label: 'optional', type: type.name, group: false, lead, start, end },
    type,
    owner,
  );
  return field;
}

function isBare({ name, unit }: Message): boolean {
  return name === BARE && !unit.types.has(name);
}

/** Values for the fields: each with one item, and then with two. */
function* candidates(fields: readonly ProtoField[]): Generator<unknown[]> {
  const choices = fields.map((field) => valuesOf(field.type, field.name));
  const keyTries = fields.some(({ key }) => key) ? 7 : 1;
  const tries = Math.min(MOST_TRIES, Math.max(keyTries, ...choices.map(({ length }) => length)));
  for (let index = 0; index < tries; index++) {
    yield fields.map((field, at) => placed(field, [choices[at]?.[index] ?? choices[at]?.[0]], index));
  }
  yield fields.map((field, at) => placed(field, [choices[at]?.[0], choices[at]?.[1] ?? choices[at]?.[0]]));
}

function innermost({ path }: Party, held: Held): Held | undefined {
  return path.reduce((value: Held | undefined, field) => value && (itemsOf(field, value)[0] as Held | undefined), held);
}

/** What the reader made of the writer's fields, if that is not what was written. */
function troubleWith(writer: Party, written: Held, reader: Party, read: Held, evidence: Evidence): string | undefined {
  const [sent, got] = [innermost(writer, written), innermost(reader, read)];
  if (!sent) return undefined;
  if (!got) return `loses ${code(writer.path.map(({ name }) => name).join('.'))}`;
  for (const [index, field] of writer.fields.entries()) {
    const counterpart = reader.fields[index] as ProtoField;
    const taker = reader.holder.fields().find(({ number }) => number === field.number);
    if (taker && (taker !== counterpart || evidence.mistaken) && itemsOf(taker, got).length > 0) {
      return `reads ${code(field.name)} as ${code(taker.name)}, with the value ${code(shown(taker, got))}`;
    }
    const isLost = itemsOf(counterpart, got).length === 0 && itemsOf(field, sent).length > 0;
    const byName = evidence.value !== undefined;
    if (
      !isLost &&
      isDeepStrictEqual(meaningOf(field, sent, byName), meaningOf(counterpart, got, byName)) &&
      !changesForm(field, sent, counterpart, got)
    )
      continue;
    const name = isBare(field.owner) ? 'the value' : code(field.name);
    if (isLost && !byName) return `loses ${name}${rivalsOf(counterpart, got)}`;
    return `reads ${name} as ${code(shown(counterpart, got))}, not ${code(shown(field, sent))}`;
  }
  return undefined;
}

function rivalsOf({ owner, declaration: { oneof } }: ProtoField, held: Held): string {
  const rivals = owner
    .fields()
    .filter((each) => oneof && each.declaration.oneof === oneof && itemsOf(each, held).length > 0);
  return rivals.length > 0 ? `, keeping only ${listed(rivals.map(({ name }) => code(name)))}` : '';
}

/** The same bytes can be a date to one side and a length of time to the other. */
function changesForm(field: ProtoField, sent: Held, counterpart: ProtoField, got: Held): boolean {
  return (
    hasOwnJsonForm(field.type) && hasOwnJsonForm(counterpart.type) && shown(field, sent) !== shown(counterpart, got)
  );
}

/** A field's values, alike whichever type holds them. What is inside a message has witnesses of its own. */
function meaningOf(field: ProtoField, held: Held, byName: boolean): unknown {
  const { type } = field;
  const value = held[keyOf(field)];
  const items = field.cardinality === 'single' ? [value] : itemsOf(field, held);
  const meanings = items.map((item) => {
    if (type.kind === 'enum' && byName)
      return type.declaration.values.find(({ number }) => number === item)?.name ?? item;
    if (type.kind === 'message' || type.kind === 'opaque') return 'a message';
    if (typeof item === 'string' || item instanceof Uint8Array) return Buffer.from(item).toString('hex');
    return typeof item === 'boolean' ? String(Number(item)) : String(item);
  });
  const keys = field.key ? Object.keys(jsonOf(field, held) ?? {}) : [];
  return [meanings, keys];
}

function jsonOf(field: ProtoField, held: Held): unknown {
  const json = attempt(() => reflected(field.owner).toJson({ [keyOf(field)]: held[keyOf(field)] }));
  if (json instanceof Error) return 'a value that is out of range';
  return isObject(json) && !hasOwnJsonForm(field.owner) ? json[jsonName(field)] : json;
}

/** The field's value in JSON; for one that is not set, what code would get. */
function shown(field: ProtoField, held: Held): string {
  const { type } = field;
  const value = jsonOf(field, held) ?? (field.cardinality === 'single' ? undefined : []);
  if (value !== undefined) return JSON.stringify(value);
  return type.kind === 'enum' ? JSON.stringify(type.declaration.values[0]?.name) : JSON.stringify(held[keyOf(field)]);
}
