import type { SourceFile } from '../sources/snapshot.js';
import { cached, countBelow } from '../support/collections.js';

/** Offsets into a file's text; `end` is past the last character. */
export interface Span {
  start: number;
  end: number;
}

const lineStarts = new WeakMap<SourceFile, number[]>();

const hostLines = new WeakMap<SourceFile, (offset: number) => number>();

/** A text that the file at `path` holds in another form, such as a string. Its lines are that file's. */
export function heldIn(path: string, text: string, hostLine: (offset: number) => number): SourceFile {
  const file = { path, text, oversized: false };
  hostLines.set(file, hostLine);
  return file;
}

function startsOf(file: SourceFile): number[] {
  return cached(lineStarts, file, () => {
    const found = [0];
    for (let end = file.text.indexOf('\n'); end >= 0; end = file.text.indexOf('\n', end + 1)) found.push(end + 1);
    return found;
  });
}

export function lineAt(file: SourceFile, offset: number): number {
  return hostLines.get(file)?.(offset) ?? countBelow(startsOf(file), offset + 1);
}

export function startOfLine(file: SourceFile, line: number): number {
  return startsOf(file)[line - 1] ?? file.text.length;
}

/** The line that holds the offset, without its line feed. */
export function lineAround(file: SourceFile, offset: number): Span {
  const starts = startsOf(file);
  const next = countBelow(starts, offset + 1);
  return { start: starts[next - 1] ?? 0, end: (starts[next] ?? file.text.length + 1) - 1 };
}
