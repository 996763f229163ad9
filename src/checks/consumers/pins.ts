import type { Addition, ContractChange } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import { type Pin, pinsOf, unreadBy } from '../../model/pins.js';
import type { Resource } from '../../model/resource.js';
import { code } from '../../support/words.js';
import { type Violation, violationOf } from '../violation.js';

/** What consumers that are pinned to a schema can no longer read. */
export async function pins(delta: Delta): Promise<Violation[]> {
  const facts = delta.pairs.filter(isWrittenForPins).map(async (pair) => {
    const [oldPins, newPins] = await Promise.all([pair.was ? pinsOf(pair.was) : [], pinsOf(pair.is)]);
    // The base's pins count too: a consumer that is deployed does not change with the pull request.
    return newBreaksOf(pair, oldPins, [...oldPins, ...newPins]);
  });
  return (await Promise.all(facts)).flat();
}

/** A new major is published beside the version that they read. */
export function isWrittenForPins(pair: ContractChange): pair is Addition {
  return pair.is !== undefined && pair.relation !== 'next-major' && pair.is.contract.exposedDirection !== 'backward';
}

/** What the pins `after` cannot read of the head, less what the pins `before` could not read of the base. */
export async function newBreaksOf(pair: Addition, before: readonly Pin[], after: readonly Pin[]): Promise<Violation[]> {
  const keyOf = ({ field, facts }: Violation): string => JSON.stringify([field, facts]);
  const known = new Set(pair.was && (await breaksOf(pair, before, pair.was)).map(keyOf));
  return (await breaksOf(pair, after, pair.is)).filter((violation) => !known.has(keyOf(violation)));
}

async function breaksOf(pair: ContractChange, pins: readonly Pin[], resource: Resource): Promise<Violation[]> {
  const facts = pins.map(async ({ consumer, schema }) =>
    (await unreadBy(schema, resource.contract, resource)).map(
      (change): Violation => ({
        ...violationOf(pair, { ...change, backward: 'compatible', edit: undefined }),
        rule: 'pinned-consumer-broken',
        consumer,
        follows: undefined,
        facts: { ...change.facts, consumer, change: change.rule },
        message: `Consumer ${code(consumer)} is pinned to ${code(schema.path)}, which cannot read new messages. ${change.message}`,
        fix: `Move ${code(consumer)} to a schema that reads both shapes, and merge that pin first.`,
      }),
    ),
  );
  return (await Promise.all(facts)).flat();
}
