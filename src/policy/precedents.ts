// A step that leaves old messages readable, and that a contract has taken before, is one that its readers are used to.
import type { Impact, Violation } from '../checks/violation.js';
import { type Continuation, changesBetween, mayFail } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import type { Change, Contract } from '../formats/format.js';
import type { ContractIndex } from '../model/contract-index.js';
import { declared, type Loads, sameContract } from '../model/history/former-selves.js';
import type { Resource } from '../model/resource.js';
import { counterpart, isMajorStep, seriesAround } from '../model/versions.js';
import { type RuleId, rules } from '../rules/index.js';
import type { History } from '../sources/comparison.js';
import { fails } from '../support/vocabulary.js';

/** Once may have been an exception. */
const PRECEDENTS = 2;
/** How far back a contract's states are searched. */
const MOST_STATES = 30;

/** Why the violation is routine, as a sentence. Undefined where it is not. */
export type FindPrecedent = (violation: Violation) => Promise<string | undefined>;

type IsAlike = (old: Contract, next: Contract) => boolean | Promise<boolean>;

export function precedentsIn({ base: { index }, scope }: Delta, history?: History): FindPrecedent {
  const loads: Loads = new WeakMap();
  async function* pastOf({ before, relation }: Continuation): AsyncIterable<Contract> {
    if (relation !== 'edited') yield* inFiles(before, index);
    else if (history) yield* inGit(before, history, loads);
  }

  async function isRoutine(rule: RuleId, pair: Continuation, impacts: readonly Impact[]): Promise<boolean> {
    const happened = (isAlike: IsAlike): Promise<boolean> => happenedBefore(pair.before, pastOf(pair), isAlike);
    const changed = (fits: (change: Change) => boolean): Promise<boolean> =>
      happened(async (old, next) =>
        (await changesBetween(old, next, scope, pair)).some((change) => change.rule === rule && fits(change)),
      );
    // The old major stays, so its readers can go on using it.
    if (pair.relation === 'next-major')
      return happened((old, next) => isMajorStep(old, next, scope(old.path).versioning));
    if (impacts.some(({ backward }) => mayFail({ backward }))) return false;
    // Readers that held an object to be closed would have failed each time.
    if (rules[rule].edit === 'addition') return changed(({ forward }) => fails(forward));
    const field = impacts.find((impact) => impact.pair === pair)?.field;
    return !impacts.some(mayFail) && changed((change) => change.field === field);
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

/** `earlier` is newest first, and is read no further than needed. */
async function happenedBefore(
  contract: Contract,
  earlier: AsyncIterable<Contract>,
  isAlike: IsAlike,
): Promise<boolean> {
  let [next, count] = [contract, 0];
  for await (const old of earlier) {
    if ((await isAlike(old, next)) && ++count === PRECEDENTS) return true;
    next = old;
  }
  return false;
}

async function* inFiles(contract: Contract, index: ContractIndex): AsyncIterable<Contract> {
  for (const path of (await seriesAround(index, contract)).earlier.slice(0, MOST_STATES)) {
    const old = counterpart(contract, await index.inFiles([path]), true);
    if (old) yield old;
  }
}

async function* inGit(contract: Contract, history: History, loads: Loads): AsyncIterable<Contract> {
  const { path, format } = contract;
  const [past] = await history.pastOf([[path]]);
  const revisions = past?.revisions.slice(0, MOST_STATES) ?? [];
  // A partial clone fetches what is read together in one batch.
  await Promise.all(revisions.map((revision) => revision.entryOf(path)?.load()));
  for (const revision of revisions) {
    const old = sameContract(contract, await declared(revision.group, revision.path, format, loads));
    if (old) yield old;
  }
}
