// Which schemas are those of keys. Teams name a schema's file after its subject: `orders-key.avsc`.
import type { Contract } from '../formats/format.js';
import { extensionsOf, formatOf, formatsDeclaring } from '../formats/index.js';
import { cached, unique } from '../support/collections.js';
import { withoutExtension } from '../support/paths.js';
import { wordsOf } from '../support/words.js';
import { keyOf } from './identity.js';
import type { Names } from './names.js';

/** A schema's use as a key. */
export interface KeyUse {
  topic: string;
  /** Only its file's name says so. */
  isByName: boolean;
}

export interface SubjectFile {
  topic: string;
  part: 'key' | 'value';
  /** Spelt as a registry spells it, and so no accident. */
  isPlain: boolean;
}

const VERSION_OR_SUFFIX = /([/._-](schema|latest|current|v?\d+([._-]\d+)*)|(?<=Key|Value)V\d+)+$/i;
const TOPIC_FIRST = /([^/]+?)(?:([/._-])([Kk]ey|[Vv]alue)|(?<=[a-z\d])(Key|Value))$/;
const PART_FIRST = /(?:^|\/)(key|value)[._-]([^/]+)$/;
/** Things that are called a key, and that events are about. */
const OTHER_KEYS =
  /^(api|access|secret|public|private|ssh|gpg|pgp|rsa|host|deploy|signing|encryption|crypto|kms|licen[cs]e|product|activation|auth|session|security|recovery|foreign|primary|idempotency|web)$/;

/** What a file's path says of its subject. */
export function subjectFileOf(path: string): SubjectFile | undefined {
  const stem = withoutExtension(path).replace(VERSION_OR_SUFFIX, '');
  const [, topic, separator = '', spelt, joined] = TOPIC_FIRST.exec(stem) ?? [];
  if (topic) {
    const isPlain = /[.-]/.test(separator) && !OTHER_KEYS.test(wordsOf(topic).at(-1) ?? '');
    return { topic, part: (spelt ?? joined)?.toLowerCase() === 'key' ? 'key' : 'value', isPlain };
  }
  const [, part, rest] = PART_FIRST.exec(stem) ?? [];
  return rest ? { topic: rest, part: part === 'key' ? 'key' : 'value', isPlain: false } : undefined;
}

/** The topic whose key a contract's subject, or else its file, may be named after. */
export function keyFileOf(contract: Contract): SubjectFile | undefined {
  const { registry, declares } = formatOf(contract);
  const named = contract.subject ? `${contract.subject}.json` : contract.path;
  const file = contract.codec && (registry || declares === 'registrations') ? subjectFileOf(named) : undefined;
  return file?.part === 'key' ? file : undefined;
}

/** By `keyOf`. A name that may mean something else needs the topic, or the file of its value, to bear it out. */
export async function findKeys(names: Names): Promise<Map<string, KeyUse[]>> {
  const contracts = [...names.contracts];
  const payloads = new Set(contracts.flatMap(({ payload }) => (payload ? keyOf(payload) : [])));
  const named = contracts.flatMap((contract) => {
    const file = keyFileOf(contract);
    return file && !payloads.has(keyOf(contract)) ? [{ contract, ...file }] : [];
  });
  const known = await topicsAmong(unique(named.flatMap(({ topic, isPlain }) => (isPlain ? [] : topic))), names);
  const uses = new Map<string, KeyUse[]>();
  const add = (schema: Contract, use: KeyUse): unknown => cached(uses, keyOf(schema), () => []).push(use);
  for (const { kind, name, keys } of contracts) {
    for (const schema of (kind === 'topic' && keys?.().schemas) || []) add(schema, { topic: name, isByName: false });
  }
  const declared = new Set(contracts.flatMap((each) => (uses.has(keyOf(each)) ? each.path : [])));
  for (const { contract, topic, isPlain } of named) {
    if (!declared.has(contract.path) && (isPlain || known.has(topic))) add(contract, { topic, isByName: true });
  }
  return uses;
}

async function topicsAmong(candidates: readonly string[], { index }: Names): Promise<Set<string>> {
  if (candidates.length === 0) return new Set();
  const [paths, declared] = await Promise.all([
    index.snapshot.paths(extensionsOf(formatsDeclaring('schemas'))),
    index.mentioning(candidates, extensionsOf(formatsDeclaring('topics', 'application'))),
  ]);
  const values = paths.flatMap((path) => subjectFileOf(path) ?? []).filter(({ part }) => part === 'value');
  return new Set([
    ...values.map(({ topic }) => topic),
    ...declared.flatMap(({ kind, name, topics = [] }) => (kind === 'topic' ? name : topics)),
  ]);
}
