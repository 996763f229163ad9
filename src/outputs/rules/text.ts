import type { Example } from '../../rules/rule.js';
import { groupBy } from '../../support/collections.js';
import type { Style } from '../text/style.js';
import { type ListedRule, standingOf } from './catalogue.js';
import { filesOf, settingOf } from './example.js';

export function renderRuleList(rules: readonly ListedRule[], style: Style): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const lineOf = ({ id, summary }: ListedRule): string =>
    `  ${style.paint('cyan', id.padEnd(width))}  ${style.sentence(summary, width + 4)}`;
  const families = Array.from(
    groupBy(rules, ({ family }) => family),
    ([family, members]) => [style.paint('bold', family), ...members.map(lineOf)].join('\n'),
  );
  return [...families, style.sentence('`evolvent explain RULE` shows one rule with an example.')].join('\n\n');
}

export function renderRule(rule: ListedRule, style: Style): string {
  return [
    `${style.paint('bold', rule.id)}: ${style.sentence(rule.summary)}`,
    style.sentence(rule.explanation),
    style.sentence(standingOf(rule)),
    style.paint('bold', 'Example'),
    renderExample(rule.example, style),
  ].join('\n\n');
}

export function renderExample(example: Example, style: Style): string {
  const painted = (line: string): string => {
    if (line.startsWith('+')) return style.paint('green', line);
    return style.paint(line.startsWith('-') ? 'red' : 'dim', line);
  };
  const files = filesOf(example).map(
    ({ path, status, diff }) => `${style.paint('cyan', path)} (${status})\n${diff.replace(/^.+$/gm, painted)}`,
  );
  return [settingOf(example), ...files].filter(Boolean).join('\n\n');
}
