import type { Delta } from '../../diff/delta.js';
import type { Violation } from '../violation.js';
import { copies } from './copies.js';
import { lostCopies, readersTried } from './readers.js';
import { uncheckedRepositories } from './unchecked.js';

/** What only linked repositories can tell. A copy that a change breaks is told with the other pins. */
export async function acrossRepositories(delta: Delta): Promise<Violation[]> {
  const checks = [copies, readersTried, lostCopies, uncheckedRepositories];
  return (await Promise.all(checks.map((check) => check(delta)))).flat();
}
