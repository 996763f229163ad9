import COMMON_PATHS from 'protos:paths';
import { type SourceFile, sourceFile } from '../../../sources/snapshot.js';
import { cached } from '../../../support/collections.js';
import type { Type } from './types.js';
import type { Unit } from './unit.js';

const wrapper = (name: string): string => `message ${name}Value { ${name.toLowerCase()} value = 1; }`;

/** The shapes of the types that come with every Protobuf runtime, by file. */
const BODIES: Readonly<Record<string, string>> = {
  any: 'message Any { string type_url = 1; bytes value = 2; }',
  duration: 'message Duration { int64 seconds = 1; int32 nanos = 2; }',
  empty: 'message Empty {}',
  field_mask: 'message FieldMask { repeated string paths = 1; }',
  source_context: 'message SourceContext { string file_name = 1; }',
  struct: `message Struct { map<string, Value> fields = 1; }
    message ListValue { repeated Value values = 1; }
    enum NullValue { NULL_VALUE = 0; }
    message Value { oneof kind { NullValue null_value = 1; double number_value = 2; string string_value = 3;
      bool bool_value = 4; Struct struct_value = 5; ListValue list_value = 6; } }`,
  timestamp: 'message Timestamp { int64 seconds = 1; int32 nanos = 2; }',
  wrappers: ['Double', 'Float', 'Int64', 'UInt64', 'Int32', 'UInt32', 'Bool', 'String', 'Bytes'].map(wrapper).join(''),
};

const WELL_KNOWN: ReadonlyMap<string, string> = new Map(
  Object.entries(BODIES).map(([name, body]) => [
    `google/protobuf/${name}.proto`,
    `syntax = "proto3"; package google.protobuf; ${body}`,
  ]),
);

const sources = new Map<string, SourceFile>();

/** What every runtime brings itself, so that no copy counts. */
export function wellKnownFile(path: string): SourceFile | undefined {
  const text = WELL_KNOWN.get(path);
  return text ? cached(sources, path, () => sourceFile(path, text)) : undefined;
}

/** Google's common types and Confluent's decimal, for a repository that has no copy. */
export async function commonFile(path: string): Promise<SourceFile | undefined> {
  if (!COMMON_PATHS.includes(path)) return undefined;
  const { COMMON_TEXTS } = await import('./common-texts.js');
  return cached(sources, path, () => sourceFile(path, COMMON_TEXTS[path] as string));
}

export function isBuiltIn(source: SourceFile): boolean {
  return sources.get(source.path) === source;
}

/** A built-in file takes its place once it is gone. */
export function copiesBuiltIn(unit: Unit): boolean {
  const isAt = (path: string): boolean => `/${unit.source.path}`.endsWith(`/${path}`);
  return isFromTooling(unit) && [...WELL_KNOWN.keys(), ...COMMON_PATHS].some(isAt);
}

/** The built-in file to import for a full name. */
export function builtInHomeOf(name: string): string | undefined {
  const simple = /^\.?google\.protobuf\.(\w+)$/.exec(name)?.[1];
  if (simple) return [...WELL_KNOWN].find(([, text]) => text.includes(`message ${simple} {`))?.[0];
  const wanted = `${name.replace(/^\./, '').replaceAll('.', '/').toLowerCase()}.proto`;
  return COMMON_PATHS.find((path) => path.replaceAll('_', '') === wanted);
}

/** `Timestamp` for google.protobuf.Timestamp, and undefined for a type that runtimes treat like any other. */
export function wellKnownName(type: Type): string | undefined {
  const isWellKnown = 'unit' in type && type.unit.builtIn && WELL_KNOWN.has(type.unit.source.path);
  return isWellKnown ? type.declaration.name : undefined;
}

/** Whether JSON writes it in a form of its own, such as a date, and not as an object of its fields. */
export function hasOwnJsonForm(type: Type): boolean {
  const name = wellKnownName(type);
  return name !== undefined && name !== 'Empty' && name !== 'SourceContext';
}

const OF_TOOLS =
  /^(google\.(protobuf|api|rpc|type|longrunning)|grpc\.(health|reflection|gateway)|buf\.validate|gogoproto|confluent)(\.|$)/;

/** A copy of what comes with a runtime or a plugin. Its makers publish it, so it is no event or service of the repository's. */
export function isFromTooling({ file, source }: Unit): boolean {
  return OF_TOOLS.test(file.package) || (file.package === 'validate' && /(^|\/)validate\.proto$/.test(source.path));
}
