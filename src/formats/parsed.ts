import type { SourceFile } from '../snapshots/snapshot.js';
import { cached } from '../support/collections.js';
import { limits } from '../support/limits.js';
import type { Problem } from './format.js';

export type Parsed<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

/** Wraps a parser so that it runs once for a file, on both sides together, and never on what is not readable text. */
export function parsedOnce<Value>(parse: (file: SourceFile) => Parsed<Value>): (file: SourceFile) => Parsed<Value> {
  const results = new WeakMap<SourceFile, Parsed<Value>>();
  return (file) => cached(results, file, () => unreadable(file) ?? parse(file));
}

function unreadable({ path, text, oversized }: SourceFile): { problem: Problem } | undefined {
  if (oversized) {
    const message = `The file is larger than the limit of ${limits.fileBytes / 2 ** 20} MiB.`;
    return { problem: { path, message, pastLimit: true } };
  }
  if (!text.includes('\0')) return undefined;
  return { problem: { path, line: 1, message: 'The file holds NUL bytes, as UTF-16 does. Save it as UTF-8.' } };
}
