// Declarations with their names resolved, in one snapshot.
import { cached } from '../../../support/collections.js';
import type {
  EnumDeclaration,
  FieldDeclaration,
  MessageDeclaration,
  MethodDeclaration,
  ServiceDeclaration,
} from '../syntax/declarations.js';
import type { Unit } from './unit.js';

export interface Scalar {
  kind: 'scalar';
  name: string;
  /** Types with one encoding read each other's values, as far as their ranges go. */
  encoding: 'varint' | 'zigzag' | 'fixed32' | 'fixed64' | 'float' | 'double' | 'length';
  range?: readonly [bigint, bigint];
}

/** A type from an import that the repository does not hold. */
export interface Opaque {
  kind: 'opaque';
  /** As written. */
  name: string;
  /** The full name of what it was written in. */
  scope: string;
}

interface Declared<Declaration> {
  /** The full name. */
  name: string;
  declaration: Declaration;
  unit: Unit;
  parent?: Message;
}

export interface Message extends Declared<MessageDeclaration> {
  kind: 'message';
  nested: Named[];
  /** It is no message, and stands for a file that declares nothing or for its extensions of another file's message. */
  standsFor?: 'file' | 'extensions';
  /** With the extensions that its own file declares. */
  fields(): readonly ProtoField[];
}

export interface Enum extends Declared<EnumDeclaration> {
  kind: 'enum';
  /** A reader drops the numbers that it does not know. */
  closed: boolean;
}

export interface Service extends Declared<ServiceDeclaration> {
  kind: 'service';
  methods(): readonly Method[];
}

export interface Method {
  name: string;
  declaration: MethodDeclaration;
  request: Type;
  response: Type;
}

export type Named = Message | Enum;
export type Type = Scalar | Opaque | Named;
/** What a file declares at its top level. */
export type Root = Named | Service;

export interface ProtoField {
  name: string;
  number: number;
  declaration: FieldDeclaration;
  owner: Message;
  /** For a map, the type of its values. */
  type: Type;
  key?: Scalar;
  cardinality: 'single' | 'list' | 'map';
  presence: 'implicit' | 'explicit' | 'required';
  packed: boolean;
  /** Written between two tags, as a group is, and not after its length. */
  delimited: boolean;
  checksUtf8: boolean;
  /** An extension's full name. */
  extension?: string;
}

const signed = (bits: bigint): Scalar['range'] => [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n];
const unsigned = (bits: bigint): Scalar['range'] => [0n, 2n ** bits - 1n];
const scalar = (name: string, encoding: Scalar['encoding'], range?: Scalar['range']): [string, Scalar] => [
  name,
  { kind: 'scalar', name, encoding, range },
];

export const SCALARS: ReadonlyMap<string, Scalar> = new Map([
  scalar('bool', 'varint', unsigned(1n)),
  scalar('int32', 'varint', signed(32n)),
  scalar('int64', 'varint', signed(64n)),
  scalar('uint32', 'varint', unsigned(32n)),
  scalar('uint64', 'varint', unsigned(64n)),
  scalar('sint32', 'zigzag', signed(32n)),
  scalar('sint64', 'zigzag', signed(64n)),
  scalar('fixed32', 'fixed32', unsigned(32n)),
  scalar('sfixed32', 'fixed32', signed(32n)),
  scalar('fixed64', 'fixed64', unsigned(64n)),
  scalar('sfixed64', 'fixed64', signed(64n)),
  scalar('float', 'float'),
  scalar('double', 'double'),
  scalar('string', 'length'),
  scalar('bytes', 'length'),
]);

export function isNamed(type: Type): type is Named {
  return type.kind === 'message' || type.kind === 'enum';
}

export function isScalar(type: Type, name: string): boolean {
  return type.kind === 'scalar' && type.name === name;
}

/** Without its package. */
export function shortName(type: Type | Service): string {
  if (type.kind === 'scalar' || type.kind === 'opaque') return type.name;
  const { package: prefix } = type.unit.file;
  return prefix && type.name.startsWith(`${prefix}.`) ? type.name.slice(prefix.length + 1) : type.name;
}

/** As it would be declared: `repeated Item`, `map<string, int32>`. */
export function spelling({ type, key, cardinality, delimited }: ProtoField, nameOf = shortName): string {
  if (key) return `map<${key.name}, ${nameOf(type)}>`;
  return `${cardinality === 'list' ? 'repeated ' : ''}${delimited ? 'group ' : ''}${nameOf(type)}`;
}

export function camelCase(name: string): string {
  return name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());
}

export function jsonName({ name, declaration, extension }: ProtoField): string {
  return extension ? `[${extension}]` : (declaration.options?.get('json_name') ?? camelCase(name));
}

const byNumber = new WeakMap<Message, Map<number, ProtoField>>();

export function fieldAt(message: Message, number: number): ProtoField | undefined {
  return cached(byNumber, message, () => new Map(message.fields().map((field) => [field.number, field]))).get(number);
}

export function originOf({ owner, name }: ProtoField): string {
  return `${owner.name}.${name}`;
}
