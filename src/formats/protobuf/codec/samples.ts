// Small values of every type, as protobufjs holds them.
import { unique } from '../../../support/collections.js';
import type { Message, ProtoField, Scalar, Type } from '../model/types.js';
import { wellKnownName } from '../model/well-known.js';
import { type Held, keyOf } from './reflection.js';

/** Required fields can form a loop, or fan out without end. */
const MOST_DEPTH = 8;
const MOST_VALUES = 2000;
/** Enough of a message to show that it is one. */
export const SHOWN_FIELDS = 2;

const WELL_KNOWN_VALUES: Readonly<Record<string, Held>> = {
  // `{}`, both as itself and where a Value stands in for it.
  Any: { structValue: {} },
  Timestamp: { seconds: '1767225600' },
  Duration: { seconds: '90' },
  FieldMask: { paths: ['name'] },
  Struct: { fields: { key: { stringValue: 'value' } } },
  ListValue: { values: [{ stringValue: 'value' }] },
  Value: { stringValue: 'value' },
};

/** Values of a type, the plainest first, then those at which another type is likeliest to give way. */
export function valuesOf(type: Type, name: string): unknown[] {
  if (type.kind === 'scalar') return scalarsOf(type, name);
  if (type.kind === 'opaque') return [WELL_KNOWN_VALUES.Value];
  if (type.kind === 'message') return [new Filler(SHOWN_FIELDS).filled(type, 1)];
  const numbers = type.declaration.values.map(({ number }) => number);
  const sorted = numbers.toSorted((a, b) => a - b);
  return unique([numbers.find((number) => number !== 0) ?? 0, sorted.at(-1), sorted[0], ...numbers]);
}

function scalarsOf({ name: type, range }: Scalar, name: string): unknown[] {
  if (type === 'string') return [name, 'z'];
  if (type === 'bytes') return [Buffer.from([0xff]), Buffer.from('z')];
  if (type === 'bool') return [true, false];
  if (!range) return [1.5, 2.5];
  const numbers = [1n, 2n, -1n, 1000n, 3_000_000_000n, 5_000_000_000n, range[1]];
  return numbers
    .filter((each) => each >= range[0] && each <= range[1])
    .map((each) => (type.endsWith('64') ? String(each) : Number(each)));
}

/** Puts values where a field wants them: alone, in a list, or under keys. */
export function placed(field: ProtoField, values: readonly unknown[], firstKey = 0): unknown {
  if (field.cardinality === 'single') return values[0];
  if (!field.key) return values;
  const keys = scalarsOf(field.key, 'key');
  return Object.fromEntries(values.map((value, index) => [keys[(firstKey + index) % keys.length], value]));
}

/** A message with these values, and besides only what it requires. */
export function holding(message: Message, values: ReadonlyMap<ProtoField, unknown>): Held {
  const held = wellKnownName(message) ? {} : filled(message, 0);
  for (const [field, value] of values) held[keyOf(field)] = value;
  return held;
}

export function filled(message: Message, depth: number): Held {
  return new Filler().filled(message, depth);
}

class Filler {
  private values = 0;

  constructor(private readonly mostOptional = MOST_VALUES) {}

  /** Sets optional fields down to `depth` levels, and required ones all the way. */
  filled(message: Message, depth: number, level = 0): Held {
    const name = wellKnownName(message);
    if (name && Object.hasOwn(WELL_KNOWN_VALUES, name)) return { ...WELL_KNOWN_VALUES[name] };
    const held: Held = {};
    const oneofs = new Set<string>();
    for (const field of level < MOST_DEPTH ? message.fields() : []) {
      const { type, declaration } = field;
      const wanted =
        field.presence === 'required' ||
        (level < depth && this.values < this.mostOptional) ||
        (name !== undefined && level > 0);
      if (!wanted || oneofs.has(declaration.oneof ?? '') || ++this.values > MOST_VALUES) continue;
      if (declaration.oneof) oneofs.add(declaration.oneof);
      const value = type.kind === 'message' ? this.filled(type, depth, level + 1) : valuesOf(type, field.name)[0];
      held[keyOf(field)] = placed(field, [value]);
    }
    return held;
  }
}
