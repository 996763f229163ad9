// The rows of an event's structure, unfolded from the top for as long as the page stays short.
import type { Stage, Tree, TreeNode } from '../../../report/catalog.js';
import { unique } from '../../../support/collections.js';
import { code, count } from '../../../support/words.js';
import { fieldAnchor } from './links.js';
import { html, type Markup, prose, query, sentence, stage } from './markup.js';

const ROWS_IN_SIGHT = 30;
/** No list is cut for the sake of fewer rows than this. */
const FEWEST_FOLDED = 5;
const VALUES_IN_SIGHT = 10;
const VALUES_ON_FOLD = 4;
const LONGEST_DESCRIPTION = 280;
const LONGEST_DEFAULT = 120;

export function treeView({ root, beside, isCut }: Tree): object {
  const open = unfolded(root);
  const anchors = new Map<TreeNode, string>();
  const taken = new Set<string>();
  const all = [root, ...beside];
  for (const node of all) {
    all.push(...node.children);
    const anchor = node.field !== undefined && node.stage.lifecycle === 'deprecated' && fieldAnchor(node.field);
    if (anchor && !taken.has(anchor)) anchors.set(node, anchor);
    if (anchor) taken.add(anchor);
  }
  for (const { sameAs } of all) if (sameAs && !anchors.has(sameAs)) anchors.set(sameAs, `type-${anchors.size}`);
  anchors.set(root, 'fields');

  const listOf = (nodes: readonly TreeNode[]): Markup => {
    const rows = nodes.map(rowOf);
    const rest = rows.length < ROWS_IN_SIGHT + FEWEST_FOLDED ? [] : rows.splice(ROWS_IN_SIGHT);
    return html`<ul>${rows}</ul>${rest.length > 0 && html`<details class="rest"><summary>${rest.length} more</summary><ul>${rest}</ul></details>`}`;
  };
  const rowOf = (node: TreeNode): Markup => {
    const { role, children, sameAs, inside } = node;
    const anchor = anchors.get(node);
    const same =
      sameAs &&
      html`<p><small>Laid out like <a href="#${anchors.get(sameAs)}">${sameAs === root ? 'the message' : sameAs.inside || labelOf(sameAs)}</a></small></p>`;
    const fold =
      children.length > 0 &&
      html`<details${open.has(node) && ' open'}><summary>${holdsOf(node)}${inside && html` in <code>${inside}</code>`}</summary>${listOf(children)}</details>`;
    const row = html`<div><code>${labelOf(node)}</code> ${stage(node.stage.lifecycle)}</div><div>${typeOf(node)}</div><div>${aboutOf(node)}${same}</div>`;
    return html`\n<li${anchor && html` id="${anchor}"`}${role !== 'field' && html` class="part"`}><div class="row">${row}</div>${fold}</li>`;
  };
  const isPlainObject = root.inside === '' && root.children.every(({ role }) => role === 'field' || role === 'oneof');
  const isBare = root.children.length === 0;
  return {
    type: isBare || !isPlainObject ? root.type : undefined,
    isChoice: !isBare && root.inside === '' && root.children.every(({ role }) => role === 'alternative'),
    holds: isBare || isPlainObject ? undefined : holdsOf(root),
    about: aboutOf({ ...root, description: undefined }),
    list: isBare ? undefined : listOf(root.children),
    beside: beside.length > 0 ? listOf(beside) : undefined,
    hasFolds: all.length > 1 + beside.length + Math.min(root.children.length, ROWS_IN_SIGHT + FEWEST_FOLDED - 1),
    isUnresolved: root.isUnresolved,
    isCut,
  };
}

/** Of several alternatives, the first is enough to show what they are like. */
function unfolded(root: TreeNode): Set<TreeNode> {
  const open = new Set([root]);
  let rows = root.children.length;
  for (const { children } of open) {
    const first = children.find((each) => each.role === 'alternative' && each.children.length > 0);
    for (const child of children) {
      const { length } = child.children;
      const isOneOfMany = child.role === 'alternative' && child !== first && children.length > 3;
      // A wrapper around the one thing that matters.
      const isAll = open.size <= 2 && rows <= 3;
      if (length === 0 || isOneOfMany || (rows + length > ROWS_IN_SIGHT && !isAll)) continue;
      rows += length + 1;
      open.add(child);
    }
  }
  return open;
}

