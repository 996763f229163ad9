import { posix } from 'node:path';
import type { Contract } from '../../formats/format.js';
import { recognisers } from '../../formats/index.js';
import { memorySnapshot } from '../../snapshots/memory.js';
import type { RegisteredVersion, Registry, Subject } from '../../snapshots/registry.js';
import { readAll } from '../../snapshots/snapshot.js';
import { lazy, unique } from '../../support/collections.js';
import { stemOf } from '../../support/paths.js';
import { code } from '../../support/words.js';
import type { EarlierVersion } from '../history/earlier-versions.js';
import { sameContract } from '../history/former-selves.js';
import type { Profile } from '../lifecycle/ledger.js';
import { type Tags, tagsIn } from './registry-tags.js';

/** A registered version as the contract's engine reads it. */
export interface Registered extends Omit<EarlierVersion, 'contract'> {
  version: RegisteredVersion;
  /** Absent when the schema is invalid, or of another format. */
  contract?: Contract;
}

/** A contract's subject in the registry. */
export interface Registration {
  subject: Subject;
  latest: Registered;
  tags: Tags;
  /** Newest first, without the latest. */
  earlier(): Promise<Registered[]>;
}

/** The record's subject, else the first by the usual naming strategies that holds this contract. */
export async function findRegistration(
  registry: Registry,
  { contract, records, topics }: Profile,
): Promise<Registration | undefined> {
  const schema = contract.payload ?? contract;
  const stated = records.find(({ subject }) => subject)?.subject;
  const names = [
    ...topics.map((topic) => `${topic}-value`),
    ...topics.map((topic) => `${topic}-${schema.name}`),
    schema.name,
  ];
  for (const name of stated ? [stated] : unique(names)) {
    const subject = await registry.subject(name);
    if (!subject) continue;
    const read = async (version: RegisteredVersion): Promise<Registered & { holdsAnother: boolean }> => {
      const all = await contractsOf(version, schema);
      const own = sameContract(schema, all);
      const label = `version ${version.number} of the subject ${code(name)}`;
      return { version, label, contract: own ?? all[0], holdsAnother: !own && all.length > 0 };
    };
    const latest = await read(subject.latest);
    // A topic's subject may hold another of the topic's events.
    if (latest.holdsAnother && !stated && name.endsWith('-value')) continue;
    return {
      subject,
      latest,
      tags: tagsIn(subject.latest, schema, latest.contract),
      earlier: lazy(async () => Promise.all((await subject.earlier()).map(read))),
    };
  }
  return undefined;
}

const EXTENSIONS = { avro: '.avsc', protobuf: '.proto', 'json-schema': '.json' };

/** Lays the version out as files, named like the contract's own so that a schema with no title gets the same name. */
async function contractsOf({ format, text, references }: RegisteredVersion, like: Contract): Promise<Contract[]> {
  if (format !== like.format) return [];
  const path = posix.join(posix.dirname(like.path), stemOf(like.path) + EXTENSIONS[format]);
  const files = Array.from(references, ([name, referred], index): [string, string] => {
    if (format === 'protobuf') return [name, referred];
    if (format === 'json-schema' && !URL.canParse(name)) return [posix.join(posix.dirname(path), name), referred];
    return [`referred/${index}${EXTENSIONS[format]}`, format === 'avro' ? referred : withId(referred, name)];
  });
  const snapshot = memorySnapshot({ ...Object.fromEntries(files), [path]: text });
  const engine = await recognisers[format].engine();
  return (await engine.load(snapshot, await readAll(snapshot, [path]))).contracts;
}

/** The registry knows a JSON Schema by the address that it is referred to by, whatever the schema says of itself. */
function withId(text: string, $id: string): string {
  return text.replace(/(\{\s*)?\}\s*$/, (_, empty?: string) => `${empty ?? ','}"$id":${JSON.stringify($id)}}`);
}
