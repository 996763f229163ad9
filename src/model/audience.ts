import type { Contract } from '../formats/format.js';
import type { Consumer } from '../records/consumers/inventory.js';
import { ofKind } from '../records/record.js';
import { RecordIndex } from '../records/record-index.js';
import { cached, unique } from '../support/collections.js';
import { simpleName } from '../support/words.js';
import { seenReading } from './consumers.js';
import { envelopesOf, isEvidentEnvelope } from './envelopes.js';
import { Repository } from './repository.js';
import type { Resource } from './resource.js';

/** Everyone who is known to read an event. */
export interface Audience {
  consumers: Consumer[];
  /** An inventory that can be read speaks for it. */
  isKnown: boolean;
}

const audiences = new WeakMap<Resource, Promise<Audience>>();

/** An envelope is also read by the consumers of all that it carries, though they never name it. */
export function audienceOf(resource: Resource): Promise<Audience> {
  return cached(audiences, resource, async () => {
    const own = [...(resource.consumers ?? []), ...seenReading(resource)];
    const carried = await carriedBy(resource);
    const inside = carried.flatMap((event) => [...(event.consumers ?? []), ...seenReading(event)]);
    return {
      consumers: [...own, ...inside.map(({ name, owner, lag, repository }) => ({ name, owner, lag, repository }))],
      isKnown: isListed(resource) || (carried.length > 0 && carried.every(isListed)),
    };
  });
}

function isListed({ consumers, unreadable, unchecked }: Resource): boolean {
  return consumers !== undefined && unreadable.length + unchecked.length === 0;
}

async function carriedBy({ contract, repository }: Resource): Promise<Resource[]> {
  const envelopes = await envelopesOf(repository);
  const declaration = await envelopes.declarationOf(contract);
  if (!declaration && !isEvidentEnvelope(contract)) return [];
  const events = await envelopes.eventsCoveredBy(contract, declaration?.territory);
  const wider = await openAround(repository, events);
  return events.map((event) => wider.resourceOf(event));
}

/** A change reads only the records of what it touches, and it touches none of these. */
async function openAround({ index, usage }: Repository, contracts: readonly Contract[]): Promise<Repository> {
  const files = new RecordIndex(index.snapshot, index.isJudged);
  const own = await files.mentioning(unique(contracts.map(({ name }) => simpleName(name))));
  const topics = [
    ...contracts.flatMap(({ topics = [] }) => topics),
    ...own.flatMap(({ records }) => ofKind(records, 'event')).flatMap(({ publishedTo = [] }) => publishedTo),
  ];
  const records = unique([...own, ...(await files.mentioning(unique(topics)))]).flatMap((file) => file.records);
  return Repository.open(index, { contracts, records, references: [] }, usage);
}
