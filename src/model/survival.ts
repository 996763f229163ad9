// Whether the readers of an event survive the loss of a field. The gate, `sunsets` and `deprecate` all ask here.
import type { Contract, Field, Requirement } from '../formats/format.js';
import type { Consumer } from '../records/consumers/inventory.js';
import { spellingOf } from '../records/consumers/spelling.js';
import { unique } from '../support/collections.js';
import { addDays, type Day } from '../support/days.js';
import { code, count, listed } from '../support/words.js';
import type { Audience } from './audience.js';
import { declaredAs, pathOf, type Route, routesTo, routeTo } from './fields.js';
import type { RecentVersions } from './history/recent-versions.js';
import { type Pin, pinsOf } from './pins.js';
import type { Resource } from './resource.js';
import { versionOfPath } from './versions.js';

export interface Loss {
  resource: Resource;
  route: Route;
  audience: Audience;
  /** The day of the removal. */
  day: Day;
  noticeDays: number;
  /** Undefined without git. It is called only where the answer rests on it. */
  past(): Promise<RecentVersions | undefined>;
  /** Where the new schema is at hand: whether a reader that requires the field finds it there after all. */
  stillReads?(reader: Contract): Promise<boolean>;
}

export type Hazard =
  | { cause: 'required'; requirement: Requirement }
  | { cause: 'recently-required'; optionalSince: Day; safeFrom: Day }
  | { cause: 'hidden-history' };

/** Undefined when readers survive. */
export async function hazardOf(loss: Loss): Promise<Hazard | undefined> {
  if (await isSpared(loss)) return undefined;
  const requirement = await failureOf(loss.resource.contract, loss);
  if (requirement) return { cause: 'required', requirement };
  const { versions = [], complete = true } = (await loss.past()) ?? {};
  const since = noticeBegins(loss.day, loss.noticeDays);
  for (const { contract, replacedOn } of versions.toSorted((a, b) => b.replacedOn.localeCompare(a.replacedOn))) {
    if (replacedOn >= since && (await failureOf(contract, loss)))
      return { cause: 'recently-required', optionalSince: replacedOn, safeFrom: addDays(replacedOn, loss.noticeDays) };
  }
  return complete ? undefined : { cause: 'hidden-history' };
}

/** A schema that was replaced on or after this day may still be running on `day`. */
export function noticeBegins(day: Day, noticeDays: number): Day {
  return addDays(day, 1 - noticeDays);
}

type Readers = Pick<Loss, 'resource' | 'route' | 'audience' | 'stillReads'>;

/** Nobody reads the event, or everyone has a pin that does without the field. */
export async function isSpared(readers: Readers): Promise<boolean> {
  const { resource, audience } = readers;
  // What an application only receives has no reader but itself.
  if (resource.contract.exposedDirection === 'backward') return true;
  if (!audience.isKnown) return false;
  const { path } = resource.contract;
  // The event's own file changes under its consumers, and says nothing of what they run.
  const pins = (await pinsOf(resource)).filter(
    ({ schema, repository }) => repository || schema.path !== path || versionOfPath(path),
  );
  const pinned = new Set(pins.map(({ consumer }) => spellingOf(consumer)));
  return (
    audience.consumers.every(({ name }) => pinned.has(spellingOf(name))) && (await failingPins(readers)).length === 0
  );
}

export async function failingPins(readers: Readers): Promise<Pin[]> {
  const pins = await pinsOf(readers.resource);
  const failures = await Promise.all(pins.map(({ schema }) => failureOf(schema, readers)));
  return pins.filter((_, index) => failures[index]);
}

async function failureOf(reader: Contract, { route, stillReads }: Readers): Promise<Requirement | undefined> {
  // Only the new schema tells which other fields go with it.
  const requirement = fieldIn(reader, route)?.requirement?.(stillReads !== undefined);
  return requirement && !(await stillReads?.(reader)) ? requirement : undefined;
}

/** The same field in another version: by its path, or by its declaration where something on the way was renamed. */
export function fieldIn(contract: Contract, route: Route): Field | undefined {
  const origin = route.at(-1)?.origin ?? '';
  const named = routeTo(contract, pathOf(route));
  if (named) return declaredAs(named.at(-2) ?? contract, origin)[0] ?? named.at(-1);
  return routesTo(contract, { targetsIn: (holder) => declaredAs(holder, origin) })[0]?.at(-1);
}

/** What is wrong and what mends it, each as a sentence with no full stop. */
export function describeHazard(hazard: Hazard, noticeDays: number): { fault: string; mend: string } {
  switch (hazard.cause) {
    case 'required':
      return {
        fault: 'Readers on the present schema cannot read a message without it',
        mend: `First ${hazard.requirement.remedy}, and give consumers ${count(noticeDays, 'day')} to take that schema`,
      };
    case 'recently-required':
      return {
        fault: `Readers on the schema from before ${hazard.optionalSince} cannot read a message without it`,
        mend: `Keep it until ${hazard.safeFrom}`,
      };
    case 'hidden-history':
      return {
        fault: `This clone is shallow, so whether readers needed it in the last ${count(noticeDays, 'day')} is unknown`,
        mend: 'Supply the history with `git fetch --unshallow --filter=blob:none`',
      };
  }
}

export function namesOfConsumers(consumers: readonly Pick<Consumer, 'name'>[]): string {
  return listed(unique(consumers.map(({ name }) => code(name))));
}
