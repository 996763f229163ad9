// Has protobufjs write a small message with one schema and read it with the other. Only what goes wrong is shown.
import { messageOf } from '../../../support/errors.js';
import type { Direction, Witness } from '../../../support/vocabulary.js';
import { code } from '../../../support/words.js';
import { type Evidence, writerAndReader } from '../compare/difference.js';
import type { Trail } from '../compare/trail.js';
import type { ProtoField } from '../model/types.js';
import { MOST_TRIES, type Party, partyOf, reflectionFor } from './party.js';
import { troubleWith } from './reading.js';
import type { Held, Reflection } from './reflection.js';
import { holding, placed, valuesOf } from './samples.js';

export function witnessOf(
  trail: Trail,
  evidence: Evidence,
  direction: Direction,
  encoding: 'binary' | 'json',
): Witness | undefined {
  const parties = { before: partyOf(trail, evidence, 'before'), after: partyOf(trail, evidence, 'after') };
  const [writer, reader] = writerAndReader(parties, direction);
  // A value of a type that cannot be found would be made up.
  if (writer.fields.some(({ type }) => type.kind === 'opaque')) return undefined;
  const number = evidence.value?.[direction === 'backward' ? 'before' : 'after'];
  const trials =
    number === undefined ? candidates(writer.fields) : [writer.fields.map((field) => placed(field, [number]))];
  const codecs = attempt(
    () => [reflectionFor(writer, reader, evidence), reflectionFor(reader, writer, evidence)] as const,
  );
  if (codecs instanceof Error) return undefined;
  const [writing, reading] = codecs;
  for (const values of trials) {
    const written = attempt(() => write(writing, sampleOf(writer, values)));
    if (written instanceof Error) continue;
    const read = attempt(() => readAs(reading, written, encoding));
    const sent = { ...writer, codec: writing, held: written.held };
    const trouble =
      read instanceof Error
        ? `rejects it: ${read.message}`
        : troubleWith(sent, { ...reader, codec: reading, held: read }, evidence);
    if (!trouble) continue;
    const subject = `${encoding === 'json' ? 'As JSON, the' : 'The'} ${direction === 'backward' ? 'new' : 'old'} schema`;
    const message = writer.isBare ? (written.json as Held).value : written.json;
    return { direction, message, outcome: `${subject} ${trouble}.` };
  }
  return undefined;
}

function sampleOf({ holder, fields, path }: Party, values: readonly unknown[]): Held {
  const inner = holding(holder, new Map(fields.map((field, index) => [field, values[index]])));
  return path.reduceRight((value, field) => holding(field.owner, new Map([[field, placed(field, [value])]])), inner);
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
function write(codec: Reflection, sample: Held): Written {
  const json = JSON.parse(JSON.stringify(codec.toJson(sample)));
  const bytes = codec.encode(codec.fromJson(json));
  return { json, bytes, held: codec.decode(bytes) };
}

function readAs(codec: Reflection, { json, bytes }: Written, encoding: 'binary' | 'json'): Held {
  return codec.decode(encoding === 'json' ? codec.encode(codec.fromJson(json, true)) : bytes);
}

/** Values for the fields: each with one item, and then with two. */
function* candidates(fields: readonly ProtoField[]): Generator<unknown[]> {
  const choices = fields.map((field) => valuesOf(field.type, field.name));
  const keys = fields.map(({ key }) => (key ? valuesOf(key, 'key') : []));
  const tries = Math.min(MOST_TRIES, Math.max(0, ...[...choices, ...keys].map(({ length }) => length)));
  for (let index = 0; index < tries; index++) {
    yield fields.map((field, at) => placed(field, [choices[at]?.[index] ?? choices[at]?.[0]], index));
  }
  yield fields.map((field, at) => placed(field, [choices[at]?.[0], choices[at]?.[1] ?? choices[at]?.[0]]));
}
