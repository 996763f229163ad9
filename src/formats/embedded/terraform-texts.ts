// The text that a Terraform value stands for. A part that is not known stays in it as its expression.
import type { SourceFile } from '../../sources/snapshot.js';
import { countBelow } from '../../support/collections.js';
import type { Location } from '../../support/vocabulary.js';
import { innerText } from '../hosts/inner-text.js';
import { heldIn } from '../lines.js';
import { entriesOf, identityOf, isScalar, memberOf, type Value } from '../terraform/value.js';
import type { Content } from './registration.js';

/** Locals that repeat each other double it each time. */
const LONGEST_JSON = 2 ** 21;

const holesOf = (values: readonly Value[]): Map<string, string> =>
  new Map(values.map((each) => [each.text ?? '', identityOf(each)]));

/** A string or a heredoc. */
export function asText({ data, text = '', holes = [] }: Value, host: SourceFile, { line = 1 }: Location): Content {
  return { text: innerText(host, line, typeof data === 'string' ? data : text), holes: holesOf(holes) };
}

/** What `jsonencode` makes, with each part on the line of its expression. Undefined where a map's keys are not all known. */
export function asJson(root: Value, at: Location): Content | undefined {
  const { path } = root.at ?? at;
  const [offsets, lines, open]: [number[], number[], Value[]] = [[], [], []];
  let text = '';
  const write = (value: Value, key: string, above: number): boolean => {
    const line = (value.at?.path === path && value.at.line) || above;
    offsets.push(text.length);
    lines.push(line);
    text += key;
    const { data } = value;
    if (data === undefined) open.push(...(value.holes ?? [value]));
    if (data === undefined || isScalar(data)) {
      text += JSON.stringify(data === undefined ? (value.text ?? `\${${value.via}}`) : data);
      return text.length <= LONGEST_JSON;
    }
    const isList = Array.isArray(data);
    text += isList ? '[' : '{';
    const isWhole = entriesOf(value)?.every(([name, member], index) => {
      if (index > 0) text += ',';
      return write(member, isList ? '' : `${JSON.stringify(name)}:`, line);
    });
    text += isList ? ']' : '}';
    return isWhole === true && text.length <= LONGEST_JSON;
  };
  if (root.data === undefined || !write(root, '', at.line ?? 1)) return undefined;
  return {
    text: heldIn(path, text, (offset) => lines[countBelow(offsets, offset + 1) - 1] ?? 1),
    holes: holesOf(open),
  };
}

/** What `templatefile` makes of a file that only puts variables in. Undefined for one that computes. */
export function filledIn(template: SourceFile, variables: Value): Content | undefined {
  const open: Value[] = [];
  let computes = /(?<!%)%\{/.test(template.text);
  const text = template.text.replace(/\$\$\{|\$\{([^}]*)\}/g, (typed, name?: string) => {
    if (name === undefined) return '${';
    const value = memberOf(variables, name.trim());
    computes ||= !value;
    if (isScalar(value?.data)) return String(value.data);
    open.push({ ...value, text: typed });
    return typed;
  });
  return computes ? undefined : { text: innerText(template, 1, text), holes: holesOf(open) };
}
