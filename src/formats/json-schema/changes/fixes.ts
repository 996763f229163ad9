import type { Edit } from '../../../support/vocabulary.js';
import { editOf } from '../../lines.js';
import { migrations } from '../../migrations.js';
import type { Schema } from '../model/schema.js';
import { isComposite, textOf, type Value } from '../model/values.js';
import type { Place } from './place.js';

export const CONSUMERS_FIRST = 'Update every consumer before a producer makes use of it.';

export function migrationAt({ field }: Pick<Place, 'field'>): string {
  return field === undefined ? migrations.newEventType() : migrations.expandMigrateContract(field);
}

/** The edit that gives a keyword this value, or with none, takes the keyword out. JSON is valid in YAML too. */
export function keywordEdit(schema: Schema, keyword: string, value: Value | undefined): Edit | undefined {
  const { file } = schema.document;
  const { text } = file;
  const span = schema.document.spanOf([...schema.pointer, keyword]);
  const around = schema.document.spanOf(schema.pointer);
  if (span?.keyStart === undefined || !around) return undefined;
  const start = span.keyStart;
  const end = start + text.slice(start, span.end).trimEnd().length;
  const replace = (from: number, to: number, replacement: string): Edit | undefined =>
    editOf(file, { start: from, end: to }, replacement);
  if (value !== undefined)
    return replace(start, end, `${text.slice(start, text.indexOf(':', start))}: ${spaced(value)}`);

  if (text[around.start] === '{') {
    const following = /^\s*,\s*/.exec(text.slice(end, around.end));
    if (following) return replace(start, end + following[0].length, '');
    const preceding = text.slice(around.start, start).trimEnd();
    return replace(preceding.endsWith(',') ? around.start + preceding.length - 1 : start, end, '');
  }
  if (Object.keys(schema.raw).length === 1) return replace(start, end, '{}');
  const isFirst = start === around.start;
  const from = isFirst ? start : text.lastIndexOf('\n', start);
  const lineEnd = `${text}\n`.indexOf('\n', end);
  return replace(from, isFirst ? lineEnd + text.slice(lineEnd).search(/\S/) : lineEnd, '');
}

/** The edit that takes a name out of `required`, and leaves the list's layout and the other names' comments alone. */
export function requiredEdit(holder: Schema, name: string): Edit | undefined {
  const names = (holder.raw.required as unknown[]).map(String);
  const rest = names.filter((each) => each !== name);
  const at = names.indexOf(name);
  const [previous, own, next] = [at - 1, at, at + 1].map((index) =>
    index in names ? holder.document.spanOf([...holder.pointer, 'required', index]) : undefined,
  );
  if (!own || rest.length === 0 || rest.length < names.length - 1)
    return keywordEdit(holder, 'required', rest.length > 0 ? rest : undefined);
  const { file } = holder.document;
  const lineStart = file.text.lastIndexOf('\n', own.start);
  if (file.text.slice(lineStart, own.start).trim() === '-')
    return editOf(file, { start: lineStart, end: `${file.text}\n`.indexOf('\n', own.start) }, '');
  const span = next ? { start: own.start, end: next.start } : previous && { start: previous.end, end: own.end };
  return span && editOf(file, span, '');
}

function spaced(value: Value): string {
  return isComposite(value) && Array.isArray(value) ? `[${value.map(textOf).join(', ')}]` : textOf(value);
}
