// An earlier state without the properties that a change neither touches nor lies below. Nothing is linked or solved.
import type { SourceFile } from '../../sources/snapshot.js';
import { cached, isObject, unique } from '../../support/collections.js';
import { resolvePath } from '../../support/paths.js';
import { type Document, parsePointer, valueAt } from '../documents/document.js';
import { parseDocuments } from '../documents/index.js';
import type { CompareOptions, Embedded, Excerpter } from '../format.js';
import type { JsonSchemaContract } from './contract.js';
import { fragmentOf } from './model/addresses.js';
import { identityOf } from './model/identity.js';
import type { Library } from './model/library.js';
import { nameOf } from './model/names.js';
import { LISTED, listed, NAMED, named, type Schema, SINGLE, targetsOf } from './model/schema.js';
import { isWrapper } from './model/source.js';
import { textOf, type Value } from './model/values.js';

interface Way {
  /** By the name of a property: whether all of it matters, or only the way through it. '' is the message. */
  properties: Map<string, boolean>;
  /** The change only adds optional properties. */
  isAddition: boolean;
  /** Old readers reject them on the base already. */
  addsToClosed: boolean;
}

interface Reader {
  way: Way;
  follow(reference: string, isWhole: boolean): void;
  /** Is shown each schema on the way. */
  pass(schema: Record<string, unknown>): void;
}

/** Where the base's references lead, by their text. */
interface Targets {
  found: ReadonlyMap<string, string>;
  dangling: readonly string[];
}

const filesByReference = new WeakMap<Library, Targets['found']>();

/** Under these a property's changes are its own affair. */
const SEPARABLE = new Set(['properties', 'items', 'allOf', 'additionalProperties']);
const SCHEMA_HOLDERS = new Set<string>([...SINGLE, ...LISTED, 'additionalItems', 'extends']);
const NAME_HOLDERS = new Set<string>([...NAMED, 'dependencies']);
const ENTANGLING = [
  ...[...SCHEMA_HOLDERS, ...NAME_HOLDERS].filter((keyword) => !SEPARABLE.has(keyword)),
  ...['enum', 'const', 'minProperties', 'maxProperties', 'dependentRequired', 'discriminator'],
];
const LEFT_OUT = new Set(['description', 'title', '$comment', 'example', 'examples', 'definitions', '$defs']);

export function excerpterFor(
  before: JsonSchemaContract,
  after: JsonSchemaContract,
  options: CompareOptions,
): Excerpter | undefined {
  if (before.definitions.size + after.definitions.size > 0) return undefined;
  const way = wayBetween(before.root, after.root);
  const { library } = before;
  const found = cached(
    filesByReference,
    library,
    () => new Map(Array.from(library.fileOf, ([{ text }, path]) => [text, path])),
  );
  const targets = { found, dangling: before.unresolved() };
  return {
    filesOf: (contract) => contract.files(),
    async excerpt(files, name) {
      const document = files[0] && (await soleDocumentOf(files[0]));
      return document && nameOf(document) === name
        ? excerptOf(files, { document, pointer: [] }, way, options, targets)
        : undefined;
    },
    excerptEmbedded: (files, embedded) => excerptOf(files, embedded, way, options, targets),
  };
}

async function soleDocumentOf(file: SourceFile): Promise<Document | undefined> {
  const [document, another] = (await parseDocuments(file)).value ?? [];
  return another ? undefined : document;
}

function wayBetween(before: Schema, after: Schema): Way {
  const way: Way = { properties: new Map(), isAddition: true, addsToClosed: true };
  const touch = (name: string, isAddition = false): void => {
    way.properties.set(name, true);
    way.isAddition &&= isAddition;
  };
  const seen = new Map<Schema, Set<string>>();
  const queue = [{ was: before, is: after, owner: '' }];
  for (const { was, is, owner } of queue) {
    const visits = cached(seen, was, () => new Set<string>());
    if (identityOf(was) === identityOf(is) || visits.size === visits.add(`${identityOf(is)} ${owner}`).size) continue;
    if (outlineOf(was) !== outlineOf(is)) touch(owner);
    else cached(way.properties, owner, () => false);
    const parts = partsOf(is);
    for (const [index, old] of partsOf(was).entries())
      if (parts[index]) queue.push({ was: old, is: parts[index], owner });
    const [required = [], requiredNow = []] = [was.assertions.required, is.assertions.required];
    for (const name of [...required, ...requiredNow])
      if (required.includes(name) !== requiredNow.includes(name)) touch(name);
    const [olds, news] = [named(was, 'properties'), named(is, 'properties')];
    for (const name of unique([...olds.keys(), ...news.keys()])) {
      const [old, next] = [olds.get(name), news.get(name)];
      if (old && next) queue.push({ was: old, is: next, owner: name });
      else {
        touch(name, !old && !requiredNow.includes(name));
        way.addsToClosed &&= was.raw.additionalProperties === false;
      }
    }
  }
  return way;
}

/** The schemas that speak of the same value, or of its items. */
function partsOf(schema: Schema): Schema[] {
  return [...targetsOf(schema), ...listed(schema, 'allOf'), ...listed(schema, 'items')];
}

