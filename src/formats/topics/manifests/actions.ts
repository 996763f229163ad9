// Finds the actions of Helm, Handlebars, Jinja, ERB, ytt and `${...}` templates. Nothing is ever run.

export interface Action {
  /** `open`, `else` and `close` bound a branch or a loop. `silent` is a comment or an assignment. */
  kind: 'output' | 'open' | 'else' | 'close' | 'silent';
  /** Without delimiters and trim marks, evenly spaced. */
  body: string;
  /** With its delimiters. */
  around(body: string): string;
  lineBreaks: number;
}

const OPENERS = /\{\{!--|\{\{-? ?\/\*|\{\{\{?|\{%|\{#|\$\{|%\{|<%|#@/g;
const CLOSERS = new Map([
  ['{{!--', /--~?\}\}/g],
  ['{{/*', /\*\/ ?-?\}\}/g],
  ['{{{', /\}\}\}/g],
  ['{{', /\}\}/g],
  ['{%', /%\}/g],
  ['{#', /#\}/g],
  ['${', /\}/g],
  ['%{', /\}/g],
  ['<%', /%>/g],
  ['#@', /$/gm],
]);
const COMMENTS = ['{{!--', '{{/*', '{#'];

/** The text in order: what stands as it is, and the actions between. */
export function scan(text: string): (string | Action)[] {
  const parts: (string | Action)[] = [];
  const neverClosed = new Set<string>();
  let done = 0;
  for (const { 0: typed, index } of text.matchAll(OPENERS)) {
    const opener = typed.endsWith('*') ? '{{/*' : typed;
    const closer = CLOSERS.get(opener);
    if (index < done || !closer || neverClosed.has(opener)) continue;
    closer.lastIndex = index + typed.length;
    const end = closer.exec(text);
    if (!end) {
      neverClosed.add(opener);
      continue;
    }
    parts.push(text.slice(done, index), actionOf(opener, text.slice(index + typed.length, end.index), end[0]));
    done = end.index + end[0].length;
  }
  return [...parts, text.slice(done)];
}

function actionOf(opener: string, inside: string, closer: string): Action {
  const body = inside
    .replace(/^(-(?=\s)|~)|[-~]$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const gap = opener === '${' ? '' : ' ';
  return {
    kind: COMMENTS.includes(opener) ? 'silent' : kindOf(opener, body),
    body,
    around: (text) => `${opener}${gap}${text}${gap}${closer}`.trimEnd(),
    lineBreaks: inside.split('\n').length - 1,
  };
}

function kindOf(opener: string, body: string): Action['kind'] {
  if (opener === '${') return 'output';
  if (/^(end(if|for|block|macro|with|raw)?$|\/)/.test(body)) return 'close';
  if (/^(else|elif|elsif)\b/.test(body)) return 'else';
  if (/^((if|unless|range|with|define|block|for|macro) |#|raw$)| do( \|.*\|)?$/.test(body)) return 'open';
  return /^(!|\$\w+ ?:?=|(set )?\w+ ?=[^=]|load\()/.test(body) ? 'silent' : 'output';
}
