import type { SourceFile } from '../sources/snapshot.js';
import { cached, countBelow } from '../support/collections.js';
import type { Edit } from '../support/vocabulary.js';

/** Offsets into a file's text; `end` is past the last character. */
export interface Span {
  start: number;
  end: number;
}

const lineStarts = new WeakMap<SourceFile, number[]>();

const hostLines = new WeakMap<SourceFile, (offset: number) => number>();

/** A text that the file at `path` holds in another form, such as a string. Its lines are that file's, and it takes no edits. */
export function heldIn(path: string, text: string, hostLine: (offset: number) => number): SourceFile {
  const file = { path, text, oversized: false };
  hostLines.set(file, hostLine);
  return file;
}

export function lineAt(file: SourceFile, offset: number): number {
  const hostLine = hostLines.get(file);
  if (hostLine) return hostLine(offset);
  const starts = cached(lineStarts, file, () => {
    const found = [0];
    for (let end = file.text.indexOf('\n'); end >= 0; end = file.text.indexOf('\n', end + 1)) found.push(end + 1);
    return found;
  });
  return countBelow(starts, offset + 1);
}

/** The whole-line edit that puts `replacement` in the place of a span. */
export function editOf(file: SourceFile, { start, end }: Span, replacement: string): Edit | undefined {
  if (hostLines.has(file)) return undefined;
  const { path, text } = file;
  const from = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const lineEnd = text.indexOf('\n', end);
  const rest = text.slice(end, lineEnd < 0 ? undefined : lineEnd);
  return {
    path,
    line: lineAt(file, start),
    endLine: lineAt(file, end),
    text: text.slice(from, start) + replacement + rest,
  };
}
