import { compareNaturally, groupBy } from '../support/collections.js';
import { code } from '../support/words.js';
import { fileOf, type UpcasterRecord } from './record.js';

export interface Chain {
  /** Oldest first. Where one does not start at the end of the last, the versions between must be compatible. */
  upcasters: UpcasterRecord[];
  fault?: { record: UpcasterRecord; message: string };
}

export const startOf = (record: UpcasterRecord): string => fileOf(record, record.from);
export const targetOf = (record: UpcasterRecord): string => fileOf(record, record.to);

/** Puts the upcasters of one event in the order in which they run. */
export function chainOf(records: readonly UpcasterRecord[]): Chain {
  const byStart = groupBy(records, startOf);
  for (const [start, [, second]] of byStart) {
    if (second) return broken(second, `Two upcasters start from ${code(start)}, so the way on is not clear.`);
  }
  const targets = new Set(records.map(targetOf));
  const firsts = records
    .filter((record) => !targets.has(startOf(record)))
    .sort((a, b) => compareNaturally(startOf(a), startOf(b)));
  const ordered = new Set<UpcasterRecord>();
  for (const first of [...firsts, ...records]) {
    const run = new Set<UpcasterRecord>();
    for (let next = first as UpcasterRecord | undefined; next && !ordered.has(next); ) {
      if (run.has(next)) return broken(next, `The upcasters go round in a loop through ${code(startOf(next))}.`);
      run.add(next);
      next = byStart.get(targetOf(next))?.[0];
    }
    for (const record of run) ordered.add(record);
  }
  return { upcasters: [...ordered] };
}

/** The upcasters that a message passes through, from `first` on. */
export function routeFrom({ upcasters }: Chain, first: UpcasterRecord): UpcasterRecord[] {
  const byStart = new Map(upcasters.map((record) => [startOf(record), record]));
  const route = new Set([first]);
  for (const record of route) {
    // Past a version that needs no upcaster, the way goes on with the next run that nothing leads to.
    const next = byStart.get(targetOf(record)) ?? upcasters[upcasters.indexOf(record) + 1];
    if (next && (startOf(next) === targetOf(record) || !upcasters.some((other) => joins(other, next, route)))) {
      route.add(next);
    }
  }
  return [...route];
}

/** Whether `next` is a side branch that ends where the route has already been. */
function joins(other: UpcasterRecord, next: UpcasterRecord, route: ReadonlySet<UpcasterRecord>): boolean {
  return route.has(other) && targetOf(other) === targetOf(next);
}

function broken(record: UpcasterRecord, message: string): Chain {
  return { upcasters: [], fault: { record, message } };
}
