// Drafts of fixes, in JSON, YAML and IDL.
import { extensionOf } from '../../support/paths.js';
import { copyMember, insertValue, listText, setMember } from '../documents/members.js';
import {
  copyStatement,
  type Draft,
  draftOf,
  gapAt,
  indentAt,
  inserting,
  matchAt,
  replacing,
  type Statement,
} from '../drafts.js';
import type { Span } from '../lines.js';
import {
  below,
  branchesOf,
  type EnumType,
  isCollection,
  isNamed,
  type Named,
  namesIn,
  type RecordField,
  type RecordType,
  type Site,
  type Type,
} from './model.js';

function isIdl({ document }: Site): boolean {
  return extensionOf(document.file.path) === '.avdl';
}

function spanOf({ document, pointer }: Site, ...keys: (string | number)[]): Span | undefined {
  return document.spanOf([...pointer, ...keys]);
}

function textOf(site: Site, ...keys: (string | number)[]): string {
  const span = spanOf(site, ...keys);
  return span ? site.document.file.text.slice(span.start, span.end) : '';
}

export function setDefault(field: RecordField, json: string): Draft | undefined {
  const { file } = field.document;
  if (!isIdl(field)) return setMember(field, 'default', json, 'type');
  return field.default === undefined
    ? inserting(file, spanOf(field)?.end, ` = ${json}`)
    : replacing(file, spanOf(field, 'default'), json);
}

/** Numbers are copied as they were written, since a `long` may have more digits than its parsed value keeps. */
export function restoreDefault(before: RecordField, after: RecordField): Draft | undefined {
  const json = JSON.stringify(before.default);
  const hasDigits = typeof before.default === 'number' || (typeof before.default === 'object' && /\d{16}/.test(json));
  return setDefault(after, hasDigits ? textOf(before, 'default') : json);
}

/** Gives a field the one default that states no fact: empty, or null. */
export function makeOptional(field: RecordField): Draft | undefined {
  const { type } = field;
  // A default that does not suit its type still says what its author meant, and null would not.
  if (field.default !== undefined && field.default !== null) return undefined;
  if (isCollection(type) && field.default !== null) return setDefault(field, type.kind === 'array' ? '[]' : '{}');
  // Before Avro 1.12 a default must suit the first branch, so null goes first.
  const at = branchesOf(type).findIndex(({ kind }) => kind === 'null');
  const union = at < 0 ? withNull(field) : at > 0 ? putFirst(field, at) : [];
  return draftOf(union, field.default === null ? [] : setDefault(field, 'null'));
}

/** The type's own text is left alone, so that other edits can be made inside it. */
export function withNull(field: RecordField): Draft | undefined {
  const { document, type } = field;
  const { file } = document;
  const span = spanOf(field, 'type');
  const around = (open: string, close: string): Draft | undefined =>
    draftOf(inserting(file, span?.start, open), inserting(file, span?.end, close));
  if (isIdl(field))
    return type.kind === 'union'
      ? inserting(file, spanOf(field, 'type', 0)?.start, 'null, ')
      : around('union { null, ', ' }');
  if (type.kind === 'union') return insertValue(below(field, 'type'), undefined, '"null"');
  if (!span || !/^\w+:\s/.test(textOf(field, 'type')))
    return around(listText(document, ['"null"', '']).slice(0, -1), ']');
  const indent = indentAt(file, span.start);
  return replacing(file, span, `- "null"\n${indent}- ${textOf(field, 'type').replace(/\n(?=.)/g, '\n  ')}`);
}

export function putFirst(field: RecordField, index: number): Draft | undefined {
  const order = [...branchesOf(field.type).keys()].slice(0, index + 1);
  return draftOf(
    ...order.map((at) =>
      replacing(field.document.file, spanOf(field, 'type', at), textOf(field, 'type', at === 0 ? index : at - 1)),
    ),
  );
}

