// Sends a value through avsc: written with one schema, read with another.
import avsc from 'avsc';
import { cached, isObject } from '../../support/collections.js';
import { messageOf } from '../../support/errors.js';
import type { Budget } from './budget.js';
import { type Branch, isCollection, type Named, type RecordField, type Type, tagOf } from './model.js';
import { fit, unwrapped } from './values.js';

/** avsc's own long refuses what is past 2^53, such as any timestamp in nanoseconds. */
function wideLong(): avsc.Type {
  return avsc.types.LongType.__with({
    fromBuffer: (bytes: Buffer) => Number(bytes.readBigInt64LE()),
    toBuffer: (value: number) =>
      Buffer.from(BigInt64Array.of(value >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(value)).buffer),
    fromJSON: Number,
    toJSON: Number,
    isValid: Number.isInteger,
    compare: (a: number, b: number) => Math.sign(a - b),
  });
}

/** A union with no branches, which every reader resolves. avsc cannot parse one. */
function nothing(): avsc.Type {
  return Object.create(avsc.Type.forSchema(['null']), { types: { value: [] } });
}

/** avsc compiles names into code and keeps them in plain objects, so only harmless ones reach it. */
function safe(name: string): string {
  const escaped = (part: string): string =>
    /^[a-z]\w*$/i.test(part) && !(part in Object.prototype) ? part : `_${Buffer.from(part).toString('hex')}`;
  return name.split('.').map(escaped).join('.');
}

/** The types, union branches and enum symbols that one value uses. */
type Usage = Map<Type, Set<unknown>>;

function toNative(type: Type, value: unknown, usage: Usage, budget: Budget): unknown {
  budget.spend();
  const used = cached(usage, type, () => new Set());
  const part = (inner: Type, item: unknown): unknown => toNative(inner, item, usage, budget);
  switch (type.kind) {
    case 'union': {
      const [branch, inner] = unwrapped(type, value);
      used.add(branch);
      return branch && branch.kind !== 'null' ? { [safe(tagOf(branch))]: part(branch, inner) } : null;
    }
    case 'record': {
      const given = value as Record<string, unknown>;
      const held = (field: RecordField): unknown =>
        Object.hasOwn(given, field.name) ? given[field.name] : defaultOf(field);
      return Object.fromEntries(type.fields.map((field) => [safe(field.name), part(field.type, held(field))]));
    }
    case 'array':
      return (value as unknown[]).map((item) => part(type.element, item));
    case 'map':
      return Object.fromEntries(
        Object.entries(value as object).map(([key, item]) => [`_${key}`, part(type.element, item)]),
      );
    case 'enum':
      used.add(value);
      return safe(String(value));
    case 'bytes':
    case 'fixed':
      return Buffer.from(String(value), 'latin1');
    case 'reference':
      throw new Error(`the type ${type.name} is not in the repository`);
    default:
      return value;
  }
}

function toPlain(type: Type, native: unknown): unknown {
  if (native === null) return null;
  const parts = native as Record<string, unknown>;
  switch (type.kind) {
    case 'union': {
      const branch = type.branches.find((each) => Object.hasOwn(parts, safe(tagOf(each)))) as Branch;
      return toPlain(branch, parts[safe(tagOf(branch))]);
    }
    case 'record':
      return Object.fromEntries(type.fields.map(({ name, type: inner }) => [name, toPlain(inner, parts[safe(name)])]));
    case 'array':
      return (native as unknown[]).map((item) => toPlain(type.element, item));
    case 'map':
      return Object.fromEntries(
        Object.entries(parts).map(([key, item]) => [key.slice(1), toPlain(type.element, item)]),
      );
    case 'enum':
      return [...type.symbols].find((symbol) => safe(symbol) === native);
    default:
      return Buffer.isBuffer(native) ? native.toString('latin1') : native;
  }
}

function defaultOf({ type, default: value }: RecordField): unknown {
  const fitted = value === undefined ? undefined : fit(type, value, 'default');
  return fitted && 'value' in fitted ? fitted.value : undefined;
}

