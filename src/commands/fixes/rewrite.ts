// One file through several rounds of edits, and the lines of the original that each finding's edit came to replace.
import { type Draft, inOrder, spliced } from '../../formats/drafts.js';
import { lineAround, lineAt, type Span } from '../../formats/lines.js';
import { type SourceFile, sourceFile } from '../../sources/snapshot.js';
import type { Edit } from '../../support/vocabulary.js';

/** Whole lines of the present text, without the last line feed. */
interface Hunk extends Span {
  /** How much longer they are than in the original. */
  grown: number;
  causes: string[];
}

export interface Rewrite {
  original: SourceFile;
  file: SourceFile;
  hunks: readonly Hunk[];
}

export function untouched(file: SourceFile): Rewrite {
  return { original: file, file, hunks: [] };
}

/** `splices` are those of the drafts, each once. Edits that share a line become one hunk. */
export function rewritten(
  { original, file, hunks }: Rewrite,
  drafts: readonly { cause: string; draft: Draft }[],
  splices: Draft,
): Rewrite {
  const reach = drafts.map(({ cause, draft }): Hunk => {
    const start = lineAround(
      file,
      draft.reduce((least, each) => Math.min(least, each.start), Infinity),
    ).start;
    const end = lineAround(
      file,
      draft.reduce((most, each) => Math.max(most, each.end), 0),
    ).end;
    return { start, end, grown: 0, causes: [cause] };
  });
  const joined: Hunk[] = [];
  for (const hunk of inOrder([...hunks, ...reach])) {
    const last = joined.at(-1);
    if (!last || hunk.start > last.end) joined.push({ ...hunk, causes: [...hunk.causes] });
    else {
      last.end = Math.max(last.end, hunk.end);
      last.grown += hunk.grown;
      for (const cause of hunk.causes) last.causes.push(cause);
    }
  }
  const pending = inOrder(splices).reverse();
  let shift = 0;
  const moved = joined.map((hunk): Hunk => {
    const earlier = shift;
    for (let next = pending.at(-1); next && next.start <= hunk.end; next = pending.at(-1)) {
      shift += next.text.length - (next.end - next.start);
      pending.pop();
    }
    return { ...hunk, start: hunk.start + earlier, end: hunk.end + shift, grown: hunk.grown + shift - earlier };
  });
  return { original, file: sourceFile(file.path, spliced(file.text, splices)), hunks: moved };
}

/** By cause. They never overlap, so any of them can be made together. */
export function editsOf({ original, file, hunks }: Rewrite): [cause: string, edit: Edit][] {
  let shift = 0;
  return hunks.flatMap(({ start, end, grown, causes }) => {
    const line = lineAt(original, start - shift);
    shift += grown;
    const edit = { path: file.path, line, endLine: lineAt(original, end - shift), text: file.text.slice(start, end) };
    return causes.map((cause): [string, Edit] => [cause, edit]);
  });
}