function labelOf({ role, name, type }: TreeNode): string {
  if (role === 'item') return name ? `[${name}]` : 'each item';
  if (role === 'entry') return name ? `each key that matches ${name}` : 'any other key';
  return role === 'alternative' ? name || type : name;
}

function holdsOf({ role, children }: TreeNode): string {
  const amountOf = (...roles: TreeNode['role'][]): number =>
    children.filter((each) => roles.includes(each.role)).length;
  if (role === 'oneof') return `at most one of ${count(children.length, 'field')}`;
  const amounts: [number, string][] = [
    [amountOf('field', 'oneof'), 'field'],
    [amountOf('item'), 'item'],
    [amountOf('entry'), 'key pattern'],
    [amountOf('alternative'), 'alternative'],
    [amountOf('condition'), 'condition'],
  ];
  return amounts.flatMap(([amount, noun]) => (amount > 0 ? count(amount, noun) : [])).join(' and ');
}

function typeOf(node: TreeNode): Markup {
  const { role, name, type, presence, isUnresolved, isRecursive } = node;
  return html`${(role !== 'alternative' || (name && name !== type)) && html`<code>${type}</code>`}${[
    presence && html` <small class="${presence}">${presence}</small>`,
    isUnresolved && html` <span class="badge breaking">unresolved</span>`,
    isRecursive && html` <span class="badge">recursive</span>`,
  ]}`;
}

function aboutOf({ description, values, limits = [], default: value, stage, tags }: TreeNode): Markup {
  const shown = value !== undefined && value.length > LONGEST_DEFAULT ? `${value.slice(0, LONGEST_DEFAULT)}…` : value;
  return html`${[
    description && prose(description, LONGEST_DESCRIPTION),
    stage.lifecycle === 'deprecated' && deprecationOf(stage),
    stage.guidance.map((each) => html`<p>${sentence(each)}</p>`),
    values && valuesOf(values),
    shown !== undefined && html`<p class="values"><small>Default</small> <code>${shown}</code></p>`,
    limits.length > 0 && html`<p><small>${sentence(limits.join(' · '))}</small></p>`,
    (stage.classification ? unique([stage.classification, ...tags]) : tags).map(
      (tag) => html`<a class="badge" href="../index.html${query('tag', tag)}">${tag}</a> `,
    ),
  ]}`;
}

function deprecationOf({ deprecatedSince, sunset, reason, replacement }: Stage): Markup {
  const when = `${deprecatedSince ? ` since ${deprecatedSince}` : ''}, with ${sunset ? `its sunset on ${sunset}` : 'no sunset yet'}`;
  const instead = replacement.length > 0 && ` Use ${replacement.map(code).join(' or ')} instead.`;
  return html`<p class="warning">Deprecated${when}.${reason && html` ${sentence(reason)}`}${instead && sentence(instead)}</p>`;
}

function valuesOf(values: NonNullable<TreeNode['values']>): Markup {
  const chips = (most: number): Markup[] => values.slice(0, most).map(({ text }) => html`<code>${text}</code> `);
  if (values.length <= VALUES_IN_SIGHT && !values.some(({ description }) => description))
    return html`<p class="values"><small>${values.length === 1 ? 'Always' : 'One of'}</small> ${chips(VALUES_IN_SIGHT)}</p>`;
  const more = values.length > VALUES_ON_FOLD && `and ${values.length - VALUES_ON_FOLD} more`;
  const rows = values.map(
    ({ text, description }) =>
      html`<li><code>${text}</code>${description && prose(description, LONGEST_DESCRIPTION)}</li>`,
  );
  return html`<details class="values"><summary>One of ${chips(VALUES_ON_FOLD)}${more}</summary><ul>${rows}</ul></details>`;
}
