import type { Contract } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { memorySnapshot } from '../sources/memory.js';
import { type RegisteredVersion, type Registry, type Subject, SubjectDeniedError } from '../sources/registry.js';
import { readAll } from '../sources/snapshot.js';
import { lazy } from '../support/collections.js';
import { withoutExtension } from '../support/paths.js';
import { code } from '../support/words.js';
import { sameContract } from './history/former-selves.js';
import { subjectFileOf } from './keys.js';
import { type Tags, tagsIn } from './registry-tags.js';
import type { Resource } from './resource.js';

/** A registered version as the contract's engine reads it. */
export interface Registered {
  /** Names it to people. */
  label: string;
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

/** The outcome of looking for a contract's subject. */
export interface Search {
  tried: string[];
  registration?: Registration;
}

export function statedSubject({ records, contract }: Resource): string | undefined {
  return records.find(({ subject }) => subject)?.subject ?? contract.subject;
}

/** The record's subject, else the first by the usual naming strategies that holds this contract. */
export async function findRegistration(registry: Registry, resource: Resource): Promise<Search> {
  const { contract, repository, isEvent, keyOf } = resource;
  const schema = contract.payload ?? contract;
  const isDeclared = async ({ name }: Contract): Promise<boolean> => (await repository.index.named([name])).length > 0;
  const tried: string[] = [];
  let lookAlike: Registration | undefined;
  let denial: SubjectDeniedError | undefined;
  for (const [name, mayHoldAnother] of candidatesFor(resource, registry)) {
    tried.push(name);
    const subject = await registry.subject(name).catch((error: unknown) => {
      if (!(error instanceof SubjectDeniedError)) throw error;
      denial ??= error;
    });
    if (!subject) continue;
    const declared = await contractsOf(subject.latest, schema);
    const own = sameContract(schema, declared);
    if (!mayHoldAnother || declared.length === 0 || own?.name === schema.name)
      return { tried, registration: registrationOf(subject, schema, own ?? declared[0], declared) };
    if (own && !(await isDeclared(own))) lookAlike ??= registrationOf(subject, schema, own, declared);
  }
  // A shared type is checked through the events that use it.
  if (denial && (isEvent || keyOf.length > 0)) throw denial;
  return { tried, registration: lookAlike };
}

/** Each with whether it is named after a topic alone, and so may hold another of that topic's schemas. */
function candidatesFor(resource: Resource, registry: Registry): Map<string, boolean> {
  const { contract, isEvent, keyOf } = resource;
  const stated = statedSubject(resource);
  if (stated) return new Map([[stated, false]]);
  const { name, path } = contract.payload ?? contract;
  const file = isEvent ? subjectFileOf(path) : undefined;
  const ofValue = [...resource.topics, ...(file?.part === 'value' ? [file.topic] : [])];
  const ofKey = keyOf.map(({ topic }) => topic);
  const ofTopics = [...ofValue.flatMap(registry.valueSubjects), ...ofKey.map((topic) => `${topic}-key`)];
  const ofRecord = [...[...ofValue, ...ofKey].map((topic) => `${topic}-${name}`), name];
  return new Map([...ofTopics, ...ofRecord].map((subject) => [subject, !ofRecord.includes(subject)]));
}

function registrationOf(
  subject: Subject,
  schema: Contract,
  own: Contract | undefined,
  declared: readonly Contract[],
): Registration {
  const registered = (version: RegisteredVersion, contract?: Contract): Registered => ({
    version,
    label: `version ${version.number} of the subject ${code(subject.name)}`,
    contract,
  });
  const neighbours = declared.filter((each) => each !== own);
  const read = async (version: RegisteredVersion): Promise<Registered[]> => {
    const all = await contractsOf(version, schema);
    const contract =
      sameContract(schema, all, neighbours) ?? all.find(({ name }) => !neighbours.some((other) => other.name === name));
    // It came to the file later than its neighbours.
    return !contract && all.length > 0 ? [] : [registered(version, contract)];
  };
  return {
    subject,
    latest: registered(subject.latest, own),
    tags: tagsIn(subject.latest, schema, own),
    earlier: lazy(async () => (await Promise.all((await subject.earlier()).map(read))).flat()),
  };
}

/** Lays the version out as files, named like the contract's own so that a schema with no title gets the same name. */
async function contractsOf({ format, text, references }: RegisteredVersion, like: Contract): Promise<Contract[]> {
  const { registry, engine } = formatOf(like);
  if (registry?.type !== format) return [];
  const path = withoutExtension(like.path) + registry.extension;
  const files = Array.from(references, ([name, referred], index) => registry.referred(path, name, referred, index));
  const snapshot = memorySnapshot({ ...Object.fromEntries(files), [path]: text });
  return (await (await engine()).load(snapshot, await readAll(snapshot, [path]))).contracts;
}
