import type { Pointer } from '../formats/documents/document.js';
import { type ContractRecord, type DualPublishRecord } from './record.js';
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
export declare function referencesOf(record: ContractRecord): Reference[];
/** Whether it is the topic that a dual publish moves, rather than the event or its schema. */
export declare function movesTopic({ oldEvent, newEvent, oldSchema, newSchema }: DualPublishRecord): boolean;
/** One end of a dual publish, as people know it: by what tells it from the other. */
export declare function endOf(record: DualPublishRecord, end: 'old' | 'new'): string;
/** Names a record, alike on both sides of a change and wherever its file is. */
export declare function titleOf(record: ContractRecord): string;
