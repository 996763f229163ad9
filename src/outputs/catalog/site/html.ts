import Handlebars from 'handlebars/runtime.js';
import { lazy } from '../../../support/collections.js';
import { count } from '../../../support/words.js';
import { printable, splitAtCode } from '../../plain.js';
import event from './templates/event.html.hbs';
import events from './templates/events.html.hbs';
import fields from './templates/fields.html.hbs';
import flow from './templates/flow.html.hbs';
import history from './templates/history.html.hbs';
import layout from './templates/layout.html.hbs';
import problems from './templates/problems.html.hbs';
import stage from './templates/stage.html.hbs';
import sunset from './templates/sunset.html.hbs';
import sunsets from './templates/sunsets.html.hbs';
import topics from './templates/topics.html.hbs';

const TEMPLATES = { event, events, fields, flow, history, layout, problems, stage, sunset, sunsets, topics };

export type TemplateName = keyof typeof TEMPLATES;

/** An empty line, or the start of a list's item. */
const PARAGRAPH_BREAK = /\n[ \t]*(?:\n|(?=[-*] ))/;

const { escapeExpression, SafeString } = Handlebars;

function sentence(text: string): string {
  return splitAtCode(text)
    .map((part, index) => (index % 2 === 1 ? `<code>${escapeExpression(part)}</code>` : escapeExpression(part)))
    .join('');
}

/** The query string of a search for exactly this value. */
function queryFor(facet: string, value: string): string {
  return `?${new URLSearchParams({ q: `${facet}:"${value.replaceAll('"', '')}"` })}`;
}

const engine = lazy(() => {
  const handlebars = Handlebars.create();
  handlebars.registerHelper({
    sentence: (text: string) => new SafeString(sentence(text)),
    paragraphs: (text: string) =>
      new SafeString(
        text
          .split(PARAGRAPH_BREAK)
          .map((paragraph) => `<p>${sentence(paragraph)}</p>`)
          .join(''),
      ),
    query: queryFor,
    count: (amount: number, noun: string) => count(amount, noun),
    is: (a: unknown, b: unknown) => a === b,
  });
  for (const [name, template] of Object.entries(TEMPLATES)) {
    handlebars.registerPartial(name, handlebars.template(template));
  }
  return handlebars;
});

/** Handlebars escapes every `{{value}}`, and no template has `{{{markup}}}`. `{{sentence text}}` shows backticks as code. */
export function renderPage(name: TemplateName, view: object): string {
  return printable(engine().partials[name](view));
}
