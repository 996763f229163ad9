import { runGate } from './gate/gate.js';
import type { Report } from './report/report.js';
import { memoryComparison } from './snapshots/memory.js';
import { dayOf, isDay } from './support/days.js';

export { createUpcaster, type Upcaster } from './records/adapter.js';
export { type Step, upcast } from './records/upcast.js';
export type { ContractResult, Finding, Report, Rollout } from './report/report.js';
export type { Answer, Direction, Edit, FindingClass, Sanction, Witness } from './support/vocabulary.js';

/** Repository paths and their text. */
export type Files = Readonly<Record<string, string>>;

export interface CompareOptions {
  /** As YYYY-MM-DD. The default is today in UTC. */
  today?: string;
}

/** Judges the change from `before` to `after` by the policy in `before`. It uses no git, disk or network. */
export async function compare(
  before: Files,
  after: Files,
  { today = dayOf(Date.now()) }: CompareOptions = {},
): Promise<Report> {
  if (!isDay(today)) throw new TypeError('`today` must be a real date written as YYYY-MM-DD.');
  for (const [side, files] of Object.entries({ before, after })) {
    if (
      Object.prototype.toString.call(files) !== '[object Object]' ||
      Object.values(files).some((text) => typeof text !== 'string')
    ) {
      throw new TypeError(`\`${side}\` must be an object that maps each path to the file's text.`);
    }
  }
  return runGate(memoryComparison(before, after), { today });
}
