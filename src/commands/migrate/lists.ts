// Edits to the lists of names in records, such as `knownConsumers`.
import { type Document, type Pointer, valueAt } from '../../formats/documents/document.js';
import { insertValue, removeMember } from '../../formats/documents/members.js';
import { spellingOf } from '../../records/consumers/spelling.js';
import type { SubjectRecord } from '../../records/record.js';
import { code } from '../../support/words.js';
import { refuse } from '../deprecate.js';
import type { SubjectRecords } from '../subject-records.js';

/** A topic's keys stand inside `topic:` or beside it. */
export function pointerIn({ value }: Document, pointer: Pointer): Pointer {
  return valueAt(value, pointer) === undefined ? ['topic', ...pointer] : pointer;
}

function namesAt(document: Document, pointer: Pointer): string[] {
  return (valueAt(document.value, pointer) as unknown[]).map((name) => spellingOf(String(name)));
}

export function byHand({ path }: { path: string }): never {
  return refuse(`${code(path)} shares that part through a YAML anchor. Edit it by hand.`);
}

/** The record has the list. */
export async function addName(
  records: SubjectRecords,
  record: SubjectRecord,
  key: Pointer,
  name: string,
): Promise<void> {
  const isDone = await records.change(record, (document) => {
    const pointer = pointerIn(document, key);
    const names = namesAt(document, pointer);
    if (names.includes(spellingOf(name))) return [];
    return insertValue({ document, pointer }, names.length > 0 ? names.length - 1 : undefined, JSON.stringify(name));
  });
  if (!isDone) byHand(record);
}

export async function removeName(
  records: SubjectRecords,
  record: SubjectRecord,
  key: Pointer,
  name: string,
): Promise<void> {
  const isDone = await records.change(record, (document) => {
    const pointer = pointerIn(document, key);
    const index = namesAt(document, pointer).indexOf(spellingOf(name));
    return index < 0 ? [] : removeMember({ document, pointer }, index);
  });
  if (!isDone) byHand(record);
}