/** A default as avsc takes it: with no tags. Undefined if it cannot be put so. */
function asDefault(type: Type, value: unknown): unknown {
  const whole = (entries: [string, unknown][]): Record<string, unknown> | undefined =>
    entries.some(([, item]) => item === undefined) ? undefined : Object.fromEntries(entries);
  if (type.kind === 'union') {
    const [branch, inner] = unwrapped(type, value);
    return branch && asDefault(branch, inner);
  }
  if (type.kind === 'record' && isObject(value)) {
    const given = type.fields.filter(({ name }) => Object.hasOwn(value, name));
    return whole(given.map((field) => [safe(field.name), asDefault(field.type, value[field.name])]));
  }
  if (isCollection(type)) {
    const items = whole(
      Object.entries(value as object).map(([key, item]) => [`_${key}`, asDefault(type.element, item)]),
    );
    return items && type.kind === 'array' ? Object.values(items) : items;
  }
  if (type.kind === 'enum') return type.symbols.has(String(value)) ? safe(String(value)) : undefined;
  if (type.kind === 'fixed')
    return type.size > 4096 ? undefined : String(value).padEnd(type.size, '\0').slice(0, type.size);
  return type.kind === 'reference' ? undefined : value;
}

/**
 * avsc refuses a pair of schemas as a whole, where Avro fails only on the values at fault. So a writer is cut down
 * to what one value uses, and a reader keeps only the aliases that name one of those types in full.
 */
class Compiler {
  private readonly defined = new Set<string>();
  private readonly long = wideLong();
  private readonly written: ReadonlySet<string>;

  constructor(
    private readonly usage: Usage,
    private readonly role: 'writer' | 'reader',
    private readonly budget: Budget,
  ) {
    this.written = new Set([...usage.keys()].flatMap((type) => ('name' in type ? [type.name] : [])));
  }

  compile(type: Type): avsc.Type {
    return avsc.Type.forSchema(this.schema(type) as avsc.Schema, { wrapUnions: true, registry: { long: this.long } });
  }

  private schema(type: Type): unknown {
    this.budget.spend(type.kind === 'enum' ? type.symbols.size + 1 : 1);
    const used = this.role === 'writer' ? (this.usage.get(type) ?? new Set()) : undefined;
    if (type.kind === 'union') {
      const branches = type.branches.filter((branch) => used?.has(branch) ?? true);
      return branches.length > 0 ? branches.map((branch) => this.schema(branch)) : nothing();
    }
    if (isCollection(type)) {
      const element = used && !this.usage.has(type.element) ? nothing() : this.schema(type.element);
      return { type: type.kind, [type.kind === 'array' ? 'items' : 'values']: element };
    }
    if (!('name' in type)) return type.kind;
    // A leading dot keeps a name with no namespace from inheriting one.
    const name = `${type.name.includes('.') ? '' : '.'}${safe(type.name)}`;
    if (this.defined.has(name)) return name;
    this.defined.add(name);
    if (type.kind === 'reference') return { type: 'record', name, fields: [] };
    const aliases = type.aliases.filter((alias) => this.written.has(alias)).map(safe);
    return { type: type.kind, name, aliases, ...this.members(type, used) };
  }

  private members(type: Named, used?: Set<unknown>): object {
    if (type.kind === 'fixed') return { size: type.size };
    if (type.kind === 'record') return { fields: type.fields.map((field) => this.field(field)) };
    const symbols = [...type.symbols].filter((symbol) => used?.has(symbol) ?? true).map(safe);
    return {
      symbols: symbols.length > 0 ? symbols : ['_'],
      default: used ? undefined : type.default && safe(type.default),
    };
  }

  private field(field: RecordField): object {
    const name = safe(field.name);
    if (this.role === 'writer') return { name, type: this.schema(field.type) };
    const value = defaultOf(field);
    const { type } = field;
    const aliases = field.aliases.map((alias) => safe(alias.replaceAll('.', ' ')));
    return {
      name,
      type: this.schema(type),
      aliases,
      default: value === undefined ? undefined : asDefault(type, value),
    };
  }
}

/**
 * Writes a value, given in the JSON encoding, and reads it back as plain JSON. It throws if the value
 * cannot be written or the reader cannot be built; a reader that refuses the value is an answer, not an error.
 */
export function transmit(
  writer: Type,
  value: unknown,
  reader: Type,
  budget: Budget,
): { value: unknown } | { refusal: string } {
  const usage: Usage = new Map();
  const native = toNative(writer, value, usage, budget);
  const written = new Compiler(usage, 'writer', budget).compile(writer);
  const bytes = written.toBuffer(native);
  if (reader === writer) return { value: toPlain(writer, written.fromBuffer(bytes)) };
  const read = new Compiler(usage, 'reader', budget).compile(reader);
  let decoded: unknown;
  try {
    decoded = read.fromBuffer(bytes, read.createResolver(written, { ignoreNamespaces: true }));
  } catch (error) {
    return { refusal: messageOf(error) };
  }
  return { value: toPlain(reader, decoded) };
}
