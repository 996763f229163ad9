import { cached, isObject, unique } from '../../support/collections.js';
import type { Location } from '../../support/vocabulary.js';
import { digestOf } from '../topics/digest.js';

export type Scalar = string | number | boolean | null;
export type Data = Scalar | readonly Value[] | ReadonlyMap<string, Value>;

/** What an expression gives, as far as the repository shows. */
export interface Value {
  /** Undefined when it is not known. */
  data?: Data;
  /** Stands for what is not known: all of the value, or more keys of a map. */
  unknown?: string;
  /** How to show a value that is not known. */
  text?: string;
  /** The reference through which it came. */
  via?: string;
  /** Where it is written. */
  at?: Location;
  /** It is the text of this file of the repository, or what that text decodes to. */
  file?: string;
  /** What fills in the file, which is a template. */
  variables?: Value;
  /** It is this value as JSON. */
  encodes?: Value;
  /** The parts of its `text` that are not known. */
  holes?: readonly Value[];
  /** The files that went into what is not known. */
  reads?: readonly string[];
}

export function isScalar(data: Data | undefined): data is Scalar {
  return data === null || (data !== undefined && typeof data !== 'object');
}

/** The keys and values of a map or a list; undefined unless they are all known. */
export function entriesOf({ data, unknown, via }: Value): [string | number, Value][] | undefined {
  if (unknown || data === undefined || isScalar(data)) return undefined;
  return Array.from<[string | number, Value], [string | number, Value]>(data.entries(), ([key, value]) => [
    key,
    through(via, value),
  ]);
}

export function through(via: string | undefined, value: Value): Value {
  return via ? { ...value, via } : value;
}

/** Undefined when it is sure that there is none. */
export function memberOf(holder: Value, key: Scalar): Value | undefined {
  const { data, via } = holder;
  const member = data instanceof Map ? data.get(String(key)) : Array.isArray(data) ? data[Number(key)] : undefined;
  if (member) return through(via, member);
  return holder.unknown ? { unknown: digestOf([holder.unknown, key]), via, reads: filesOf(holder) } : undefined;
}

const identities = new WeakMap<object, string>();

export function identityOf({ data, unknown }: Value): string {
  if (data === undefined || isScalar(data)) return digestOf([data, unknown]);
  const members = (): string => digestOf(entriesOf({ data })?.map(([key, value]) => [key, identityOf(value)]));
  return cached(identities, data, members) + (unknown ?? '');
}

export function unknownOf(name: string, inputs: readonly Value[]): Value {
  return { unknown: digestOf([name, inputs.map(identityOf)]), reads: unique(inputs.flatMap(filesOf)) };
}

const files = new WeakMap<object, string[]>();

/** The files that it, or a member, is read from. */
export function filesOf({ data, file, reads = [] }: Value): string[] {
  const inner = data instanceof Object ? cached(files, data, () => unique([...data.values()].flatMap(filesOf))) : [];
  return [...(file ? [file] : []), ...reads, ...inner];
}

export function fromJson(json: unknown): Value {
  if (Array.isArray(json)) return { data: json.map(fromJson) };
  return {
    data: isObject(json) ? new Map(Object.entries(json).map(([key, each]) => [key, fromJson(each)])) : (json as Scalar),
  };
}
