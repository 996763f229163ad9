// A step that leaves old messages readable, and that a contract has taken before, is one that its readers are used to.
import type { Impact, Violation } from '../checks/violation.js';
import { type Continuation, changesBetween, mayFail } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import type { Change, Contract } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import type { ContractIndex } from '../model/contract-index.js';
import { declared, type Loads, sameContract } from '../model/history/former-selves.js';
import type { Resource } from '../model/resource.js';
import { counterpart, isMajorStep, seriesAround } from '../model/versions.js';
import { type RuleId, rules } from '../rules/index.js';
import type { History } from '../sources/comparison.js';
import { cached } from '../support/collections.js';

/** Once may have been an exception. */
const PRECEDENTS = 2;
/** How far back a contract's states are searched. */
const MOST_STATES = 30;

/** Why the violation is routine, as a sentence. Undefined where it is not. */
export type FindPrecedent = (violation: Violation) => Promise<string | undefined>;

/** From one earlier state of a contract to the next. */
interface Step {
  old: Contract;
  next: Contract;
  changes(): Promise<Change[]>;
}

export function precedentsIn({ base: { index }, scope }: Delta, history?: History): FindPrecedent {
  const loads: Loads = new WeakMap();
  const pasts = new Map<Continuation, Promise<EarlierState[]>>();
  const compared = new Map<Contract, Promise<Change[]>>();

  /** The past is read no further than needed, and once for all of a contract's violations. */
  async function happenedBefore(
    pair: Continuation,
    isAlike: (step: Step) => boolean | Promise<boolean>,
  ): Promise<boolean> {
    const states = await cached(pasts, pair, async () =>
      pair.relation !== 'edited' ? inFiles(pair.before, index) : history ? inGit(pair.before, history, loads) : [],
    );
    let [next, count] = [pair.before, 0];
    for (const load of states) {
      const old = await load();
      if (!old) continue;
      const changes = (): Promise<Change[]> => cached(compared, old, () => changesBetween(old, next, scope, pair));
      if ((await isAlike({ old, next, changes })) && ++count === PRECEDENTS) return true;
      next = old;
    }
    return false;
  }

  async function isRoutine(rule: RuleId, pair: Continuation, impacts: readonly Impact[]): Promise<boolean> {
    // The old major stays, so its readers can go on using it.
    if (pair.relation === 'next-major')
      return happenedBefore(pair, ({ old, next }) => isMajorStep(old, next, scope(old.path).versioning));
    // A reader that validated would have failed each time before.
    const { onlyValidates } = formatOf(pair.after.payload ?? pair.after);
    if (impacts.some(({ backward, forward }) => mayFail({ backward, forward: onlyValidates ? undefined : forward })))
      return false;
    const { field, forward } = impacts.find((impact) => impact.pair === pair) ?? {};
    const isAlike = (change: Change): boolean =>
      change.rule === rule && change.forward === forward && (rules[rule].edit === 'addition' || change.field === field);
    return forward !== 'unknown' && happenedBefore(pair, async ({ changes }) => (await changes()).some(isAlike));
  }

  return async ({ rule, impacts, at, version }) => {
    const { precedent } = rules[rule];
    if (!precedent || version) return undefined;
    const pairs = impacts.flatMap(({ pair }) => (pair.was && pair.is ? [pair as Continuation] : []));
    if (pairs.length < impacts.length || pairs.some(({ was, is }) => isSpokenFor(was) || isSpokenFor(is)))
      return undefined;
    const own = pairs.find(({ after }) => after.path === at.path);
    return own && (await isRoutine(rule, own, impacts)) ? precedent : undefined;
  };
}

/** Whoever writes a record, or has named consumers, wants to be asked. */
function isSpokenFor({ references, consumers = [], groups }: Resource): boolean {
  return references.length + consumers.length + groups.length > 0;
}

type EarlierState = () => Promise<Contract | undefined>;

async function inFiles(contract: Contract, index: ContractIndex): Promise<EarlierState[]> {
  const { earlier } = await seriesAround(index, contract);
  return earlier
    .slice(0, MOST_STATES)
    .map((path) => async () => counterpart(contract, await index.inFiles([path]), true));
}

async function inGit(contract: Contract, history: History, loads: Loads): Promise<EarlierState[]> {
  const { path, format } = contract;
  const [past] = await history.pastOf([[path]]);
  const revisions = past?.revisions.slice(0, MOST_STATES) ?? [];
  // A partial clone fetches what is read together in one batch.
  await Promise.all(revisions.map((revision) => revision.entryOf(path)?.load()));
  return revisions.map(
    ({ group, path }) =>
      async () =>
        sameContract(contract, await declared(group, path, format, loads)),
  );
}