/** All that a schema says besides what `wayBetween` goes into. */
function outlineOf({ assertions: { required, ...assertions }, parts, references, malformed }: Schema): string {
  const held = Array.from(parts, ([keyword, part]) => {
    if (keyword === 'properties') return '';
    return (
      keyword +
      (keyword === 'allOf' || keyword === 'items'
        ? part.size
        : Array.from(part, ([key, each]) => key + identityOf(each)))
    );
  });
  return [
    textOf(assertions as Value),
    ...held.sort(),
    ...references.map(({ target, text }) => (target ? '$' : text)),
    malformed,
  ].join();
}

async function excerptOf(
  files: readonly SourceFile[],
  start: Pick<Embedded, 'document' | 'pointer'>,
  way: Way,
  options: CompareOptions,
  targets: Targets,
): Promise<string | undefined> {
  const queue = [{ file: start.document.file, pointer: start.pointer, isWhole: way.properties.get('') === true }];
  const texts = new Map<string, string>();
  let [isReadable, isAtStake] = [true, !way.isAddition];
  for (const { file, pointer, isWhole } of queue) {
    const key = JSON.stringify([file.path, pointer, isWhole]);
    if (texts.has(key)) continue;
    const document = await soleDocumentOf(file);
    const root = document && unwrapped(valueAt(document.value, pointer));
    if (!document || root === undefined) return undefined;
    const follow = (text: string, isWhole: boolean): void => {
      const [address = ''] = text.split('#');
      const ledNowhere = targets.dangling.includes(text);
      const paths = address ? [resolvePath(file.path, address), !ledNowhere && targets.found.get(text)] : [file.path];
      const found = files.filter(({ path }) => paths.includes(path));
      const isFound = (found.length > 0 || ledNowhere) && /^$|^\//.test(fragmentOf(text));
      isReadable &&= isFound;
      isAtStake ||= !isFound && !isWhole;
      for (const file of found) queue.push({ file, pointer: parsePointer(fragmentOf(text)), isWhole });
    };
    const pass = (schema: Record<string, unknown>): void => {
      isAtStake ||= !takesAddition(schema, way, options);
    };
    texts.set(
      key,
      JSON.stringify([valueAt(document.value, ['$schema']), pruned(root, isWhole, { way, follow, pass })]),
    );
  }
  if (!isAtStake) return '';
  return isReadable ? [...texts.values()].join('\n') : undefined;
}

/** `#?` stands for what is known only after linking: a dynamic reference's target, or the heirs of a discriminator. */
function referencesIn(schema: Record<string, unknown>, keyword: string): string[] {
  if (keyword === '$ref') return [String(schema.$ref)];
  if (keyword !== 'discriminator') return /^\$(dynamic|recursive)Ref$/.test(keyword) ? ['#?'] : [];
  const mapped = Object.values(valueAt(schema.discriminator, ['mapping']) ?? {}).map(String);
  return schema.oneOf || schema.anyOf ? mapped.map((text) => (text.includes('#') ? text : '#?')) : ['#?'];
}

function unwrapped(value: unknown): unknown {
  return isWrapper(value) ? unwrapped(value.schema) : value;
}

function pruned(schema: unknown, isInWhole: boolean, reader: Reader): unknown {
  if (Array.isArray(schema)) return schema.map((each) => pruned(each, isInWhole, reader));
  if (!isInWhole) reader.pass(isObject(schema) ? schema : {});
  if (!isObject(schema)) return schema;
  const isWhole = isInWhole || isEntangled(schema);
  // No message is valid without a required property, so one that nothing satisfies would hide every break.
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const members = (holder: Record<string, unknown>): unknown[] =>
    Object.keys(holder).flatMap((name) => {
      const mark = reader.way.properties.get(name);
      const isAll = isWhole || (mark ?? required.has(name));
      return isAll || mark !== undefined ? [name, pruned(holder[name], isAll, reader)] : [];
    });
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (LEFT_OUT.has(keyword)) return [];
    for (const reference of referencesIn(schema, keyword)) reader.follow(reference, isWhole);
    if (NAME_HOLDERS.has(keyword) && isObject(value)) return [keyword, members(value)];
    const isAll = isWhole || keyword === 'additionalProperties';
    return [keyword, SCHEMA_HOLDERS.has(keyword) ? pruned(value, isAll, reader) : value];
  });
}

function isEntangled(schema: Record<string, unknown>): boolean {
  return ENTANGLING.some((keyword) => keyword in schema) || Array.isArray(schema.items);
}

/** Whether a schema on the way is sure to leave the names that were added free. */
function takesAddition(schema: Record<string, unknown>, way: Way, { jsonSchema, wanted }: CompareOptions): boolean {
  const { properties = {}, required, additionalProperties = true } = schema;
  const names = Object.keys(properties ?? {});
  const isAdded = (name: unknown): boolean => way.properties.get(String(name)) === true;
  if (isEntangled(schema) || [names, required].flat().some(isAdded)) return false;
  if (additionalProperties === false) return way.addsToClosed || wanted?.includes('forward') === false;
  const leadsOn = '$ref' in schema || 'allOf' in schema || (schema.type === 'array' && 'items' in schema);
  return additionalProperties === true && (names.length > 0 ? jsonSchema === 'declared' : leadsOn);
}
