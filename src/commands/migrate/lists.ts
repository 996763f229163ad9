// Edits to the lists of names in records, such as `knownConsumers`.
import { type Document, type Pointer, valueAt } from '../../formats/documents/document.js';
import { type Collection, insertValue, removeMember } from '../../formats/documents/members.js';
import type { Draft } from '../../formats/drafts.js';
import { spellingOf } from '../../records/consumers/spelling.js';
import type { SubjectRecord } from '../../records/record.js';
import { code } from '../../support/words.js';
import { refuse } from '../deprecate.js';
import type { SubjectRecords } from '../subject-records.js';

/** A topic's keys stand inside `topic:` or beside it. */
export function pointerIn({ value }: Document, pointer: Pointer): Pointer {
  return valueAt(value, pointer) === undefined ? ['topic', ...pointer] : pointer;
}

export function byHand({ path }: { path: string }): never {
  return refuse(`${code(path)} shares that part through a YAML anchor. Edit it by hand.`);
}

/** The record has the list. */
export function addName(records: SubjectRecords, record: SubjectRecord, key: Pointer, name: string): Promise<void> {
  return changeList(records, record, key, (list, names) =>
    names.includes(spellingOf(name))
      ? []
      : insertValue(list, names.length > 0 ? names.length - 1 : undefined, JSON.stringify(name)),
  );
}

export function removeName(records: SubjectRecords, record: SubjectRecord, key: Pointer, name: string): Promise<void> {
  return changeList(records, record, key, (list, names) => {
    const index = names.indexOf(spellingOf(name));
    return index < 0 ? [] : removeMember(list, index);
  });
}

async function changeList(
  records: SubjectRecords,
  record: SubjectRecord,
  key: Pointer,
  draft: (list: Collection, names: readonly string[]) => Draft | undefined,
): Promise<void> {
  const isDone = await records.change(record, (document) => {
    const pointer = pointerIn(document, key);
    const names = (valueAt(document.value, pointer) as unknown[]).map((name) => spellingOf(String(name)));
    return draft({ document, pointer }, names);
  });
  if (!isDone) byHand(record);
}
