// The one model that every source of topics is read into.
import type { Location } from '../../support/vocabulary.js';
import type { Contract, Format } from '../format.js';
import { recognisers } from '../index.js';
import { environmentOf, nests } from './environment.js';

export type Setting =
  | 'key'
  | 'partitions'
  | 'retention'
  | 'retentionBytes'
  | 'cleanupPolicy'
  | 'classification'
  | 'format'
  | 'cluster'
  /** What decides whether the topic exists at all: a template's `if`, Terraform's `count`. */
  | 'condition';

/** A value that is worked out elsewhere. */
export interface Computed {
  /** As typed, with even spacing. */
  expression: string;
  /** All that it is seen to depend on. Values with equal inputs are equal. */
  inputs: string;
}

/** What a file says about one setting. */
export interface Statement {
  setting: Setting;
  /** As typed: `7d`, `"604800000"`, `['compact']`. A bare retention is in milliseconds. Null says nothing. */
  value?: unknown;
  /** With a `value` as well, the expression is sure to give that value. */
  computed?: Computed;
  /** The branch of a template that it stands in. */
  when?: string;
  locate(): Location;
}

export interface TopicDefinition extends Pick<Contract, 'path' | 'locate' | 'deprecated' | 'sunset' | 'experimental'> {
  name: string;
  /** Present when `name` is an expression. */
  computedName?: Computed;
  statements: readonly Statement[];
  keySchema?: Contract;
  /** The tool that creates the topic from this definition. Absent when the file only describes a topic. */
  tool?: Tool;
  /** What the tool knows it by, whatever its name: a Terraform address. */
  address?: string;
  /** By default, what the path says. */
  environment?: string;
  /** Tells it from others of its name and environment: a cluster, an application. */
  place?: string;
  /** The other files that it was read from. */
  inputFiles?: readonly string[];
}

export interface Tool {
  name: string;
  /** What its documentation says an unset value means. Any other is up to the broker. */
  defaults: Partial<Record<Setting, string | number>>;
}

export interface Topic extends Contract, TopicDefinition {
  environment: string;
  keyEngine?: Format;
  continuesAs(next: Contract): boolean;
}

export async function topicOf(definition: TopicDefinition): Promise<Topic> {
  const { name, path, keySchema, computedName, place, address, tool, inputFiles = [] } = definition;
  const environment = environmentOf(definition);
  // The same expression in another chart or module is another name.
  const home = computedName && path.slice(0, path.lastIndexOf('/') + 1);
  return {
    ...definition,
    format: 'topic',
    kind: 'topic',
    environment,
    scope: [environment, place, home].filter(Boolean).join(' ') || undefined,
    keyEngine: keySchema && (await recognisers[keySchema.format].engine()),
    files: () => [path, ...inputFiles, ...(keySchema?.files() ?? [])],
    uses: () => (keySchema && keySchema.path !== path ? [{ path: keySchema.path, name: keySchema.name }] : []),
    unresolved: () => keySchema?.unresolved() ?? [],
    fields: () => [],
    continuesAs(contract) {
      const next = contract as Topic;
      if (next.name !== name) return address !== undefined && address === next.address;
      const samePlace = !place || !next.place || place === next.place || tool?.name !== next.tool?.name;
      return samePlace && nests(environment, next.environment);
    },
  };
}
