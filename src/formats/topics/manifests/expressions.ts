// What a template's expressions are seen to depend on. They are never evaluated: a deployment can set any value.
import { cached, groupBy, isObject, lazy } from '../../../support/collections.js';
import { digestOf } from '../digest.js';
import type { Computed } from '../topic.js';
import type { Action } from './actions.js';
import type { Chart } from './chart.js';
import { type Branch, HOLE, type Template } from './template.js';

const VALUES_PATH = /\.Values((?:\.\w+)*)/g;
const OVER_VALUES = /^(if|with|range) (?:[$\w, ]+:= ?)?\.Values((?:\.\w+)+)$/;

/** An expression that reaches more assignments and named templates than this is taken to depend on them all. */
const MOST_FOLLOWED = 50;

export class Expressions {
  private readonly everything = lazy(() =>
    digestOf([this.template.assignments, [...this.chart.helpers], this.chart.valuesAt([])]),
  );
  private readonly assignments: Map<string | undefined, Action[]>;
  private readonly inputs = new Map<string, string>();
  private readonly bodies = new Map<Branch, string[]>();

  constructor(
    private readonly template: Template,
    private readonly chart: Chart,
  ) {
    this.assignments = groupBy(template.assignments, ({ body }) => /^(?:set )?(\$?\w+) ?:?=/.exec(body)?.[1]);
  }

  /** Undefined when the text has no holes. */
  computed(text: string): Computed | undefined {
    const inputs: string[] = [];
    const expression = text.replace(HOLE, (_, index) => {
      const hole = this.template.holes[Number(index)];
      if (!hole) return '';
      const body = this.plain(hole.action.body, hole.branch);
      inputs.push(this.inputsOf(body));
      return hole.action.around(body);
    });
    return inputs.length > 0 ? { expression, inputs: inputs.join() } : undefined;
  }

  /** What decides whether a branch is taken, and how often, apart from what already decides `within`. */
  condition(branch: Branch | undefined, within?: Branch): Computed | undefined {
    const known = new Set(chainOf(within));
    const arms = chainOf(branch).filter((each) => !known.has(each));
    if (arms.length === 0) return undefined;
    const read = arms.flatMap((arm) => this.bodiesOf(arm).map((body) => this.test(body, arm.actions.length === 1)));
    return {
      expression: arms.flatMap((arm) => this.bodiesOf(arm)).join(', '),
      inputs: digestOf(read.map(({ inputs }) => inputs)),
      items: read.flatMap(({ items = [] }) => items),
    };
  }

  /** The text of the named templates that an expression calls. */
  includedBy(body: string): string[] {
    return Array.from(body.matchAll(/\b(?:include|template) +"([^"]*)"/g)).flatMap(
      ([, name = '']) => this.chart.helpers.get(name) ?? [],
    );
  }

  /** A loop over a list of values, or a test of one, can only make more topics as its items grow. */
  private test(body: string, isFirstArm: boolean): Omit<Computed, 'expression'> {
    const [, keyword, path] = OVER_VALUES.exec(body) ?? [];
    if (!path || !isFirstArm) return { inputs: this.inputsOf(body) };
    const values = this.chart.valuesAt(keysOf(path));
    const items = values.flatMap(([file, value]) => {
      const members = isObject(value) ? Object.entries(value) : [value].flat().filter(Boolean);
      return (keyword === 'range' ? members : members.slice(0, 1).map(Boolean)).map((item) =>
        digestOf([body, file, item]),
      );
    });
    return { inputs: values.map(([file]) => file).join(), items };
  }

  private bodiesOf(branch: Branch): string[] {
    return cached(this.bodies, branch, () => branch.actions.map(({ body }) => this.plain(body, branch.outer)));
  }

  /** Spells out the short names of values: `$.Values`, a variable that is set once, the dot inside a `with`. */
  private plain(body: string, branch?: Branch): string {
    const scope = chainOf(branch).findLast(
      ({ actions }) => actions.length === 1 && /^(with|range) /.test(actions[0]?.body ?? ''),
    );
    const dot = scope && /^with (\.Values[.\w]*)$/.exec(this.bodiesOf(scope)[0] ?? '')?.[1];
    const alias = (name: string): string => {
      const [only, other] = this.assignments.get(name) ?? [];
      return (!other && /:= ?\$?(\.Values[.\w]*)$/.exec(only?.body ?? '')?.[1]) || name;
    };
    return body
      .replace(/(?<=^|[ (])\.(?!Values\b)(\w?)/g, (text, letter) => (dot ? dot + (letter ? text : '') : text))
      .replace(/\$\w+/g, alias)
      .replaceAll('$.', '.')
      .replace(/ ?\| ?/g, ' | ')
      .replace(/ \| (quote|squote|n?indent \d+)\b/g, '');
  }

  /** The expression, the assignments and named templates that it reaches, and the values that any of those read. */
  private inputsOf(body: string): string {
    return cached(this.inputs, body, () => {
      const texts = new Set([body]);
      for (const text of texts) {
        if (texts.size > MOST_FOLLOWED) return digestOf([body, this.everything()]);
        for (const [word] of text.matchAll(/\$?[\w-]+/g)) {
          for (const assignment of this.assignments.get(word) ?? []) texts.add(assignment.body);
        }
        for (const included of this.includedBy(text)) texts.add(included);
      }
      const paths = [...texts].flatMap((text) => Array.from(text.matchAll(VALUES_PATH), ([, path = '']) => path));
      return digestOf([[...texts], paths.map((path) => this.chart.valuesAt(keysOf(path)))]);
    });
  }
}

function keysOf(path: string): string[] {
  return path.split('.').slice(1);
}

/** Outermost first. */
function chainOf(branch?: Branch): Branch[] {
  const chain: Branch[] = [];
  for (let each = branch; each; each = each.outer) chain.unshift(each);
  return chain;
}
