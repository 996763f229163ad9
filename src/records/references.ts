import type { Pointer } from '../formats/documents/document.js';
import { type ContractRecord, type DualPublishRecord, fileOf } from './record.js';

/** A place where a record names an event or a topic. */
export interface Reference {
  record: ContractRecord;
  role: 'subject' | 'replacement' | 'publishedTo' | 'reads' | 'old' | 'new' | 'translated' | 'upcast';
  of: 'event' | 'topic' | 'either';
  name: string;
  /** The repository path of a schema that goes with the name. */
  schema?: string;
  /** What a consumer uses of it. */
  fields?: readonly string[];
  pointer: Pointer;
}

export function referencesOf(record: ContractRecord): Reference[] {
  const to = (
    role: Reference['role'],
    of: Reference['of'],
    name: string | undefined,
    pointer: Pointer,
    schema?: string,
    fields?: string[],
  ): Reference[] =>
    name ? [{ record, role, of, name, pointer, schema: schema && fileOf(record, schema), fields }] : [];
  switch (record.kind) {
    case 'event':
    case 'topic':
      return [
        ...to('subject', record.kind, record.name, [record.kind === 'event' ? 'eventType' : 'name'], record.schema),
        ...(record.replacement ?? []).flatMap((name, index) =>
          to('replacement', 'either', name, ['replacement', index]),
        ),
        ...(record.publishedTo ?? []).flatMap((name, index) =>
          to('publishedTo', 'topic', name, ['publishedTo', index]),
        ),
      ];
    case 'consumer':
      return (record.reads ?? []).flatMap(({ eventType, topic, schema, fields }, index) => [
        ...to('reads', 'event', eventType, ['reads', index], schema, fields),
        ...to('reads', 'topic', topic, ['reads', index]),
      ]);
    case 'dualPublish':
      return (['old', 'new'] as const).flatMap((end) => [
        ...to(end, 'event', record[`${end}Event`], [`${end}Event`], record[`${end}Schema`]),
        ...to(end, 'topic', record[`${end}Topic`], [`${end}Topic`]),
      ]);
    case 'translation':
      return [
        ...to('translated', 'topic', record.sourceTopic, ['sourceTopic']),
        ...to('translated', 'topic', record.targetTopic, ['targetTopic']),
        ...to('translated', 'event', record.eventType, ['eventType']),
      ];
    case 'upcaster':
      return to('upcast', 'event', record.eventType, ['eventType']);
    case 'envelope':
      return [];
  }
}

/** Whether it is the topic that a dual publish moves, rather than the event or its schema. */
export function movesTopic({ oldEvent, newEvent, oldSchema, newSchema }: DualPublishRecord): boolean {
  return oldEvent === newEvent && oldSchema === newSchema;
}

/** One end of a dual publish, as people know it: by what tells it from the other. */
export function endOf(record: DualPublishRecord, end: 'old' | 'new'): string {
  if (movesTopic(record)) return record[`${end}Topic`] ?? record[`${end}Event`] ?? '';
  const [event = '', schema] = [record[`${end}Event`], record[`${end}Schema`]];
  return record.oldEvent === record.newEvent && schema ? `${event} (${schema})` : event;
}

/** Names a record, alike on both sides of a change and wherever its file is. */
export function titleOf(record: ContractRecord): string {
  switch (record.kind) {
    case 'dualPublish':
      return `${endOf(record, 'old')} to ${endOf(record, 'new')}`;
    case 'translation':
      return `${record.sourceTopic} to ${record.targetTopic}`;
    case 'upcaster':
      return record.eventType;
    case 'envelope':
      return record.schema;
    default:
      return record.name;
  }
}
