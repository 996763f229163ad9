import type { Delta } from '../diff/delta.js';
import { pinsToday } from '../diff/deployment.js';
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
  const checks = [...OF_THE_WIRE, ...(delta.head.index.links ? (await import('./links/index.js')).OF_READING : [])];
  const ofPins = delta.pairs.filter(isWrittenForPins).map(async (pair) => {
    const pins = await pinsToday(pair, delta, course);
    return newBreaksOf(pair, pins, pins);
  });
  return (await Promise.all([...checks.map((check) => check(delta)), ...ofPins])).flat();
}
