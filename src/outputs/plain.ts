// Text from a schema stays text, wherever it is shown.

/** Control characters, line separators and those that reorder text; but not tab and line feed. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}](?<![\t\n])/gu;

/** Spells out what a terminal or a browser would obey. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' '));
}

/** A sentence's parts in turn: words at the even places, and what backticks mark at the odd ones. */
export function splitAtCode(sentence: string): string[] {
  return oneLine(sentence).split(/`([^`]+)`/);
}

/**
 * For a GitHub Actions log, which obeys `::name::` at the start of a line and `##[name]` anywhere.
 * The break is a real space, since a comparison by culture skips characters of no width.
 */
export function withoutWorkflowCommands(text: string): string {
  return text.replace(/^([^\S\n]*:)(?=\p{Cf}*:)/gmu, '$1 ').replace(/(?<=#\p{Cf}*#\p{Cf}*)\[/gu, ' [');
}
