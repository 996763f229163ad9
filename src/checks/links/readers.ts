// The producer's side: what the copies in linked repositories make of a change.
import { type Continuation, digestOf, isContinued, mayHurtReaders } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import type { Change } from '../../formats/format.js';
import { overlap } from '../../model/fields.js';
import { identityOf } from '../../model/identity.js';
import { isStillWritten } from '../../model/links/going.js';
import { type Pin, pinsOf, readingOf, unreadBy } from '../../model/pins.js';
import type { Resource } from '../../model/resource.js';
import { distinctConsumers } from '../../records/consumers/merge.js';
import { groupBy, unique } from '../../support/collections.js';
import type { Day } from '../../support/days.js';
import { fails } from '../../support/vocabulary.js';
import { code, listed } from '../../support/words.js';
import { aboutResource, type Violation } from '../violation.js';
import { OR_REVIEW } from './unchecked.js';

const MOST_NAMES = 12;

/** That every copy reads the new schema, or that it is not decided of one. */
export async function readersTried({ pairs, today }: Delta): Promise<Violation[]> {
  const edited = pairs.filter(isContinued).filter(({ changes, role }) => role === 'event' && changes.length > 0);
  return (await Promise.all(edited.map((pair) => tried(pair, today)))).flat();
}

async function tried(pair: Continuation, today: Day): Promise<Violation[]> {
  const { was, is } = pair;
  const pins = (await Promise.all([pinsOf(was), pinsOf(is)])).flat();
  if (!pins.some(({ repository }) => repository)) return [];
  const readings = await Promise.all(
    pins.map(async (pin) => ({ pin, changes: await readingOf(pin.schema, is.contract, is) })),
  );
  const hurting = pair.changes.filter(mayHurtReaders);
  const isInDoubt = ({ forward, field }: Change): boolean =>
    forward === 'unknown' && hurting.some((own) => !field || !own.field || overlap(field, own.field));
  const doubts = readings.flatMap(({ pin, changes }) => {
    const doubt = pin.repository && changes?.find(isInDoubt);
    return doubt ? [undecided(pair, pin, doubt)] : [];
  });
  const compared = readings.flatMap(({ pin, changes }) => (changes ? [{ pin, changes }] : []));
  const allRead = compared.every(({ changes }) => changes.every(({ forward }) => forward === 'compatible'));
  if (!allRead || compared.length === 0 || is.unchecked.length > 0) {
    return [...doubts, ...(await alreadyBroken(pair, compared, today))];
  }
  // A shared type has the readers of its events too, and a copy that no longer matches reads nothing.
  if (!pair.isEvent || lostBy(pair).length > 0) return [];
  const readers = unique(compared.map(({ pin }) => pin.consumer));
  const consumers = distinctConsumers([...(was.consumers ?? []), ...(is.consumers ?? [])]);
  const untried = consumers.filter(({ name }) => !readers.includes(name)).map(({ name }) => code(name));
  const [who, what] = [listed(readers.map(code), MOST_NAMES), `the new ${code(is.contract.name)}`];
  return [
    aboutResource(pair, 'consumers-read-change', {
      origin: identityOf(is.contract),
      at: is.contract.locate(),
      consumers: consumers.filter(({ name }) => readers.includes(name)),
      message:
        untried.length > 0
          ? `All copies read ${what}: ${who}. There is none to try for ${listed(untried, MOST_NAMES)}.`
          : `All known consumers read ${what}, each with its own copy: ${who}.`,
    }),
  ];
}

function undecided(
  pair: Continuation,
  { consumer, confidential, schema, repository = '' }: Pin,
  doubt: Change,
): Violation {
  const cause = confidential ? '' : ` Compared with ${code(schema.path)} in ${code(repository)}: ${doubt.message}`;
  return aboutResource(pair, 'repository-unchecked', {
    origin: identityOf(pair.contract),
    facts: { consumer, changes: digestOf([pair]) },
    at: pair.contract.locate(),
    consumer,
    impacts: pair.changes.filter(mayHurtReaders).map(({ field }) => ({ pair, field, forward: 'unknown' })),
    message: `Whether the copy of ${code(consumer)} reads new messages was not decided.${cause}`,
    fix: `Bring that copy up to date in ${code(repository)} first. ${OR_REVIEW}`,
  });
}

/** A copy that cannot read the base either is no fault of this change, and its owner should still hear of it. */
async function alreadyBroken(
  pair: Continuation,
  readings: readonly { pin: Pin; changes: readonly Change[] }[],
  today: Day,
): Promise<Violation[]> {
  const failing = readings.filter(
    ({ pin, changes }) => pin.repository && changes.some(({ forward }) => fails(forward)),
  );
  const told = failing.map(async ({ pin: { consumer, schema, confidential, repository = '' } }) => {
    const old = (await unreadBy(schema, pair.was.contract, pair.was)).find(
      (change) => !isStillWritten(change, pair.was, today),
    );
    if (!old) return [];
    const cause = confidential ? '' : ` Compared with ${code(schema.path)} in ${code(repository)}: ${old.message}`;
    return aboutResource(pair, 'copy-outdated', {
      origin: identityOf(pair.contract),
      facts: { consumer },
      at: pair.contract.locate(),
      consumer,
      message: `The copy of ${code(consumer)} could not read ${code(pair.contract.name)} before this change either.${cause}`,
      fix: `Have it updated in ${code(repository)}, or deleted if it is no longer in use.`,
    });
  });
  return (await Promise.all(told)).flat();
}

/** Copies are found by name, so a new name would hide them from every later change. */
export function lostCopies({ pairs }: Delta): Violation[] {
  return pairs.filter(isContinued).flatMap((pair) =>
    lostBy(pair).map(([repository, consumers]) =>
      aboutResource(pair, 'consumer-dropped', {
        origin: identityOf(pair.contract),
        facts: { consumer: repository },
        at: pair.contract.locate(),
        consumers,
        message: `The copy in ${code(repository)} no longer matches ${code(pair.contract.name)}, so later changes would not be tried against it.`,
        fix: "Keep the schema's name and address, or have the consumer's owner confirm it in a review.",
      }),
    ),
  );
}

function lostBy({ was, is }: Continuation): [repository: string, consumers: { name: string }[]][] {
  const copiesOf = ({ consumers = [] }: Resource): Map<string, { name: string }[]> =>
    groupBy(
      consumers.flatMap(({ name, copies = [] }) => copies.map(({ repository }) => ({ name, repository }))),
      ({ repository }) => repository,
    );
  const kept = copiesOf(is);
  return is.isEvent ? [...copiesOf(was)].filter(([repository]) => !kept.has(repository)) : [];
}
