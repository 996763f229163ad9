/** Also in bold, or as an item of a list or a heading. A quoted line is someone else's words. */
const REASON_LINE = /^[ \t]*(?:(?:[-*+]|#+)[ \t]+)?[*_]{0,2}override reason[*_]{0,2}:(?:[*_]{1,2}(?!\S))?(.*)$/gim;
/** Templates keep their hints in these. */
const HIDDEN_OR_CODE = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)/g;

/** The reason that a pull request's description gives. A placeholder such as `...` or `<why>` is none. */
export function reasonIn(description = ''): string | undefined {
  const lines = description.replace(HIDDEN_OR_CODE, '').matchAll(REASON_LINE);
  return Array.from(lines, ([, reason = '']) => reason.replace(/\s+/g, ' ').trim()).find(
    (reason) => /[\p{L}\p{N}]/u.test(reason) && !/^<[^<>]*>$/.test(reason),
  );
}
