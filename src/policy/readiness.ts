// A review of "update every consumer first" has nothing left to ask once their copies show that it is done.
import type { Impact, Violation } from '../checks/violation.js';
import type { Change } from '../formats/format.js';
import { audienceOf } from '../model/audience.js';
import { overlap } from '../model/fields.js';
import { pinsOf, readingOf } from '../model/pins.js';
import { namesOfConsumers } from '../model/survival.js';
import type { Consumer } from '../records/consumers/inventory.js';
import { spellingOf } from '../records/consumers/spelling.js';
import { rules } from '../rules/index.js';

/** Why the violation's consumers are ready for it, as a sentence. Undefined where one may not be. */
export async function readinessFor(violation: Violation): Promise<string | undefined> {
  const { floor, surprisesOldReaders, review } = rules[violation.rule];
  const concernsOldReaders = (floor === 'safe' || surprisesOldReaders) && !review && !violation.version;
  const events = violation.impacts.filter(({ pair }) => pair.isEvent);
  if (!concernsOldReaders || events.length === 0) return undefined;
  const ready = await Promise.all(events.map((impact) => readyFor(violation, impact)));
  if (!ready.every((each) => each !== undefined)) return undefined;
  return `Every known consumer is ready for it: ${namesOfConsumers(ready.flat())}.`;
}

async function readyFor({ rule }: Violation, impact: Impact): Promise<Consumer[] | undefined> {
  const { pair, field = '', backward, forward } = impact;
  const { was, is } = pair;
  if (!was?.consumers?.some(({ copies }) => copies) || !is || pair.relation === 'next-major') return undefined;
  if (backward !== 'compatible' || forward === 'unknown') return undefined;
  const [audience, pins] = await Promise.all([audienceOf(was), pinsOf(was)]);
  // The pull request can add to the readers, and cannot say what they run.
  const consumers = [...audience.consumers, ...(is.consumers ?? [])];
  const copies = pins.filter(({ repository }) => repository);
  const held = new Set(copies.map(({ consumer }) => spellingOf(consumer)));
  if (!audience.isKnown || !consumers.every(({ name }) => held.has(spellingOf(name)))) return undefined;
  const isTaken = (change: Change): boolean =>
    change.forward === 'compatible' && !(change.rule === rule && overlap(change.field ?? '', field));
  const readings = await Promise.all(copies.map(({ schema }) => readingOf(schema, is.contract, is)));
  return readings.every((changes) => changes?.every(isTaken)) ? consumers : undefined;
}
