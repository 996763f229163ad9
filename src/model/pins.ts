// The schemas that consumers are pinned to: by a record, or by keeping a copy in a linked repository.
import type { Change, Contract } from '../formats/format.js';
import type { Elsewhere } from '../records/consumers/inventory.js';
import { groupBy, unique } from '../support/collections.js';
import { fails } from '../support/vocabulary.js';
import { code } from '../support/words.js';
import { versionsReadBy } from './consumers.js';
import type { Resource } from './resource.js';
import { differencesOnWire, schemaAt, schemaOf } from './schemas.js';
import { counterpart, inOneSeries, isMajorStep, seriesAround, versionOfPath } from './versions.js';

export interface Pin extends Partial<Elsewhere> {
  consumer: string;
  schema: Contract;
}

export async function pinsOf(resource: Resource): Promise<Pin[]> {
  const { consumers = [], contract, repository } = resource;
  const pins = consumers.flatMap(({ name: consumer, pins = [], copies = [] }) => [
    ...pins.map(async (path) => {
      const schema = await schemaAt(repository.index, path, contract.name);
      return schema && { consumer, schema };
    }),
    ...Array.from(groupBy(copies, seriesKeyOf).values(), async (majors) => ({
      consumer,
      ...(await closestOf(majors, ({ schema }) => readingOf(schema, contract, resource))),
    })),
  ]);
  const found = (await Promise.all(pins)).filter((pin) => pin !== undefined);
  const areApart = await Promise.all(found.map((pin) => isForAnotherVersion(pin, resource)));
  return found.filter((_, at) => !areApart[at]);
}

/** Alike for the majors that one repository keeps side by side. */
export function seriesKeyOf({ repository, schema }: Elsewhere & { schema: Contract }): string {
  return [repository, schema.name, versionOfPath(schema.path)?.series ?? schema.path].join('\0');
}

/** The version that fails least, and then differs least. */
export async function closestOf<Version>(
  versions: readonly [Version, ...Version[]],
  compare: (version: Version) => Promise<Change[] | undefined>,
): Promise<Version> {
  if (versions.length === 1) return versions[0];
  const distances = await Promise.all(
    versions.map(async (version) => {
      const changes = (await compare(version)) ?? [];
      return changes.filter(({ forward }) => fails(forward)).length * 2 ** 20 + changes.length;
    }),
  );
  return versions[distances.indexOf(Math.min(...distances))] ?? versions[0];
}

/** A pin that cannot read this version, and reads a later one or another major, was never meant for this one. */
async function isForAnotherVersion(pin: Pin, resource: Resource): Promise<boolean> {
  const { contract, repository } = resource;
  const { index } = repository;
  const { schema } = pin;
  if ((await unreadBy(schema, contract, resource)).length === 0) return false;
  const { earlier, later } = await seriesAround(index, contract);
  const isApart = (other: Contract): boolean =>
    other.name !== contract.name ||
    later.includes(other.path) ||
    (other !== contract &&
      inOneSeries(other, contract) &&
      isMajorStep(other, contract, index.scope(other.path).versioning));
  const inSeries = async (path: string): Promise<Contract[]> =>
    [counterpart(contract, await index.inFiles([path]), false) ?? []].flat();
  const versions = pin.repository
    ? (await Promise.all([...earlier, ...later].map(inSeries))).flat()
    : versionsReadBy(resource, pin.consumer);
  for (const other of unique(versions).filter(isApart)) {
    if ((await readingOf(schema, other, resource))?.every(({ forward }) => !fails(forward))) return true;
  }
  return false;
}

/** How a reader differs from a writer: `forward` says whether it reads. Undefined across formats. */
export async function readingOf(
  reader: Contract,
  writer: Contract,
  { repository }: Resource,
): Promise<Change[] | undefined> {
  const changes = await differencesOnWire(repository.index, reader, writer, writer.path);
  const unseen = unseenIn(reader, writer).map(
    (name): Change => ({
      rule: 'reference-unresolved',
      origin: name,
      facts: { name },
      at: writer.locate(),
      message: `It refers to ${code(name)}, which its repository does not have.`,
      backward: 'compatible',
      forward: 'unknown',
    }),
  );
  return changes && [...changes, ...unseen];
}

/** Within one repository a type that is missing is taken to be unchanged. Between two it may be any version. */
export function unseenIn(reader: Contract, writer: Contract): string[] {
  const shared = new Set(schemaOf(writer).unresolved());
  return schemaOf(reader)
    .unresolved()
    .filter((name) => !shared.has(name));
}

export async function unreadBy(reader: Contract, writer: Contract, resource: Resource): Promise<Change[]> {
  return ((await readingOf(reader, writer, resource)) ?? []).filter(({ forward }) => fails(forward));
}
