import Handlebars from 'handlebars/runtime.js';
import { cached, lazy } from '../../support/collections.js';
import { codeBlock, codeSpan, link, prose } from './escape.js';

/** What a helper has escaped already. */
class Markdown {
  constructor(readonly text: string) {}
}

function markdownOf(value: unknown): string {
  return value instanceof Markdown ? value.text : prose(String(value ?? ''));
}

/** Handlebars passes its own options last, in the place of an argument that was left out. */
function optional(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

const engine = lazy(() => {
  const handlebars = Handlebars.create();
  handlebars.registerHelper({
    markdown: markdownOf,
    code: (text: unknown) => new Markdown(codeSpan(String(text))),
    block: (text: string, language: unknown) => new Markdown(codeBlock(text, optional(language))),
    link: (label: unknown, url: unknown) => new Markdown(link(markdownOf(label), optional(url))),
    // Parsers disagree on an escaped bar inside code, so a cell holds none.
    cell: (value: unknown) => new Markdown(markdownOf(value).replace(/\\?\|/g, '¦')),
  });
  return handlebars;
});

const compiled = new WeakMap<TemplateSpecification, (view: object) => string>();

/**
 * Renders an imported `.hbs` file. `{{sentence}}` is plain text in which backticks mark code, and `{{{markdown}}}`
 * goes in as it is. The helpers are `{{code name}}`, `{{block text "yaml"}}`, `{{link label url}}` and `{{cell value}}`.
 */
export function render(template: TemplateSpecification, view: object): string {
  return cached(compiled, template, () => engine().template(template))(view).trim();
}
