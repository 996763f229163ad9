// A step that harms no message, and that a contract has taken before, is one that its readers are used to.
import type { Violation } from '../checks/violation.js';
import { type Continuation, changesBetween, mayFail } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import { declared, type Loads, sameContract } from '../model/history/former-selves.js';
import type { Resource } from '../model/resource.js';
import { counterpart, isMajorStep, seriesAround } from '../model/versions.js';
import { rules } from '../rules/index.js';
import type { History } from '../sources/comparison.js';

/** Once may have been an exception. */
const PRECEDENTS = 2;
/** How far back a file's states are searched. */
const MOST_STATES = 30;

/** Why the violation is routine, as a sentence. Undefined where it is not. */
export type FindPrecedent = (violation: Violation) => Promise<string | undefined>;

export function precedentsIn(delta: Delta, history?: History): FindPrecedent {
  const loads: Loads = new WeakMap();
  return async (violation) => {
    const { rule, impacts, at } = violation;
    const { precedent } = rules[rule];
    if (!precedent || violation.version || impacts.some(({ pair }) => !pair.was || !pair.is)) return undefined;
    const pairs = impacts.map(({ pair }) => pair as Continuation);
    if (pairs.some(({ was, is }) => isSpokenFor(was) || isSpokenFor(is))) return undefined;
    const own = pairs.find(({ after }) => after.path === at.path);
    if (!own) return undefined;
    // The old major stays, so the new one's differences reach no reader.
    const isRoutine =
      own.relation === 'next-major'
        ? await hadMajors(own, delta)
        : history && !impacts.some(mayFail) && (await hadEdits(violation, own, delta, history, loads));
    return isRoutine ? precedent : undefined;
  };
}

/** Whoever writes a record, or has named consumers, wants to be asked. */
function isSpokenFor({ references, consumers = [], groups }: Resource): boolean {
  return references.length + consumers.length + groups.length > 0;
}

async function hadMajors({ before }: Continuation, { base: { index }, scope }: Delta): Promise<boolean> {
  let [later, count] = [before, 0];
  for (const path of (await seriesAround(index, before)).earlier) {
    const old = counterpart(later, await index.inFiles([path]), true);
    if (!old) continue;
    if (isMajorStep(old, later, scope(path).versioning) && ++count === PRECEDENTS) return true;
    later = old;
  }
  return false;
}

async function hadEdits(
  { rule, impacts }: Violation,
  pair: Continuation,
  { scope }: Delta,
  history: History,
  loads: Loads,
): Promise<boolean> {
  const { path, format } = pair.before;
  const field = impacts.find((impact) => impact.pair === pair)?.field;
  const [past] = await history.pastOf([[path]]);
  const revisions = past?.revisions.slice(0, MOST_STATES) ?? [];
  // A partial clone fetches what is read together in one batch.
  await Promise.all(revisions.map((revision) => revision.entryOf(path)?.load()));
  let [later, count] = [pair.before, 0];
  for (const revision of revisions) {
    const old = sameContract(later, await declared(revision.group, revision.path, format, loads));
    if (!old) continue;
    const changes = await changesBetween(old, later, scope, pair);
    if (changes.some((each) => each.rule === rule && each.field === field) && ++count === PRECEDENTS) return true;
    later = old;
  }
  return false;
}
