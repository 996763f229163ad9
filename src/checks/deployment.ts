import type { Delta } from '../diff/delta.js';
import { latestWordOn } from '../diff/deployment.js';
import { pinsOf } from '../model/pins.js';
import type { Course } from '../sources/deployment.js';
import { topics } from './channels/topics.js';
import { withdrawals } from './channels/withdrawals.js';
import { isWrittenForPins, newBreaksOf } from './consumers/pins.js';
import { contracts } from './contracts.js';
import { files } from './files.js';
import { keyFiles } from './keys.js';
import { unreadableInventories } from './records/files.js';
import type { Check, Violation } from './violation.js';

/** Those that tell of messages, of the way they travel, and of what kept either from being checked. */
const OF_THE_WIRE: readonly Check[] = [files, contracts, topics, keyFiles, withdrawals, unreadableInventories];

export async function deploymentViolations(delta: Delta, course: Course): Promise<Violation[]> {
  // The earlier side's pins are left out: a consumer runs what it runs today, whichever way the producer goes.
  const ofPins = delta.pairs.filter(isWrittenForPins).map(async (pair) => {
    const pins = await pinsOf(latestWordOn(pair, delta, course));
    return newBreaksOf(pair, pins, pins);
  });
  return (await Promise.all([...OF_THE_WIRE.map((check) => check(delta)), ...ofPins])).flat();
}
