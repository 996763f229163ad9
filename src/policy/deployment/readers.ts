// Who reads a contract today, and whether a deployment can be shown to spare them.
import type { ContractChange } from '../../diff/change.js';
import { eventsLostWith } from '../../diff/consumers.js';
import type { Delta } from '../../diff/delta.js';
import { latestWordOn, pinsToday } from '../../diff/deployment.js';
import type { Contract } from '../../formats/format.js';
import { audienceOf } from '../../model/audience.js';
import { channelOf } from '../../model/channel.js';
import { isException } from '../../model/consumers.js';
import { declaresChannel } from '../../model/identity.js';
import { type Pin, readingOf } from '../../model/pins.js';
import type { Resource } from '../../model/resource.js';
import { namesOfConsumers } from '../../model/survival.js';
import { versionOfPath } from '../../model/versions.js';
import type { Consumer } from '../../records/consumers/inventory.js';
import { bySpelling, distinctConsumers } from '../../records/consumers/merge.js';
import { spellingOf } from '../../records/consumers/spelling.js';
import type { Course } from '../../sources/deployment.js';
import { groupBy, worstOf } from '../../support/collections.js';
import { ANSWERS, type Answer, fails, type Sanction } from '../../support/vocabulary.js';
import { code } from '../../support/words.js';

export interface Readers {
  consumers: Consumer[];
  /** An inventory that can be read speaks for the contract. */
  isKnown: boolean;
  /** A linked repository, which could not be read, may hold more. */
  isPartial: boolean;
  /** Those with no schema of their own to try. They are taken to use the one that runs. */
  untried: Consumer[];
  /** Those whose own schema cannot read what the head writes. */
  failing: Consumer[];
}

export async function readersOf(pair: ContractChange, delta: Delta, course: Course): Promise<Readers> {
  const resource = latestWordOn(pair, delta, course);
  const { contract, repository, topics } = resource;
  const audience = await audienceOf(resource);
  const lost = pair.before ? eventsLostWith(delta, pair.before).filter((each) => each.repository === repository) : [];
  const through = [
    ...(declaresChannel(contract) ? topics.flatMap((topic) => channelOf(repository, topic).consumers()) : []),
    ...lost.flatMap(({ consumers = [] }) => consumers),
    ...[pair.was, pair.is].flatMap((side) => side?.consumers?.filter((each) => each.repository) ?? []),
  ];
  const isExcepted = ({ name }: Consumer): boolean =>
    !pair.after && [resource, pair.was].some((side) => isException(side, name));
  const consumers = [...audience.consumers, ...through].filter((each) => !isExcepted(each));
  const pins = await pinsToday(pair, delta, course);
  const tried = await Promise.all(
    pins.map(async (pin) => ({ name: pin.consumer, answer: await answerOf(pin, pair.after, resource) })),
  );
  const answers = bySpelling(tried);
  const byAnswer = groupBy(distinctConsumers(consumers), ({ name }) =>
    worstOf(ANSWERS, answers.get(spellingOf(name))?.map(({ answer }) => answer) ?? ['unknown']),
  );
  return {
    consumers,
    isKnown: audience.isKnown,
    isPartial: resource.unchecked.length > 0,
    untried: byAnswer.get('unknown') ?? [],
    failing: ANSWERS.filter(fails).flatMap((answer) => byAnswer.get(answer) ?? []),
  };
}

async function answerOf({ schema }: Pin, written: Contract | undefined, own: Resource): Promise<Answer> {
  // The event's own file changes under its consumers, and says nothing of what they run.
  const isOwnFile = schema === own.contract && !versionOfPath(schema.path);
  const changes = written && !isOwnFile ? await readingOf(schema, written, own) : undefined;
  return worstOf(ANSWERS, changes?.map(({ forward }) => forward) ?? ['unknown']);
}

export function nobodyReads({ isKnown, consumers }: Readers, name: string): Sanction | undefined {
  return isKnown && consumers.length === 0 ? { by: 'consumers', detail: `Nobody reads ${code(name)}.` } : undefined;
}

/** Then the running schema speaks for nobody. A consumer that fails is a finding of its own. */
export function allWereTried({ isKnown, consumers, untried, failing }: Readers): Sanction | undefined {
  if (!isKnown || consumers.length === 0 || untried.length > 0) return undefined;
  const detail =
    failing.length > 0
      ? 'Every known consumer was tried with a schema of its own.'
      : `Every known consumer reads the new messages with a schema of its own: ${namesOfConsumers(consumers)}.`;
  return { by: 'consumers', detail };
}
