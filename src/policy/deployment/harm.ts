// What one violation does to one contract's messages and readers, were the head to go out now.
import type { Impact, Violation } from '../../checks/violation.js';
import type { Delta } from '../../diff/delta.js';
import { routeTo } from '../../model/fields.js';
import { keepersOf } from '../../model/removal.js';
import type { Resource } from '../../model/resource.js';
import { namesOfConsumers } from '../../model/survival.js';
import type { Consumer } from '../../records/consumers/inventory.js';
import { rules } from '../../rules/index.js';
import { type Answer, fails, type Sanction } from '../../support/vocabulary.js';
import { experimentalExemption } from '../exemptions/experimental.js';
import { preparationExemption } from '../exemptions/preparation.js';
import { upcasterExemption } from '../exemptions/upcaster.js';
import { exposureOf } from '../judge.js';
import { allWereTried, nobodyReads, type Readers } from './readers.js';

export interface Situation {
  delta: Delta;
  violation: Violation;
  impact: Impact;
  was: Resource;
  readers: Readers;
  /** The head undoes an edit that runs. */
  goesBack: boolean;
}

export interface Harm {
  /** False where it could not be decided. */
  isCertain: boolean;
  fix?: string;
  /** Why it holds nothing up. */
  excuse?: Sanction;
  note?: string;
  /** Those whom it hits, where they are fewer than all. */
  consumers?: readonly Consumer[];
}

const FIXES = {
  goForward: 'Go forward instead: keep the schema that runs, and revert only the code.',
  keepTopic: 'Leave the topic as it runs, and deploy the rest.',
  replay: 'Make the new schema read old messages, or add an upcaster for them.',
  calls: 'Keep what clients rely on until the last of them has moved.',
  proof: 'To have that checked, link their repositories or pin their schemas.',
};

export async function harmsOf(situation: Situation): Promise<Harm[]> {
  const { violation, impact, was } = situation;
  const harms = impact.pair.after ? await ofEdit(situation) : ofRemoval(situation);
  const experimental = harms.length > 0 ? experimentalExemption(violation, impact, was)?.sanction : undefined;
  return harms.map((harm) => ({ ...harm, excuse: harm.excuse ?? experimental }));
}

/** What an application only receives has no reader but itself. */
function isReadByOthers({ pair, role }: Impact): boolean {
  return role !== 'consumer' && exposureOf(pair) !== 'backward';
}

function ofRemoval({ violation, impact, readers, goesBack }: Situation): Harm[] {
  const { pair, role } = impact;
  if (rules[violation.rule].floor === 'safe' || !isReadByOthers(impact)) return [];
  if (goesBack && pair.contract.kind === 'topic')
    return [{ isCertain: true, note: 'Its messages go with it.', fix: FIXES.keepTopic }];
  const { consumers } = readers;
  if (consumers.length > 0) {
    const names = namesOfConsumers(consumers);
    return [{ isCertain: true, consumers, note: `It is still read by ${names}.`, fix: `Move ${names} off it first.` }];
  }
  const unknown: Sanction = { by: 'consumers', detail: 'No consumer is known to read it.' };
  // A call that is gone fails, where a message that is no longer sent makes no reader fail.
  const excuse = nobodyReads(readers, pair.contract.name) ?? (role === 'api' ? undefined : unknown);
  return [{ isCertain: true, excuse, fix: FIXES.calls }];
}

async function ofEdit(situation: Situation): Promise<Harm[]> {
  const { violation, impact, readers, goesBack } = situation;
  const { pair, role } = impact;
  const { floor, review, aboutStorage, undoesRemoval } = rules[violation.rule];
  if (goesBack && undoesRemoval) return [];
  const isSettled = (answer: Answer = 'compatible'): boolean => answer === 'compatible';
  // A method that is gone breaks its callers, though no message has changed.
  const isGone = floor === 'breaking' && isSettled(impact.backward) && isSettled(impact.forward);
  const isRead = isReadByOthers(impact);
  const forward = !isRead ? 'compatible' : isGone ? 'incompatible' : impact.forward;
  const nobody = isRead ? nobodyReads(readers, pair.contract.name) : undefined;

  if (review === 'kafka') {
    if (isSettled(impact.backward) && isSettled(forward)) return [];
    const storage: Sanction = { by: 'policy', detail: 'How a topic is kept is decided when the change merges.' };
    const excuse = goesBack ? undefined : aboutStorage ? storage : nobody;
    return [{ isCertain: fails(impact.backward) || fails(forward), excuse, fix: FIXES.keepTopic }];
  }
  const spared = nobody ?? (isRead && !isGone && !violation.consumer ? allWereTried(readers) : undefined);
  return [
    ...(isSettled(impact.backward) ? [] : [await ofOldMessages(situation, role === 'api' ? nobody : spared)]),
    ...(isSettled(forward) ? [] : [ofOldReaders(situation, fails(forward), spared)]),
    ...(isRead ? ofLostField(situation) : []),
  ];
}

/** After a release, consumers with schemas of their own read as before. A rollback must read what was written since. */
async function ofOldMessages(situation: Situation, spared?: Sanction): Promise<Harm> {
  const { impact, was, readers, goesBack } = situation;
  return {
    isCertain: fails(impact.backward) && (goesBack || !mayBeSpared(readers)),
    excuse: (goesBack ? undefined : spared) ?? (await upcasterExemption(situation, was.contract))?.sanction,
    fix: goesBack ? FIXES.goForward : impact.role === 'api' ? FIXES.calls : FIXES.replay,
  };
}

function ofOldReaders(situation: Situation, isCertain: boolean, spared?: Sanction): Harm {
  const { violation, impact, readers, goesBack } = situation;
  const isPreparing = rules[violation.rule].exemptBy === 'preparation';
  // The notice was held to the policy when it was given. Now the sunset only has to lie ahead.
  const excuse = spared ?? (isPreparing ? preparationExemption(situation, 1)?.sanction : undefined);
  if (violation.consumer) return { isCertain, excuse, fix: goesBack ? FIXES.goForward : violation.fix };
  const harm = { isCertain: isCertain && !mayBeSpared(readers), excuse, consumers: readers.untried };
  if (goesBack || impact.role === 'api') return { ...harm, fix: goesBack ? FIXES.goForward : FIXES.calls };
  const names = namesOfConsumers(readers.untried);
  return { ...harm, fix: `First deploy ${names || 'every consumer'} with the new schema. ${FIXES.proof}` };
}

/** Only a repository that could not be read keeps that from being told, so a review will do. */
function mayBeSpared({ isPartial, untried }: Readers): boolean {
  return isPartial && untried.length === 0;
}

/** The message still decodes, and a consumer that relies on the field gets its default. */
function ofLostField({ violation, impact, was, readers }: Situation): Harm[] {
  const route = rules[violation.rule].edit === 'removal' && routeTo(was.contract, impact.field ?? '');
  const consumers = route ? keepersOf(was, route, readers.consumers) : [];
  if (consumers.length === 0) return [];
  const names = namesOfConsumers(consumers);
  const fix = `First deploy ${names} without it, or go on writing it.`;
  return [{ isCertain: true, consumers, note: `It is still declared by ${names}.`, fix }];
}
