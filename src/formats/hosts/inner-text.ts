// A schema's text as a file of its own, whose lines are those of the host that holds it.
import type { SourceFile } from '../../sources/snapshot.js';
import { countBelow, lazy } from '../../support/collections.js';
import { heldIn, lineAt } from '../lines.js';

/** How many words of the host may have no part in the text at one place: a key, a function's name, a placeholder. */
const MOST_SKIPPED = 12;

/** `text` is what the string that begins on `line` of the host stands for. */
export function innerText(host: SourceFile, line: number, text: string): SourceFile {
  const lines = host.text.split('\n');
  const own = text.trimEnd().split('\n');
  const block = lines.slice(line, line + own.length);
  // A block that is kept as typed keeps its place, so that a suggested edit fits the host.
  if (own.every((each, index) => each.trim() === block[index]?.trim()))
    return { path: host.path, text: '\n'.repeat(line) + block.join('\n'), oversized: false };
  const places = lazy(() => aligned(text, { ...host, text: '\n'.repeat(line - 1) + lines.slice(line - 1).join('\n') }));
  return heldIn(host.path, text, (offset) => {
    const { offsets, hostLines } = places();
    return hostLines[countBelow(offsets, offset)] ?? hostLines.at(-1) ?? line;
  });
}

/** Quoting, folding and escapes change all but the words, so the words of the two are followed side by side. */
function aligned(text: string, host: SourceFile): { offsets: number[]; hostLines: number[] } {
  const theirs = Array.from(host.text.replace(/\\[nrt\\]/g, '  ').matchAll(/\w+/g));
  const [offsets, hostLines]: [number[], number[]] = [[], []];
  let next = 0;
  for (const { 0: word, index } of text.matchAll(/\w+/g)) {
    const skipped = theirs.slice(next, next + MOST_SKIPPED).findIndex(([other]) => other === word);
    if (skipped < 0) continue;
    next += skipped + 1;
    offsets.push(index);
    hostLines.push(lineAt(host, theirs[next - 1]?.index ?? 0));
  }
  return { offsets, hostLines };
}
