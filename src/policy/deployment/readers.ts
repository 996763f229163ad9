// Who reads a contract today, and whether a deployment can be shown to spare them.
import type { ContractChange } from '../../diff/change.js';
import { eventsLostWith } from '../../diff/consumers.js';
import type { Delta } from '../../diff/delta.js';
import { latestWordOn } from '../../diff/deployment.js';
import { audienceOf } from '../../model/audience.js';
import { channelOf } from '../../model/channel.js';
import { isException } from '../../model/consumers.js';
import { declaresChannel } from '../../model/identity.js';
import { type Pin, pinsOf } from '../../model/pins.js';
import type { Resource } from '../../model/resource.js';
import { differences } from '../../model/schemas.js';
import { namesOfConsumers } from '../../model/survival.js';
import { versionOfPath } from '../../model/versions.js';
import type { Consumer } from '../../records/consumers/inventory.js';
import { distinctConsumers } from '../../records/consumers/merge.js';
import { spellingOf } from '../../records/consumers/spelling.js';
import type { Course } from '../../sources/deployment.js';
import type { Sanction } from '../../support/vocabulary.js';
import { code } from '../../support/words.js';

export interface Readers {
  consumers: Consumer[];
  /** An inventory that can be read speaks for the contract. */
  isKnown: boolean;
  /** Those with no schema of their own that is seen to read what the head writes. */
  exposed: Consumer[];
}

export async function readersOf(pair: ContractChange, delta: Delta, course: Course): Promise<Readers> {
  const resource = latestWordOn(pair, delta, course);
  const { contract, repository, topics } = resource;
  const audience = await audienceOf(resource);
  const lost = pair.before ? eventsLostWith(delta, pair.before).filter((each) => each.repository === repository) : [];
  const through = [
    ...(declaresChannel(contract) ? topics.flatMap((topic) => channelOf(repository, topic).consumers()) : []),
    ...lost.flatMap(({ consumers = [] }) => consumers),
  ];
  const isExcepted = ({ name }: Consumer): boolean =>
    !pair.after && [resource, pair.was].some((side) => isException(side, name));
  const consumers = [...audience.consumers, ...through].filter((each) => !isExcepted(each));
  const spared = await sparedBy(await pinsOf(resource), pair, resource);
  const exposed = distinctConsumers(consumers).filter(({ name }) => !spared.has(spellingOf(name)));
  return { consumers, isKnown: audience.isKnown, exposed };
}

/** The consumers of whose pins every one reads all that the head writes. */
async function sparedBy(pins: readonly Pin[], pair: ContractChange, own: Resource): Promise<Set<string>> {
  const spared = new Set(pins.map(({ consumer }) => spellingOf(consumer)));
  for (const { consumer, schema } of pins) {
    // The event's own file changes under its consumers, and says nothing of what they run.
    const isOwnFile = schema === own.contract && !versionOfPath(schema.path);
    const changes = pair.after && !isOwnFile && (await differences(own.repository.index, schema, pair.after));
    if (!changes || changes.some(({ forward }) => forward !== 'compatible')) spared.delete(spellingOf(consumer));
  }
  return spared;
}

export function nobodyReads({ isKnown, consumers }: Readers, name: string): Sanction | undefined {
  return isKnown && consumers.length === 0 ? { by: 'consumers', detail: `Nobody reads ${code(name)}.` } : undefined;
}

export function allReadIt({ isKnown, consumers, exposed }: Readers): Sanction | undefined {
  if (!isKnown || consumers.length === 0 || exposed.length > 0) return undefined;
  const detail = `Every known consumer has a schema of its own that reads the new messages: ${namesOfConsumers(consumers)}.`;
  return { by: 'consumers', detail };
}
