import { oneLine, printable, splitAtCode } from '../plain.js';

/**
 * GitHub finds mentions, references, addresses, emoji and mathematics after it has undone backslashes.
 * Only code is left alone, so such words are shown as code.
 */
const LIVE_WORD = /[@$]|#\d|\bgh-\d|:\/\/|\bwww\.|:[\w+-]+:/i;

/** Markdown for a plain sentence in which backticks mark code. It is one line, and nothing in it is live. */
export function prose(sentence: string): string {
  const pieces: { text: string; isCode: boolean }[] = [];
  const add = (text: string, isCode: boolean): void => {
    const last = pieces.at(-1);
    // Two spans that touched would read as one longer run of backticks.
    if (last?.isCode === isCode) last.text += text;
    else if (text) pieces.push({ text, isCode });
  };
  for (const [index, part] of splitAtCode(sentence.trim()).entries()) {
    if (index % 2 === 1) add(part, true);
    else for (const word of part.split(/([.,;)]? |[.,;)]$)/)) if (word) add(word, LIVE_WORD.test(word));
  }
  return pieces
    .map(({ text, isCode }) => (isCode ? codeSpan(text) : text.replace(/[\\`*_[\]<>&~|#!]/g, '\\$&')))
    .join('')
    .replace(/^(?=[-+=])|(?<=^\d+)(?=[.)])/, '\\');
}

export function codeSpan(text: string): string {
  return `\`${oneLine(text).replaceAll('`', "'") || ' '}\``;
}

/** In a fence that nothing in the text can close. It must start its own line. */
export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language.replace(/\W/g, '')}\n${text}\n${fence}`;
}

export function codeBlock(text: string, language = ''): string {
  return fenced(printable(text).trimEnd(), language);
}

/** `label` is Markdown already. */
export function link(label: string, url?: string): string {
  if (!url) return label;
  const encoded = (character: string): string => Buffer.from(character).toString('hex').replace(/../g, '%$&');
  return `[${label}](${url.replace(/[\s\p{Cc}()<>[\]\\`|"]/gu, encoded)})`;
}
