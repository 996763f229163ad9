// One topic of Terraform, read by its tool's row.

import { apply } from '../../terraform/functions.js';
import type { Block, Body, Expression } from '../../terraform/hcl.js';
import {
  entriesOf,
  fromJson,
  identityOf,
  isScalar,
  memberOf,
  through,
  unknownOf,
  type Value,
} from '../../terraform/value.js';
import { holdersOf, keysOf, mapIn, settingsOf } from '../places.js';
import type { ResourceTool } from '../tools.js';
import type { Computed, Setting, Statement, TopicDefinition } from '../topic.js';

export interface Resource extends Pick<TopicDefinition, 'name' | 'nameInputs' | 'isUnnamed' | 'statements' | 'place'> {
  tool: ResourceTool;
}

type Evaluate = (expression: Expression) => Value;

/** Undefined for a module that is told to make no topic. */
export function resourceOf(block: Block, tool: ResourceTool, evaluate: Evaluate): Resource | undefined {
  const at = (keys: readonly string[]): Value | undefined => valueIn(block, keys, evaluate);
  const given = (pointers: ResourceTool['name']): Value[] =>
    keysOf(pointers)
      .flatMap((keys) => at(keys) ?? [])
      .filter(({ data }) => data !== null);
  const state = (setting: Setting, value?: Value): Statement[] =>
    value ? [{ setting, ...readingOf(value), locate: () => value.at ?? block.at }] : [];

  const [switched] = given(tool.absentBy?.at);
  if (switched && !switched.via && String(switched.data) === tool.absentBy?.value) return undefined;
  const cluster = given(tool.cluster);
  const place = cluster.length > 0 ? apply('""', cluster.flatMap((part) => [{ data: '/' }, part]).slice(1)) : undefined;
  const [name] = given(tool.name);
  const unread = holdersOf(tool)
    .flatMap((keys) => at(keys) ?? [])
    .filter(({ unknown, data }) => unknown || (isScalar(data) && data));
  return {
    name: name ? shown(name) : block.words.slice(-2).join('.'),
    nameInputs: name ? (name.unknown ?? (name.via && '')) : 'unnamed',
    isUnnamed: !name,
    tool,
    place: place && shown(place),
    statements: [
      ...settingsOf(tool, (keys, setting) => state(setting, at(keys))),
      ...unread.flatMap((value) =>
        state('configuration', value.unknown ? { text: 'config', ...value, data: undefined } : value),
      ),
      ...state('cluster', place),
      ...state('provider', aliasIn(block)),
      ...state('condition', switched && (switched.via || switched.unknown) ? switched : undefined),
    ],
  };
}

/** A provider with no alias is the default one. A module is handed a map of them. */
function aliasIn({ attributes }: Block): Value | undefined {
  const { text = '', at } = attributes.get('provider') ?? attributes.get('providers') ?? {};
  const aliases = text.match(/[\w-]+\.[\w-]+/g);
  return aliases ? { data: aliases.join(), at } : undefined;
}

/** Through inner blocks, maps and the texts that hold one. A map's keys that are not known give nothing. */
function valueIn(body: Body, [key, ...rest]: readonly string[], evaluate: Evaluate): Value | undefined {
  if (key === undefined) return undefined;
  const inner = (type: string): Block | undefined => body.blocks.find(({ words }) => words.join(' ') === type);
  const [block, dynamic, expression] = [inner(key), inner(`dynamic ${key}`), body.attributes.get(key)];
  if (block) return valueIn(block, rest, evaluate);
  if (dynamic) return rest.length === 0 ? unknownOf('dynamic', valuesIn(dynamic, evaluate)) : undefined;
  return rest.reduce(knownMemberOf, expression && opened(evaluate(expression)));
}

function knownMemberOf(holder: Value | undefined, key: string): Value | undefined {
  const member = holder && memberOf({ ...holder, unknown: undefined }, key);
  return member && { at: holder.at, ...member };
}

/** The map that a value encodes or holds. In the JSON syntax, a block may be a list of one. */
function opened(value: Value): Value {
  const { data, encodes, via } = value;
  if (encodes) return through(via, encodes);
  const map = typeof data === 'string' ? mapIn(data) : undefined;
  if (map) return { ...value, ...fromJson(map) };
  return Array.isArray(data) && data.length === 1 && data[0].data instanceof Map ? { ...value, ...data[0] } : value;
}

function valuesIn({ attributes, blocks }: Body, evaluate: Evaluate): Value[] {
  const own = Array.from(attributes).flatMap(([key, expression]) => [{ data: key }, evaluate(expression)]);
  return [...own, ...blocks.flatMap((block) => valuesIn(block, evaluate))];
}

function shown({ data, text = '' }: Value): string {
  return isScalar(data) ? String(data) : text;
}

export function computedOf(value: Value): Computed {
  return { expression: value.via ?? value.text?.replace(/^\$\{([^$]*)\}$/, '$1') ?? '', inputs: identityOf(value) };
}

function readingOf(value: Value): Pick<Statement, 'value' | 'computed'> {
  const { data, via } = value;
  const items = Array.isArray(data) ? entriesOf(value)?.map(([, item]) => item.data) : undefined;
  if (items?.every(isScalar)) return { value: items, computed: via ? computedOf(value) : undefined };
  if (!isScalar(data)) return { computed: computedOf(value) };
  return { value: data, computed: via && data !== null ? computedOf(value) : undefined };
}
