import { renderJson } from '../../outputs/json.js';
import { listRules } from '../../outputs/rules/catalogue.js';
import { renderRule, renderRuleList } from '../../outputs/rules/text.js';
import { code, listed, nearest } from '../../support/words.js';
import { print, terminalStyle } from '../terminal.js';

export function explain(id: string | undefined, { format }: { format: 'text' | 'json' }): void {
  const rules = listRules();
  if (id === undefined) {
    print(format === 'json' ? renderJson(rules) : renderRuleList(rules, terminalStyle()));
    return;
  }
  const rule = rules.find((each) => each.id === id);
  const ids = rules.map((each) => each.id);
  if (!rule) throw new Error(`There is no rule ${code(id)}. ${adviceOn(id, ids)}`);
  print(format === 'json' ? renderJson(rule) : renderRule(rule, terminalStyle()));
}

function adviceOn(typed: string, ids: readonly string[]): string {
  const containing = ids.filter((id) => id.includes(typed.toLowerCase()));
  if (containing.length > 1) return `These have it in their name: ${listed(containing.map(code), 8)}.`;
  const meant = containing[0] ?? nearest(typed, ids);
  return meant ? `Did you mean ${code(meant)}?` : '`evolvent explain` lists them all.';
}
