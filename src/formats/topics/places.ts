// Where a tool's row says that each setting stands, and what a value there comes to.
import { cached, isObject, unique } from '../../support/collections.js';
import { parsePointer } from '../documents/document.js';
import { MILLISECONDS, type Pointers } from '../layout.js';
import type { Setting, Statement, Tool } from './topic.js';
import { meaningOf } from './values.js';

/** The settings that a row can point at, each with its key in Kafka's configuration if it has one. */
const SETTINGS = [
  ['key'],
  ['partitions'],
  ['retention', 'retention.ms'],
  ['retentionBytes', 'retention.bytes'],
  ['cleanupPolicy', 'cleanup.policy'],
  ['tombstoneRetention', 'delete.retention.ms'],
  ['retentionMessages'],
  ['retentionPerSubject'],
  ['retentionPolicy'],
  ['subjects'],
] as const;

export const KAFKA_KEYS = SETTINGS.flatMap(([setting, key]) => (key ? [[setting, key] as const] : []));

interface Place {
  keys: string[];
  /** Puts what is stated there in the terms that all tools share. */
  normalised(statement: Statement): Statement;
}

export function keysOf(pointers: Pointers = []): string[][] {
  return [pointers].flat().map(parsePointer);
}

const placesByTool = new WeakMap<Tool, [Setting, Place[]][]>();

function placesOf(tool: Tool): [Setting, Place[]][] {
  return cached(placesByTool, tool, () =>
    SETTINGS.map(([setting, key]) => [
      setting,
      [
        ...keysOf(tool[setting]).map((keys) => ({ keys, normalised: (each: Statement) => normalised(each, tool) })),
        ...keysOf(key && tool.config).map((keys) => ({
          keys: [...keys, key as string],
          normalised: (each: Statement) => each,
        })),
      ],
    ]),
  );
}

/** What a topic says of each setting, in the first of its places that says anything. */
export function settingsOf(tool: Tool, statedAt: (keys: string[], setting: Setting) => Statement[]): Statement[] {
  return placesOf(tool).flatMap(
    ([setting, places]) =>
      places
        .map(({ keys, normalised }) => statedAt(keys, setting).map(normalised))
        .find((stated) => stated.some(({ value, computed }) => computed || (value ?? '') !== '')) ?? [],
  );
}

/** The maps on the way to the settings, outermost first. Where some of their keys are not known, those may be settings. */
export function holdersOf(tool: Tool): string[][] {
  const ways = placesOf(tool).flatMap(([, places]) =>
    places.flatMap(({ keys }) =>
      keys.includes('..') ? [] : keys.map((_, length) => JSON.stringify(keys.slice(0, length))),
    ),
  );
  return unique(ways).map((way) => JSON.parse(way));
}

function normalised(statement: Statement, { retentionUnit = 'ms', zeroIs }: Tool): Statement {
  const { setting, value } = statement;
  if (setting === 'partitions' && String(value) === '-1') return { ...statement, value: undefined };
  if (zeroIs !== undefined && meaningOf(setting, value) === 0) return { ...statement, value: zeroIs };
  const hasUnit = setting === 'retention' && retentionUnit !== 'ms' && /^\d+(\.\d+)?$/.test(String(value));
  return hasUnit ? { ...statement, value: Number(value) * MILLISECONDS[retentionUnit] } : statement;
}

/** The map that a text holds: as JSON or as `key=value` pairs, plain or in Base64. */
export function mapIn(text: string): Record<string, unknown> | undefined {
  const plain = (/^[A-Za-z0-9+/]{16,}={0,2}$/.test(text) ? Buffer.from(text, 'base64').toString() : text).trim();
  if (/^[\w.]+ ?=/.test(plain)) {
    const pairs = plain
      .split(/\s*[\n,]\s*(?=[\w.]+ ?=)/)
      .map((pair) => /^([\w.]+) ?= ?(.*)/.exec(pair)?.slice(1) ?? []);
    return Object.fromEntries(pairs);
  }
  try {
    const value: unknown = JSON.parse(plain);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
