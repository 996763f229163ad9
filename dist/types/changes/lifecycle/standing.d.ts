import type { Pointer } from '../../formats/documents/document.js';
import type { Annotated } from '../../formats/format.js';
import type { Entry, SubjectRecord } from '../../records/record.js';
import { type Day } from '../../support/days.js';
import type { Location } from '../../support/vocabulary.js';
/** What one record says of an event, a topic or a field. */
export interface Statement {
    record: SubjectRecord;
    entry: Entry;
    pointer: Pointer;
}
/** Where something is in its lifecycle, by its records and the marks in its schema together. */
export interface Standing {
    experimental: boolean;
    deprecated: boolean;
    /** The latest date that anything gives, since consumers may have seen only that one. */
    sunset?: Day;
    /** A mark's date that is no calendar day. */
    unreadableSunset?: string;
    /** The first statement that deprecates it. Absent when only a mark does. */
    announcement?: Statement;
    reason?: string;
    replacement: string[];
    classification?: string;
    statements: readonly Statement[];
    locate(key?: keyof Entry): Location;
}
export declare function standingOf(marks: Annotated, statements: readonly Statement[]): Standing;
export declare function sunsetHasCome({ sunset }: Standing, today: Day): boolean;
export declare function suggestedSunset(today: Day, noticeDays: number): Day;
