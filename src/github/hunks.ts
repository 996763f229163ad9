// The gate judges the pull request merged with its base, and a suggestion goes by the lines of its head.
import type { Edit } from '../support/vocabulary.js';

interface Hunk {
  /** Its first line at the head. */
  line: number;
  /** As the head has them. */
  lines: string[];
}

function hunksOf(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const row of patch.split('\n')) {
    const line = /^@@ -\S+ \+(\d+)/.exec(row)?.[1];
    if (line) hunks.push({ line: Number(line), lines: [] });
    else if (/^[ +]/.test(row)) hunks.at(-1)?.lines.push(row.slice(1).replace(/^\uFEFF|\r$/g, ''));
  }
  return hunks;
}

/** The edit with the head's line numbers, if it lies within one hunk of the patch that the merged text has unchanged. */
export function inDiff(edit: Edit, patch: string, merged: readonly string[]): Edit | undefined {
  const places = hunksOf(patch).flatMap(({ line, lines }) => {
    const standsAt = (first: number): boolean => lines.every((each, index) => each === merged[first - 1 + index]);
    const room = Math.max(0, lines.length - (edit.endLine - edit.line));
    const firsts = Array.from({ length: room }, (_, index) => edit.line - index);
    return firsts.filter(standsAt).map((first) => line - first);
  });
  const shift = places.includes(0) ? 0 : places.length === 1 ? places[0] : undefined;
  return shift === undefined ? undefined : { ...edit, line: edit.line + shift, endLine: edit.endLine + shift };
}
