// Whom and what a violation hits.

import type { Impact, Violation } from '../checks/violation.js';
import { formerPath } from '../checks/violation.js';
import type { ContractChange } from '../diff/change.js';
import { mayFail } from '../diff/change.js';
import { consumersAcross } from '../diff/consumers.js';
import type { Delta } from '../diff/delta.js';
import { eventsCarriedBy, isEnvelope } from '../diff/envelopes.js';
import { audienceOf } from '../model/audience.js';
import { readsField } from '../model/consumers.js';
import { isPayload } from '../model/envelope-fields.js';
import { mayHold, routeTowards } from '../model/fields.js';
import { readingOf } from '../model/pins.js';
import type { Judged } from '../policy/judging.js';
import type { Consumer, Copy } from '../records/consumers/inventory.js';
import { bySpelling, distinctConsumers } from '../records/consumers/merge.js';
import { spellingOf } from '../records/consumers/spelling.js';
import { rules } from '../rules/index.js';
import { cached, unique } from '../support/collections.js';
import { fails } from '../support/vocabulary.js';

const byPair = new WeakMap<ContractChange, Consumer[] | undefined>();
const bySpellings = new WeakMap<Consumer[], Map<string, Consumer[]>>();

/** Undefined when some may be unknown and none is known. */
export async function affectedConsumers(delta: Delta, { violation, remedy }: Judged): Promise<Consumer[] | undefined> {
  if (violation.consumers) return distinctConsumers(violation.consumers);
  const hitsEveryReader = remedy?.hitsEveryReader || losesMessages(violation);
  const isBreak = mayBreak(violation);
  const answers: (Consumer[] | undefined)[] = [];
  for (const impact of violation.impacts) {
    const { pair, field } = impact;
    const own = cached(byPair, pair, () => consumersAcross(delta, pair));
    const hitsCarried = isBreak && pair.isEvent && (await isEnvelope(delta, pair)) && !isInPayload(impact);
    const consumers = hitsCarried ? await withCarried(pair, own) : own;
    if (!consumers) {
      if (pair.isEvent) answers.push(undefined);
      continue;
    }
    const paths = field && !hitsEveryReader ? [field, formerPath(violation, impact) ?? field] : undefined;
    const affected = violation.consumer
      ? (cached(bySpellings, consumers, () => bySpelling(consumers)).get(spellingOf(violation.consumer)) ?? [])
      : consumers.filter((each) => !paths || readsField(each, pair.before ?? pair.contract, paths, violation.origin));
    const hurt =
      violation.consumer || remedy?.hitsEveryReader ? affected : await withoutReaders(affected, violation, impact);
    answers.push(hurt.length === 0 && (pair.was?.unreadable.length || pair.was?.unchecked.length) ? undefined : hurt);
  }
  const affected = answers.flatMap((answer) => answer ?? []);
  return affected.length > 0 || (answers.length > 0 && answers.every(Boolean))
    ? distinctConsumers(affected)
    : undefined;
}

/** Where only old schemas fail, a consumer whose own copy reads the new one is spared, unless it loses a field. */
async function withoutReaders(consumers: Consumer[], { rule }: Violation, impact: Impact): Promise<Consumer[]> {
  const { pair, field, backward = 'compatible', forward } = impact;
  const { is } = pair;
  if (!is || !fails(forward) || backward !== 'compatible' || !consumers.some(({ copies }) => copies)) return consumers;
  const isSpared = async ({ schema }: Copy): Promise<boolean> =>
    !(rules[rule].needsDeprecation && field && mayHold(schema, field)) &&
    ((await readingOf(schema, is.contract, is))?.every((change) => change.forward === 'compatible') ?? false);
  const spared = await Promise.all(
    consumers.map(async ({ copies }) => copies && (await Promise.all(copies.map(isSpared))).every(Boolean)),
  );
  return consumers.filter((_, at) => !spared[at]);
}

/** Undefined when there is none. */
export function ownersOnBase(
  { base }: Delta,
  { impacts }: Violation,
  consumers: readonly Consumer[] = [],
): string[] | undefined {
  if (consumers.length === 0) return undefined;
  const known = bySpelling(impacts.flatMap(({ pair }) => pair.was?.consumers ?? []));
  const owners = consumers.flatMap(
    ({ name }) => known.get(spellingOf(name))?.find(({ owner }) => owner)?.owner ?? base.inventory.ownerOf(name) ?? [],
  );
  return owners.length > 0 ? unique(owners) : undefined;
}

/** A reader that fails loses the whole message. Only a value that is misread in its own field spares the others. */
function losesMessages({ rule, impacts }: Violation): boolean {
  const { edit } = rules[rule];
  const staysInField = edit === 'retyping' || edit === 'refinement';
  return impacts
    .flatMap(({ backward = 'compatible', forward = 'compatible' }) => [backward, forward])
    .some((answer) => answer !== 'compatible' && !(answer === 'misread' && staysInField));
}

async function withCarried({ was }: ContractChange, own?: Consumer[]): Promise<Consumer[] | undefined> {
  const { consumers = [], isKnown } = was ? await audienceOf(was) : {};
  return own || isKnown || consumers.length > 0 ? [...(own ?? []), ...consumers] : undefined;
}

/** An edit that can hurt. */
function mayBreak({ rule, impacts }: Violation): boolean {
  const { floor, edit, outsideMode } = rules[rule];
  const isEdit = !outsideMode && impacts.some(({ pair, backward }) => pair.before && pair.after && backward);
  return isEdit && (floor !== 'safe' || edit === 'retyping' || impacts.some(mayFail));
}

function isInPayload({ pair, field = '' }: Impact): boolean {
  const [first] = routeTowards(pair.contract, field);
  return first !== undefined && isPayload(first) && first.name !== field;
}

/** A break in an envelope also hits the events that it carries, which never name it. */
export async function affectedEvents(delta: Delta, violation: Violation): Promise<string[]> {
  const events = violation.impacts.filter(({ pair }) => pair.isEvent);
  const own = events.map(({ pair }) => pair.contract.name);
  if (!mayBreak(violation)) return own;
  const names: string[][] = [];
  for (const impact of events) {
    const { pair } = impact;
    const isCarrier = await isEnvelope(delta, pair);
    if (isCarrier && isInPayload(impact)) return own;
    names.push((isCarrier ? await eventsCarriedBy(delta, pair) : [pair.contract]).map(({ name }) => name));
  }
  return names.flat();
}