export function addAlias(declared: Named | RecordField, alias: string): Draft | undefined {
  const [{ aliases }, { file }, json] = [declared.node, declared.document, JSON.stringify(alias)];
  const known = Array.isArray(aliases) ? aliases.map((name) => JSON.stringify(name)) : undefined;
  if (!isIdl(declared)) {
    return known?.length
      ? insertValue(below(declared, 'aliases'), known.length - 1, json)
      : setMember(declared, 'aliases', [json], 'name');
  }
  if (known) return replacing(file, spanOf(declared, 'aliases'), `[${[...known, json].join(', ')}]`);
  const start = spanOf(declared)?.start;
  return inserting(file, start, `@aliases([${json}])${'kind' in declared ? gapAt(file, start ?? 0) : ' '}`);
}

export function setEnumDefault(type: EnumType, symbol: string): Draft | undefined {
  const { file } = type.document;
  if (!isIdl(type)) return setMember(type, 'default', JSON.stringify(symbol), 'symbols');
  if (type.default !== undefined) return replacing(file, spanOf(type, 'default'), symbol);
  const span = spanOf(type);
  return span && replacing(file, { ...span, start: span.start + textOf(type).lastIndexOf('}') }, `} = ${symbol};`);
}

/** The index in `now` of the last name that stood before this one in `order`. */
function previousOf(name: string, order: readonly string[], now: readonly string[]): number | undefined {
  const earlier = new Set(order.slice(0, order.indexOf(name)));
  const index = now.findLastIndex((each) => earlier.has(each));
  return index < 0 ? undefined : index;
}

/** Puts a symbol back where it stood in `order`. */
export function addSymbol(type: EnumType, symbol: string, order: readonly string[]): Draft | undefined {
  const previous = previousOf(symbol, order, [...type.symbols]);
  if (!isIdl(type)) return insertValue(below(type, 'symbols'), previous, JSON.stringify(symbol));
  const [{ file }, span] = [type.document, spanOf(type, 'symbols', previous ?? 0)];
  const gap = gapAt(file, span?.start ?? 0);
  return previous === undefined
    ? inserting(file, span?.start, `${symbol},${gap}`)
    : inserting(file, span?.end, `,${gap}${symbol}`);
}

/** Puts a removed field back, where and as it was written. */
export function putBack(field: RecordField, from: RecordType, to: RecordType): Draft | undefined {
  const [order, now] = [from, to].map(({ fields }) => fields.map(({ name }) => name)) as [string[], string[]];
  const [index, previous] = [order.indexOf(field.name), previousOf(field.name, order, now)];
  if (isIdl(from) !== isIdl(to) || definesAgain(field, to)) return undefined;
  if (!isIdl(to)) return copyMember(below(from, 'fields'), index, below(to, 'fields'), previous);
  const [statement, after] = [statementOf(from, index), endOfField(to, previous ?? -1)];
  return statement && after ? copyStatement(from.document.file, statement, to.document.file, { after }) : undefined;
}

/** Whether its text defines a type whose definition has since moved to another field. Avro refuses a second one. */
function definesAgain(field: RecordField, to: RecordType): boolean {
  const definedIn = ({ document, pointer }: Site, types: readonly Type[]): Set<string> => {
    const found = new Set(types.flatMap(namesIn));
    for (const type of found)
      if (type.kind === 'record') for (const each of type.fields.flatMap(({ type }) => namesIn(type))) found.add(each);
    const inside = [...found].filter(
      (type) => isNamed(type) && type.document === document && pointer.every((key, at) => type.pointer[at] === key),
    );
    return new Set(inside.map(({ name }) => name));
  };
  const own = definedIn(field, [field.type]);
  return own.size > 0 && [...definedIn({ ...to, pointer: [] }, [to])].some((name) => own.has(name));
}

/** In IDL: past a field's semicolon, or for -1, past the record's opening brace. */
function endOfField(record: RecordType, index: number): number | undefined {
  const field = record.fields[index];
  const end = (field ? spanOf(field) : spanOf(record, 'name'))?.end;
  const mark = end && matchAt(record.document.file, end, /\s*[;{]/y);
  return mark ? end + mark.length : undefined;
}

function statementOf(record: RecordType, index: number): Statement | undefined {
  const [lead, end] = [endOfField(record, index - 1), endOfField(record, index)];
  const start = spanOf(record.fields[index] as RecordField, 'type')?.start;
  return lead && start && end ? { lead, start, end } : undefined;
}
