// Edits to the members of a list or map, in JSON and in YAML, laid out as their neighbours are.
import {
  type Draft,
  draftOf,
  gapAt,
  indentAt,
  inserting,
  leadsItsLine,
  matchAt,
  reindented,
  replacing,
} from '../drafts.js';
import { lineAround, type Span } from '../lines.js';
import { type Document, type Pointer, valueAt } from './document.js';

/** A list or a map. */
export interface Collection {
  document: Document;
  pointer: Pointer;
}

type Key = string | number;

/** From its key or its dash, if it has one. */
interface Member extends Span {
  valueStart: number;
}

/** A member's text. `indent` is that of the line it was taken from, and the comments are those around it there. */
interface Written {
  text: string;
  indent?: string;
  above?: string;
  beside?: string;
}

const LINE_COMMENT = /[ \t]*((\/\/|#).*)?(?=\n|$)/y;
const COMMA_AND_COMMENT = /[ \t]*,[ \t]*((\/\/|#).*)?(?=\n)/y;

/** In brackets, as all JSON is. */
function isFlow({ document, pointer }: Collection): boolean {
  return /[[{]/.test(document.file.text[document.spanOf(pointer)?.start ?? -1] ?? '');
}

function keysOf({ document, pointer }: Collection): Key[] {
  const value = valueAt(document.value, pointer) ?? {};
  return Array.isArray(value) ? [...value.keys()] : Object.keys(value);
}

function memberOf(collection: Collection, key: Key | undefined): Member | undefined {
  const { document, pointer } = collection;
  const { text } = document.file;
  const span = key === undefined ? undefined : document.spanOf([...pointer, key]);
  if (!span) return undefined;
  const start = span.keyStart ?? (isFlow(collection) ? span.start : text.lastIndexOf('-', span.start - 1));
  return { start, end: start + text.slice(start, span.end).trimEnd().length, valueStart: span.start };
}

/** In YAML's blocks it is the column that counts, also after a dash. */
function indentOf(collection: Collection, { start }: Member): string {
  const { file } = collection.document;
  return isFlow(collection) ? indentAt(file, start) : ' '.repeat(start - lineAround(file, start).start);
}

function isMinified({ file }: Document): boolean {
  return /^\s*[[{]+"[^"]*":\S/.test(file.text.slice(0, 200));
}

/** A list of JSON texts, in brackets. */
export function listText(document: Document, items: readonly string[]): string {
  return `[${items.join(isMinified(document) ? ',' : ', ')}]`;
}

/** After the member `previous`, or with none, first. */
function insertMember(collection: Collection, previous: Key | undefined, written: Written): Draft | undefined {
  const { document, pointer } = collection;
  const { file } = document;
  const neighbour = memberOf(collection, previous ?? keysOf(collection)[0]);
  if (!neighbour) return isFlow(collection) ? filling(document, document.spanOf(pointer), written) : undefined;
  const indent = indentOf(collection, neighbour);
  const moved = (text = ''): string => reindented(text, written.indent ?? '', indent);
  const [text, above, beside = ''] = [moved(written.text), moved(written.above), written.beside];
  if (!isFlow(collection)) {
    return previous === undefined
      ? inserting(file, neighbour.start, `${above && `${above.trimStart()}\n${indent}`}${text}${beside}\n${indent}`)
      : inserting(file, lineAround(file, neighbour.end).end, `${above}\n${indent}${text}${beside}`);
  }
  const isAlone = leadsItsLine(file, neighbour.start);
  const gap = isAlone || !isMinified(document) ? gapAt(file, neighbour.start) : '';
  if (previous === undefined) return inserting(file, neighbour.start, `${text},${gap}`);
  // A comment at the end of the neighbour's line stays with it.
  const [withComma, last] = [COMMA_AND_COMMENT, LINE_COMMENT].map((rest) => matchAt(file, neighbour.end, rest));
  if (isAlone && withComma) return inserting(file, neighbour.end + withComma.length, `${above}${gap}${text},${beside}`);
  if (!isAlone || !last?.trim()) return inserting(file, neighbour.end, `,${isAlone ? above : ''}${gap}${text}`);
  return draftOf(inserting(file, neighbour.end, ','), inserting(file, neighbour.end + last.length, gap + text));
}

function filling({ file }: Document, span: Span | undefined, { text, indent }: Written): Draft | undefined {
  if (!span) return undefined;
  const inside = indent ? `\n${indent}${text}\n${indentAt(file, span.start)}` : text;
  return replacing(file, span, file.text[span.start] + inside + file.text[span.end - 1]);
}

/** Whether a member's key or text stands with no quotes, as YAML allows. */
function isBare({ file }: Document, offset: number | undefined): boolean {
  return /[a-z_$]/i.test(file.text[offset ?? -1] ?? '');
}

function bare(json: string): string {
  return /^"(?!(true|false|null|yes|no|on|off|y|n)")[a-z_][\w.-]*"$/i.test(json) ? json.slice(1, -1) : json;
}

/** Adds JSON text to a list. */
export function insertValue(list: Collection, previous: number | undefined, json: string): Draft | undefined {
  const text = isBare(list.document, memberOf(list, previous ?? 0)?.valueStart) ? bare(json) : json;
  return insertMember(list, previous, { text: isFlow(list) ? text : `- ${text}` });
}

/** Gives a key JSON text, or a list of such. A new key goes after `beside`, or last. */
export function setMember(
  map: Collection,
  key: string,
  value: string | readonly string[],
  beside = keysOf(map).at(-1),
): Draft | undefined {
  const { document } = map;
  const { text } = document.file;
  const own = memberOf(map, key);
  const model = own ?? memberOf(map, beside);
  const isYaml = isBare(document, model?.start);
  const spelt = (json: string): string => (isYaml && (!own || isBare(document, own.valueStart)) ? bare(json) : json);
  const json = typeof value === 'string' ? spelt(value) : listText(document, value.map(spelt));
  const colon = (model && /[ \t]*:[ \t]*$/.exec(text.slice(model.start, model.valueStart))?.[0]) ?? ': ';
  const member = `${isYaml ? key : JSON.stringify(key)}${isYaml ? ': ' : colon}${json}`;
  return own ? replacing(document.file, own, member) : insertMember(map, beside, { text: member });
}

export function removeMember(collection: Collection, key: Key): Draft | undefined {
  const { file } = collection.document;
  const keys = keysOf(collection);
  const at = keys.indexOf(key);
  const [previous, own, next] = [at - 1, at, at + 1].map((index) => memberOf(collection, keys[index]));
  if (!own || at < 0) return undefined;
  const cut = (start: number, end: number): Draft | undefined => replacing(file, { start, end }, '');
  const isBlock = !isFlow(collection);
  if (!previous && !next) return replacing(file, own, isBlock ? (typeof key === 'number' ? '[]' : '{}') : '');
  const rest = matchAt(file, own.end, isBlock ? LINE_COMMENT : COMMA_AND_COMMENT);
  if (rest !== undefined && leadsItsLine(file, own.start) && own.start > 0)
    return cut(lineAround(file, own.start).start - 1, own.end + rest.length);
  if (next) return cut(own.start, next.start);
  const { end } = previous as Member;
  const comment = matchAt(file, end, COMMA_AND_COMMENT);
  if (!comment || !/[#/]/.test(comment)) return cut(end, own.end);
  const comma = end + comment.indexOf(',');
  return draftOf(cut(comma, comma + 1), cut(end + comment.length, own.end));
}

/** Copies a member as it was written, with its comments, to after `previous`. */
export function copyMember(from: Collection, key: Key, to: Collection, previous: Key | undefined): Draft | undefined {
  const { file } = from.document;
  const own = memberOf(from, key);
  if (!own) return undefined;
  const text = file.text.slice(own.start, own.end);
  if (isFlow(from) !== isFlow(to)) {
    // YAML writes a map that has lost its last member as `{}`.
    const empty = isFlow(to) && keysOf(to).length === 0 ? to.document.spanOf(to.pointer) : undefined;
    const colon = empty && to.document.file.text.lastIndexOf(':', empty.start) + 1;
    return empty && replacing(to.document.file, { ...empty, start: colon ?? 0 }, `\n${indentOf(from, own)}${text}`);
  }
  const isAlone = leadsItsLine(file, own.start);
  const beside = matchAt(file, own.end, isFlow(from) ? COMMA_AND_COMMENT : LINE_COMMENT)?.replace(/^\s*,/, '');
  const above = isAlone ? commentsAbove(from.document, own.start) : '';
  return insertMember(to, previous, {
    text,
    indent: isAlone || text.includes('\n') ? indentOf(from, own) : undefined,
    above: above.trim() && to.document.file.text.includes(above) ? '' : above,
    beside,
  });
}

/** With the blank lines among them, each after its line feed. */
function commentsAbove({ file }: Document, offset: number): string {
  const end = lineAround(file, offset).start - 1;
  let start = end;
  while (start > 0 && matchAt(file, lineAround(file, start).start, LINE_COMMENT) !== undefined)
    start = lineAround(file, start).start - 1;
  return file.text.slice(Math.max(start, 0), Math.max(end, 0));
}
