// A description is Markdown from a stranger. It may format text and link to the web, and can make a browser load nothing.
import MarkdownIt, { type Token } from 'markdown-it';
import { cached, lazy } from '../../../support/collections.js';
import { oneLine } from '../../plain.js';

const LONGEST = 20_000;
const LONGEST_SUMMARY = 160;
/** Most descriptions are one plain line, and need no parser. */
const MAY_BE_MARKED = /[\n*_`~[\]<>&\\"|#@]|:\/\/|^\s*([-+]|\d+[.)])/;
/** A relative link would lead nowhere in the catalog. */
const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;
/** As Protobuf's comments refer to a declaration: `[Job][acme.v1.Job]`. */
const CROSS_REFERENCE = /\[([\w.]+)\]\[[\w.]*\]/g;

const parser = lazy(() => {
  // Comments are often indented, or underlined, with no thought of Markdown.
  const markdown = new MarkdownIt({ html: false, linkify: true }).disable(['code', 'lheading']);
  markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  markdown.validateLink = () => true;
  markdown.core.ruler.push('harmless', ({ tokens }) => {
    for (const token of tokens) {
      // The page has headings of its own, and its policy refuses a table's `style`.
      if (token.type.startsWith('heading')) token.tag = 'p';
      token.attrs =
        token.type === 'heading_open'
          ? [['class', 'heading']]
          : (token.attrs?.filter(([key]) => key === 'start') ?? null);
      token.info = '';
      disarm(token.children ?? []);
    }
  });
  const { escapeHtml } = markdown.utils;
  markdown.renderer.rules.image = (tokens, at) => escapeHtml(tokens[at]?.content ?? '');
  return markdown;
});

/** A link that may not be followed leaves its text. */
function disarm(inline: readonly Token[]): void {
  let isFollowed = false;
  for (const token of inline) {
    if (token.type === 'link_open') {
      const href = String(token.attrGet('href'));
      isFollowed = FOLLOWABLE.test(href);
      token.attrs = [
        ['href', href],
        ['rel', 'nofollow noreferrer'],
      ];
    }
    if (token.type.startsWith('link_')) token.hidden = !isFollowed;
  }
}

function prepared(text: string): string {
  return text.slice(0, LONGEST).replace(CROSS_REFERENCE, '`$1`');
}

/** A shared type's descriptions come back in every event that uses it. */
const rendered = new Map<string, string>();

export function proseOf(text: string): string {
  return MAY_BE_MARKED.test(text) ? cached(rendered, text, () => parser().render(prepared(text))) : `<p>${text}</p>`;
}

/** How it begins, as plain text. */
export function summaryOf(text: string): string {
  const wordsOf = ({ type, content, children }: Token): string =>
    children ? children.map(wordsOf).join('') : type.endsWith('break') ? ' ' : content;
  const blocks = MAY_BE_MARKED.test(text) ? parser().parse(prepared(text), {}).map(wordsOf) : [text];
  const plain = oneLine(blocks.join(' ')).trim();
  return plain.length > LONGEST_SUMMARY
    ? `${[...plain].slice(0, LONGEST_SUMMARY).join('').replace(/ \S*$/, '')}…`
    : plain;
}
