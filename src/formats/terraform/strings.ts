// What HCL's quoted strings and heredocs stand for.
import type { Span } from '../lines.js';

const ESCAPE = /\\(?:u([\da-f]{4})|U(000[\da-f]{5}|0010[\da-f]{4})|([nrt"\\]))/gi;
const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** The plain text before, between and after the interpolations of a string, which is given with its quotes or markers. */
export function textsAround(typed: string, holes: readonly Span[]): string[] {
  const isQuoted = typed.startsWith('"');
  const [start, end] = isQuoted ? [1, typed.length - 1] : [typed.indexOf('\n') + 1, typed.lastIndexOf('\n') + 1];
  const margins = typed.startsWith('<<-') ? (typed.slice(start, end).match(/^[ \t]*(?=\S)/gm) ?? []) : [];
  const margin = margins.reduce((least, { length }) => Math.min(least, length), margins[0]?.length ?? 0);
  return [...holes, { start: end, end }].map((hole, index) => {
    const previous = holes[index - 1];
    let text = typed.slice(previous?.end ?? start, hole.start);
    if (isQuoted) text = text.replace(ESCAPE, unescaped);
    else text = text.replace(new RegExp(`(${previous ? '' : '^|'}\\n)[ \\t]{0,${margin}}`, 'g'), '$1');
    if (previous && typed[previous.end - 2] === '~') text = text.trimStart();
    if (typed[hole.start + 2] === '~') text = text.trimEnd();
    return text.replace(/([$%])\1\{/g, '$1{');
  });
}

function unescaped(_: string, short?: string, long?: string, letter = ''): string {
  const digits = short ?? long;
  return digits ? String.fromCodePoint(Number.parseInt(digits, 16)) : (CONTROLS[letter] ?? letter);
}
