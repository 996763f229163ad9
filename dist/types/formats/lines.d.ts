import type { SourceFile } from '../snapshots/snapshot.js';
import type { Edit } from '../support/vocabulary.js';
/** Offsets into a file's text; `end` is past the last character. */
export interface Span {
    start: number;
    end: number;
}
export declare function lineAt(file: SourceFile, offset: number): number;
/** The whole-line edit that puts `replacement` in the place of a span. */
export declare function editOf(file: SourceFile, { start, end }: Span, replacement: string): Edit;
