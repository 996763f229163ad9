import { cached, isObject, lazy } from '../../../support/collections.js';
import { messageOf } from '../../../support/errors.js';
import type { Codec, Decoded } from '../../format.js';
import { jsonName, type Message, type ProtoField } from '../model/types.js';
import { hasOwnJsonForm, wellKnownName } from '../model/well-known.js';
import { type Extent, type Held, itemsOf, Reflection } from './reflection.js';
import { filled, holding, placed, valuesOf } from './samples.js';

const FULL_DEPTH = 4;
const MOST_SAMPLES = 200;

/** The `Any` fields of people's own messages hold types that the schema knows nothing of. */
const WHOLE: Extent = {
  isFree: (type) => type.kind === 'opaque' || wellKnownName(type) === 'Any',
  fieldsOf: (message) => message.fields(),
  valuesOf: ({ declaration }) => declaration.values,
};

const codecs = new WeakMap<Message, Codec>();

export function codecOf(message: Message): Codec {
  return cached(codecs, message, () => new ProtoCodec(message));
}

/** Values are in Protobuf's JSON encoding, under the fields' declared names. */
class ProtoCodec implements Codec {
  private readonly reflection = lazy(() => new Reflection(this.message, WHOLE));

  constructor(private readonly message: Message) {}

  decode(json: unknown): Decoded {
    return this.read(json, this);
  }

  read(json: unknown, writer: Codec): Decoded {
    if (!(writer instanceof ProtoCodec)) return { problem: 'The message was not written as Protobuf.' };
    try {
      const [from, to] = [writer.reflection(), this.reflection()];
      const written = from.fromJson(json);
      const missing = missingFrom(writer.message, written);
      if (missing) return { problem: `missing required '${missing.name}'` };
      return { value: this.plain(to.decode(from.encode(written))) };
    } catch (error) {
      return { problem: messageOf(error).replace(/^\./, '') };
    }
  }

  samples(): unknown[] {
    const { message } = this;
    const all = [filled(message, 0), filled(message, FULL_DEPTH), ...variants(message, new Set())];
    const texts = all.slice(0, MOST_SAMPLES).map((held) => JSON.stringify(this.plain(held)));
    return Array.from(new Set(texts), (text) => JSON.parse(text));
  }

  private plain(held: Held): unknown {
    return withDeclaredNames(this.message, this.reflection().toJson(held));
  }
}

/** One message for each enum value and oneof member, at the first place that its type is met. */
function variants(message: Message, seen: Set<unknown>, depth = 0): Held[] {
  seen.add(message);
  return message.fields().flatMap((field) => {
    const { type } = field;
    const isNew = !seen.has(type) && !hasOwnJsonForm(type);
    const values = field.declaration.oneof ? valuesOf(type, field.name).slice(0, 1) : [];
    if (isNew && type.kind === 'enum') values.push(...valuesOf(type, field.name).slice(0, MOST_SAMPLES));
    if (isNew && type.kind === 'message' && depth < FULL_DEPTH) values.push(...variants(type, seen, depth + 1));
    seen.add(type);
    return values.slice(0, MOST_SAMPLES).map((value) => holding(message, new Map([[field, placed(field, [value])]])));
  });
}

/** protobufjs writes a default for a required field that is not set, and so would hide that it is missing. */
function missingFrom(message: Message, held: Held): ProtoField | undefined {
  for (const field of message.fields()) {
    const items = itemsOf(field, held);
    if (items.length === 0 && field.presence === 'required') return field;
    const { type } = field;
    if (type.kind !== 'message') continue;
    const missing = items.map((item) => missingFrom(type, item as Held)).find(Boolean);
    if (missing) return missing;
  }
  return undefined;
}

function withDeclaredNames(message: Message, json: unknown): unknown {
  if (hasOwnJsonForm(message) || !isObject(json)) return json;
  const entries = message.fields().flatMap((field) => {
    const { type, cardinality, extension, name } = field;
    if (!Object.hasOwn(json, jsonName(field))) return [];
    const value = json[jsonName(field)];
    const renamed = (item: unknown): unknown => (type.kind === 'message' ? withDeclaredNames(type, item) : item);
    const key = extension ? jsonName(field) : name;
    if (cardinality === 'single') return [[key, renamed(value)]];
    if (Array.isArray(value)) return [[key, value.map(renamed)]];
    return [[key, Object.fromEntries(Object.entries(value as Held).map(([entry, item]) => [entry, renamed(item)]))]];
  });
  return Object.fromEntries(entries);
}
