// Exact fixes, in JSON and in IDL. Each gives undefined where the text offers no sure place for it.
import { extensionOf } from '../../support/paths.js';
import type { Edit } from '../../support/vocabulary.js';
import { editOf, type Span } from '../lines.js';
import {
  branchesOf,
  type Declared,
  type EnumType,
  isCollection,
  type Named,
  type RecordField,
  type Site,
} from './model.js';

/** An edit holds whole lines, and a minified file is one line. */
const LONGEST_EDIT = 10_000;

interface Splice extends Span {
  text: string;
}

function isIdl({ document }: Site): boolean {
  return extensionOf(document.file.path) === '.avdl';
}

function spanOf({ document, pointer }: Site, ...keys: (string | number)[]): (Span & { keyStart?: number }) | undefined {
  return document.spanOf([...pointer, ...keys]);
}

function textOf({ document }: Site, span?: Span): string {
  return span ? document.file.text.slice(span.start, span.end) : '';
}

function isBlockYaml(site: Site): boolean {
  return !isIdl(site) && !textOf(site, spanOf(site)).startsWith('{');
}

function replace(span: Span | undefined, text: string): Splice | undefined {
  return span && { start: span.start, end: span.end, text };
}

function insert(offset: number | undefined, text: string): Splice | undefined {
  return offset === undefined ? undefined : { start: offset, end: offset, text };
}

function editFrom(site: Site, ...splices: (Splice | undefined)[]): Edit | undefined {
  const parts = splices.filter((splice) => splice !== undefined).sort((a, b) => a.start - b.start);
  const [first] = parts;
  if (!first || parts.length < splices.length || isBlockYaml(site)) return undefined;
  let [text, end] = ['', first.start];
  for (const part of parts) {
    text += textOf(site, { start: end, end: part.start }) + part.text;
    end = part.end;
  }
  const edit = editOf(site.document.file, { start: first.start, end }, text);
  return edit && edit.text.length <= LONGEST_EDIT ? edit : undefined;
}

/** The white space to put before a new neighbour of what starts at `offset`. */
function gapBefore({ document }: Site, offset: number): string {
  const { text } = document.file;
  const lead = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return lead.trim() === '' ? `\n${lead}` : ' ';
}

/** Sets a JSON attribute; a new one goes after `beside`. */
function attribute(declared: Declared, key: string, json: string, beside: string): Splice | undefined {
  if (declared.node[key] !== undefined) return replace(spanOf(declared, key), json);
  const span = spanOf(declared, beside);
  return span && insert(span.end, `,${gapBefore(declared, span.keyStart ?? span.start)}"${key}": ${json}`);
}

function fieldDefault(field: RecordField, value: unknown): Splice | undefined {
  const json = JSON.stringify(value);
  if (!isIdl(field) || field.default !== undefined) return attribute(field, 'default', json, 'type');
  return insert(spanOf(field)?.end, ` = ${json}`);
}

export function setDefault(field: RecordField, value: unknown): Edit | undefined {
  if (!isBlockYaml(field) || field.default !== undefined) return editFrom(field, fieldDefault(field, value));
  const { file } = field.document;
  const name = spanOf(field, 'name');
  if (name?.keyStart === undefined) return undefined;
  const indent = ' '.repeat(name.keyStart - file.text.lastIndexOf('\n', name.keyStart) - 1);
  const end = `${file.text}\n`.indexOf('\n', name.end);
  return editOf(file, { start: end, end }, `\n${indent}default: ${JSON.stringify(value)}`);
}

/** Gives a field the one default that states no fact: empty, or null. */
export function makeOptional(field: RecordField): Edit | undefined {
  const { type } = field;
  if (isCollection(type)) return setDefault(field, type.kind === 'array' ? [] : {});
  const whole = textOf(field, spanOf(field, 'type'));
  const branches = type.kind === 'union' ? type.branches : [type];
  if (branches[0]?.kind === 'null') return setDefault(field, null);
  // Before Avro 1.12 a default must suit the first branch, so null goes first.
  const others = branches.flatMap(({ kind }, index) =>
    kind === 'null' ? [] : [type.kind === 'union' ? textOf(field, spanOf(field, 'type', index)) : whole],
  );
  return editFrom(field, asUnion(field, [isIdl(field) ? 'null' : '"null"', ...others]), fieldDefault(field, null));
}

export function putFirst(field: RecordField, index: number): Edit | undefined {
  const branches = branchesOf(field.type).map((_, at) => textOf(field, spanOf(field, 'type', at)));
  return editFrom(field, asUnion(field, [...branches.splice(index, 1), ...branches]));
}

function asUnion(field: RecordField, branches: readonly string[]): Splice | undefined {
  return replace(spanOf(field, 'type'), isIdl(field) ? `union { ${branches.join(', ')} }` : `[${branches.join(', ')}]`);
}

export function addAlias(declared: Named | RecordField, alias: string): Edit | undefined {
  const { aliases } = declared.node;
  const json = `[${[...(Array.isArray(aliases) ? aliases : []), alias].map((name) => JSON.stringify(name)).join(', ')}]`;
  if (!isIdl(declared) || aliases) return editFrom(declared, attribute(declared, 'aliases', json, 'name'));
  const start = spanOf(declared)?.start;
  const gap = 'kind' in declared && start !== undefined ? gapBefore(declared, start) : ' ';
  return editFrom(declared, insert(start, `@aliases(${json})${gap}`));
}

export function setEnumDefault(type: EnumType, symbol: string): Edit | undefined {
  if (!isIdl(type)) return editFrom(type, attribute(type, 'default', JSON.stringify(symbol), 'symbols'));
  if (type.default !== undefined) return editFrom(type, replace(spanOf(type, 'default'), symbol));
  const span = spanOf(type);
  const brace = span && span.start + textOf(type, span).lastIndexOf('}');
  return editFrom(
    type,
    span && brace !== undefined ? replace({ start: brace, end: span.end }, `} = ${symbol};`) : undefined,
  );
}

/** Puts a symbol back where it stood in `order`. */
export function addSymbol(type: EnumType, symbol: string, order: readonly string[]): Edit | undefined {
  const earlier = new Set(order.slice(0, order.indexOf(symbol)));
  const previous = [...type.symbols].findLastIndex((each) => earlier.has(each));
  const span = spanOf(type, 'symbols', Math.max(0, previous));
  if (!span) return undefined;
  const [text, gap] = [isIdl(type) ? symbol : JSON.stringify(symbol), gapBefore(type, span.start)];
  return editFrom(type, previous < 0 ? insert(span.start, `${text},${gap}`) : insert(span.end, `,${gap}${text}`));
}
