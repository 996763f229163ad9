import type { SourceFile } from '../../snapshots/snapshot.js';
import type { Location } from '../../support/vocabulary.js';
import type { Problem } from '../format.js';
import { type Span } from '../lines.js';
export type Pointer = readonly (string | number)[];
/** One JSON or YAML document. Its objects are plain, so look keys up with `valueAt` or `Object.hasOwn`. */
export interface Document {
    file: SourceFile;
    value: unknown;
    /** Where a value stands in the text, and its key if it has one. Also the way to a number's exact digits. */
    spanOf(pointer: Pointer): (Span & {
        keyStart?: number;
    }) | undefined;
}
export declare function valueAt(root: unknown, pointer: Pointer): unknown;
/** The line of the value at `pointer`, or of the nearest thing above it that exists. */
export declare function locate(document: Document, pointer: Pointer): Location;
/** The keys of a JSON Pointer such as `/definitions/a~1b`. */
export declare function parsePointer(text: string): string[];
export declare function tooDeep({ path }: SourceFile): Problem;
export declare function tooLarge({ path }: SourceFile, most?: number, unit?: string): Problem;
/** Each value follows a mark, so counting them refuses a file before its parse takes the memory. Prose has some too. */
export declare function isCrowded({ text }: SourceFile, marks: RegExp): boolean;
/** Counts a file's documents as later stages will walk them, with each YAML alias expanded. */
export declare function pastLimits(file: SourceFile, roots: unknown[]): Problem | undefined;
