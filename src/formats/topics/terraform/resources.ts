// Where each provider's resource keeps what.

import { apply } from '../../terraform/functions.js';
import type { Block, Body, Expression } from '../../terraform/hcl.js';
import { identityOf, isScalar, memberOf, unknownOf, type Value } from '../../terraform/value.js';
import { KAFKA_DEFAULTS, KAFKA_KEYS } from '../kafka.js';
import type { Computed, Setting, Statement, Tool, TopicDefinition } from '../topic.js';

export interface Provider extends Tool {
  nameKey: string;
  partitionsKey: string;
  /** Attributes of the resource, or of its `kafka_cluster` block. */
  clusterKeys: readonly string[];
}

export const PROVIDERS: readonly Provider[] = [
  {
    name: 'confluent_kafka_topic',
    nameKey: 'topic_name',
    partitionsKey: 'partitions_count',
    clusterKeys: ['id', 'provider'],
    defaults: { partitions: 6, retention: '7d', retentionBytes: -1, ...KAFKA_DEFAULTS },
  },
  {
    name: 'kafka_topic',
    nameKey: 'name',
    partitionsKey: 'partitions',
    clusterKeys: ['provider'],
    defaults: KAFKA_DEFAULTS,
  },
  {
    name: 'aiven_kafka_topic',
    nameKey: 'topic_name',
    partitionsKey: 'partitions',
    clusterKeys: ['project', 'service_name'],
    defaults: KAFKA_DEFAULTS,
  },
];

export type Resource = Pick<TopicDefinition, 'name' | 'nameInputs' | 'statements' | 'tool' | 'place'>;

export function resourceOf(block: Block, provider: Provider, evaluate: (expression: Expression) => Value): Resource {
  const get = (key: string, body: Body = block): Value | undefined => {
    const expression = body.attributes.get(key);
    return expression && evaluate(expression);
  };
  const inner = (type: string): Block | undefined => block.blocks.find(({ words }) => words.join(' ') === type);
  const state = (setting: Setting, value?: Value): Statement[] =>
    value ? [{ setting, ...readingOf(value), locate: () => value.at ?? block.at }] : [];

  const configBlock = inner('config');
  const dynamic = inner('dynamic config');
  const config = dynamic ? unknownOf('dynamic', valuesIn(dynamic, evaluate)) : (get('config') ?? {});
  const configured = (key: string): Value | undefined =>
    configBlock ? get(key.replaceAll('.', '_'), configBlock) : memberOf({ ...config, unknown: undefined }, key);
  const cluster = provider.clusterKeys.flatMap((key) => get(key) ?? get(key, inner('kafka_cluster')) ?? []);
  const place = cluster.length > 0 ? apply('""', cluster.flatMap((part) => [{ data: '/' }, part]).slice(1)) : undefined;
  const name = get(provider.nameKey) ?? { unknown: 'unnamed', text: block.words.join('.') };
  return {
    name: shown(name),
    nameInputs: name.unknown ?? (name.via && ''),
    tool: provider,
    place: place && shown(place),
    statements: [
      ...state('partitions', get(provider.partitionsKey)),
      ...KAFKA_KEYS.flatMap(([setting, key]) => state(setting, configured(key))),
      ...state('configuration', config.unknown ? { text: 'config', ...config, data: undefined } : undefined),
      ...state('cluster', place),
    ],
  };
}

function valuesIn({ attributes, blocks }: Body, evaluate: (expression: Expression) => Value): Value[] {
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
  if (!isScalar(data)) return { computed: computedOf(value) };
  return { value: data, computed: via && data !== null ? computedOf(value) : undefined };
}
