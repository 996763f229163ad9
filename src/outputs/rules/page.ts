import { groupBy } from '../../support/collections.js';
import { render } from '../markdown/template.js';
import { listRules, standingOf } from './catalogue.js';
import { filesOf, settingOf } from './example.js';
import page from './page.hbs';

/** The text of docs/rules.md. */
export function renderRulesPage(): string {
  const entries = listRules().map((rule) => ({
    ...rule,
    anchor: `#${rule.id}`,
    standing: standingOf(rule),
    setting: settingOf(rule.example),
    files: filesOf(rule.example),
  }));
  const families = Array.from(
    groupBy(entries, ({ family }) => family),
    ([name, rules]) => ({ name, rules }),
  );
  return `${render(page, { families })}\n`;
}
