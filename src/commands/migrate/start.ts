// The first step of a migration: both ends are published, and the old one has its sunset.
import { declaresChannel } from '../../model/identity.js';
import { suggestedSunset } from '../../model/lifecycle.js';
import type { Resource } from '../../model/resource.js';
import { dualPublishesOf } from '../../model/retirement.js';
import { type DualPublishRecord, ofKind, type TranslationRecord, typedIn } from '../../records/record.js';
import type { Keys } from '../../records/text.js';
import { addDays, type Day } from '../../support/days.js';
import { code, count, listed } from '../../support/words.js';
import { refuse, sunsetFor } from '../deprecate.js';
import { ownRecords, type SubjectRecords } from '../subject-records.js';
import type { Survey } from '../survey.js';
import { type Ends, labelOf, schemaOf } from './ends.js';
import { addName } from './lists.js';

export interface StartRequest {
  sunset?: string;
  reason?: string;
  today: Day;
}

/** Gives what it did, in sentences. It leaves a migration that has begun as it is, unless asked to change it. */
export async function start(
  found: Survey,
  records: SubjectRecords,
  { old, next }: Ends,
  request: StartRequest,
): Promise<string[]> {
  const { today } = request;
  const running = next.map(
    (end) => dualPublishBetween(old, end) ?? translationsOf(old).find((each) => each.targetTopic === end.contract.name),
  );
  if (running.every(Boolean) && old.lifecycle.sunset && !request.sunset && !request.reason) return [];
  const { deprecation, longestDualPublish } = found.policy.scope(old.contract.path);
  const hasPassed = old.lifecycle.sunset !== undefined && old.lifecycle.sunset < today;
  const asked = request.sunset ?? (hasPassed ? suggestedSunset(today, deprecation.minimumNoticeDays) : undefined);
  const sunset = sunsetFor(found, old, old.lifecycle, { today, sunset: asked });
  const latest = addDays(today, longestDualPublish);
  if (request.sunset && sunset > latest)
    refuse(`A dual publish may last ${count(longestDualPublish, 'day')}, so the sunset must be ${latest} or earlier.`);
  const [end = sunset] = [sunset, latest].sort();

  const replacement = [...new Set([...old.lifecycle.replacement, ...next.map(({ contract }) => contract.name)])];
  const reason =
    request.reason ??
    old.lifecycle.reason ??
    `Replaced by ${listed(next.map((each) => schemaOf(each) ?? each.contract.name))}.`;
  const path = await records.deprecate(old, undefined, old.lifecycle, today, sunset, { reason, replacement });
  await nameExactly(records, old);
  for (const [index, each] of next.entries()) {
    const record = running[index];
    if (record?.kind === 'dualPublish' && request.sunset)
      await records.set(record, ['dualPublish'], { targetEndDate: end });
    if (record) continue;
    const keys = { ...keysOf('old', old, path), ...keysOf('new', each, path), startDate: today, targetEndDate: end };
    await records.add(path, { dualPublish: keys });
    for (const publisher of publishersTo(old)) await addName(records, publisher, ['publishedTo'], each.contract.name);
  }
  return [
    `${labelOf(old)} is deprecated in ${code(path)}, with its sunset on ${sunset}.`,
    ...(running.every((record) => record?.kind === 'translation')
      ? []
      : [`Publish both it and ${listed(next.map(labelOf))} until ${end}.`]),
  ];
}

function dualPublishBetween(old: Resource, next: Resource): DualPublishRecord | undefined {
  const isEnd = ({ references }: Resource, role: string, record: DualPublishRecord): boolean =>
    references.some((each) => each.record === record && each.role === role);
  return dualPublishesOf(old).find((record) => isEnd(old, 'old', record) && isEnd(next, 'new', record));
}

/** Those that fill another topic from it, and so take the place of a dual publish. */
export function translationsOf({ contract, repository }: Resource): TranslationRecord[] {
  const all = declaresChannel(contract) ? ofKind(repository.records, 'translation') : [];
  return all.filter(({ sourceTopic }) => sourceTopic === contract.name);
}

function keysOf(end: 'old' | 'new', resource: Resource, path: string): Keys {
  const [{ name }, schema] = [resource.contract, schemaOf(resource)];
  if (declaresChannel(resource.contract)) return { [`${end}Topic`]: name };
  return { [`${end}Event`]: name, [`${end}Schema`]: schema && typedIn(path, schema) };
}

/** The records of the events on a topic. */
export function publishersTo({ contract, repository }: Resource): Resource['records'] {
  const references = declaresChannel(contract) ? repository.naming(contract.name) : [];
  return references.flatMap(({ role, record }) => (role === 'publishedTo' && record.kind === 'event' ? [record] : []));
}

/** A record with a name that the new version also has would pass to that, sunset and all, once the old one is gone. */
export async function nameExactly(records: SubjectRecords, old: Resource): Promise<void> {
  const { contract, repository } = old;
  const schema = schemaOf(old);
  for (const record of ownRecords(old).filter((each) => each.kind === 'event' && !each.schema)) {
    const isShared = repository.names
      .named({ of: 'event', name: record.name })
      .some(({ name }) => name !== contract.name);
    await records.set(record, [], {
      eventType: isShared ? contract.name : undefined,
      schema: schema && typedIn(record.path, schema),
    });
  }
}
