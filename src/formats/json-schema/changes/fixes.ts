import { valueAt } from '../../documents/document.js';
import { copyMember, insertValue, removeMember, setMember } from '../../documents/members.js';
import { type Draft, draftOf } from '../../drafts.js';
import { migrations } from '../../migrations.js';
import type { Schema } from '../model/schema.js';
import { textOf, type Value } from '../model/values.js';
import type { Place } from './place.js';

export const CONSUMERS_FIRST = 'Update every consumer before a producer makes use of it.';

export function migrationAt({ field }: Pick<Place, 'field'>): string {
  return field === undefined ? migrations.newEventType() : migrations.expandMigrateContract(field);
}

/** Gives a keyword this value, or with none, takes the keyword out. */
export function keywordEdit(schema: Schema, keyword: string, value: Value | undefined): Draft | undefined {
  if (value === undefined) return removeMember(schema, keyword);
  return setMember(schema, keyword, Array.isArray(value) ? value.map(textOf) : textOf(value));
}

const listIn = ({ document, pointer }: Schema, keyword: string): Pick<Schema, 'document' | 'pointer'> => ({
  document,
  pointer: [...pointer, keyword],
});

/** Takes a name out of `required`. */
export function requiredEdit(holder: Schema, name: string): Draft | undefined {
  const names = (holder.raw.required as unknown[]).map(String);
  if (names.every((each) => each === name)) return removeMember(holder, 'required');
  return removeMember(listIn(holder, 'required'), names.indexOf(name));
}

/** Puts a value back in a list, where it stood in `order`. */
export function listEdit(holder: Schema, keyword: string, value: Value, order: readonly Value[]): Draft | undefined {
  const list = holder.raw[keyword];
  if (!Array.isArray(list)) return setMember(holder, keyword, [textOf(value)]);
  const texts = order.map(textOf);
  const earlier = new Set(texts.slice(0, texts.indexOf(textOf(value))));
  const previous = list.findLastIndex((each) => earlier.has(JSON.stringify(each)));
  return insertValue(listIn(holder, keyword), previous < 0 ? undefined : previous, textOf(value));
}

/** Puts a removed property back as it was written, and as required as it was. */
export function propertyEdit({ before, after }: Place, name: string): Draft | undefined {
  const namesIn = ({ raw }: Schema): string[] => Object.keys(valueAt(raw, ['properties']) ?? {});
  const from = before.schemas.find((schema) => namesIn(schema).includes(name));
  const holders = after.schemas.filter(({ raw }) => valueAt(raw, ['properties']));
  const to = holders.find(({ pointer }) => pointer.join() === from?.pointer.join()) ?? holders[0];
  if (!from || !to) return undefined;
  const [names, staying] = [namesIn(from), new Set(namesIn(to))];
  const previous = names.slice(0, names.indexOf(name)).findLast((each) => staying.has(each));
  const required = from.assertions.required ?? [];
  const isDropped = required.includes(name) && !to.assertions.required?.includes(name);
  return draftOf(
    copyMember(listIn(from, 'properties'), name, listIn(to, 'properties'), previous),
    isDropped ? listEdit(to, 'required', name, required) : [],
  );
}
