import { channelOf } from '../model/channel.js';
import { CommonFields } from '../model/common-fields.js';
import { isException } from '../model/consumers.js';
import { pathOf, routeTo } from '../model/fields.js';
import { declaresChannel } from '../model/identity.js';
import type { Lifecycle } from '../model/lifecycle.js';
import type { Repository } from '../model/repository.js';
import type { Resource } from '../model/resource.js';
import { lifecycleAt } from '../model/resource.js';
import { type Precondition, retirementChecklist, sunsetItem, yetToMove } from '../model/retirement.js';
import { namesOfConsumers } from '../model/survival.js';
import { versionOfPath } from '../model/versions.js';
import type { Consumer } from '../records/consumers/inventory.js';
import { distinctConsumers } from '../records/consumers/merge.js';
import { type DualPublishRecord, ofKind } from '../records/record.js';
import { endOf, movesTopic, titleOf } from '../records/references.js';
import type { Sunset, Sunsets } from '../report/sunsets.js';
import { compareNaturally, compareText, groupBy, unique } from '../support/collections.js';
import { type Day, daysBetween } from '../support/days.js';
import { code } from '../support/words.js';
import {
  type Committed,
  type FindPast,
  type Holding,
  holdersAmong,
  type Outlook,
  outlookOf,
  pastOf,
} from './field-sunsets.js';
import { strayDates } from './stray-dates.js';
import type { Survey } from './survey.js';

/** One deprecation, as one contract sees it. */
interface Deprecation extends Holding {
  lifecycle: Lifecycle;
}

/** With `reader`, the name of a linked repository, each sunset says where that one reads what ends. */
export async function sunsetsIn(
  { contracts, repository, problems }: Survey,
  today: Day,
  committed?: Committed,
  reader?: string,
): Promise<Sunsets> {
  const marked = new CommonFields((field) => field.sunset !== undefined);
  // The marks in a copy are its producer's, as they once were.
  const resources = contracts.map((contract) => repository.resourceOf(contract)).filter(({ isCopy }) => !isCopy);
  const deprecations = resources.flatMap((resource) => deprecationsIn(resource, marked));
  const dated = groupBy(
    deprecations.filter(({ lifecycle }) => lifecycle.sunset),
    causeOf,
  );
  const holdersOf = holdersAmong(resources.filter(({ isEvent, lifecycle }) => isEvent && !lifecycle.experimental));
  const groups = Array.from(dated.values(), (group) => ({
    group,
    holdings: holdersOf(group.filter(({ route }) => route.length > 0)),
  }));
  const past = pastOf(
    groups.flatMap(({ group, holdings }) =>
      holdings.map((each) => ({ ...each, day: firstDay(group[0].lifecycle, today) })),
    ),
    today,
    committed,
  );
  const sunsets = [
    ...(await Promise.all(
      groups.map(({ group, holdings }) => deprecationSunset(group, holdings, past, today, reader)),
    )),
    ...ofKind(repository.records, 'dualPublish').map((record) => dualPublishSunset(record, repository, today, reader)),
  ];
  const unreadable = groupBy(
    deprecations.filter(({ lifecycle }) => lifecycle.unreadableSunset !== undefined),
    causeOf,
  );
  const undated = Array.from(unreadable.values(), ([{ lifecycle, route, resource }]) => ({
    ...(route.at(-1) ?? resource.contract).locate(),
    message: `The sunset ${code(lifecycle.unreadableSunset ?? '')} is not a real date written as YYYY-MM-DD.`,
  }));
  return {
    sunsets: withDistinctKeys(sunsets.sort((a, b) => compareText(a.date, b.date) || compareText(a.key, b.key))),
    problems: [...problems, ...undated, ...strayDates(repository, today)],
  };
}

function isRead({ isEvent, references }: Resource): boolean {
  return isEvent || references.length > 0;
}

function deprecationsIn(resource: Resource, marked: CommonFields): Deprecation[] {
  const { contract, records } = resource;
  const entries = unique(records.flatMap(({ fields }) => Object.keys(fields ?? {})));
  const routes = new Map(
    entries.flatMap((path) => [routeTo(contract, path) ?? []].map((route) => [pathOf(route), route])),
  );
  for (const [, route] of marked.differing(contract, contract, isRead(resource))) routes.set(pathOf(route), route);
  routes.set('', []);
  return Array.from(routes.values(), (route) => ({
    resource,
    route,
    lifecycle: lifecycleAt(resource, route),
  }));
}

/** One entry or mark is one sunset, through however many events and versions it is seen. */
function causeOf({ resource, route, lifecycle }: Deprecation): string {
  const { announcement } = lifecycle;
  if (announcement?.entry.sunsetTarget) return JSON.stringify([announcement.record.locate(), announcement.pointer]);
  return route.at(-1)?.origin ?? `${resource.contract.kind} ${resource.contract.name} ${lifecycle.sunset}`;
}

async function deprecationSunset(
  group: [Deprecation, ...Deprecation[]],
  holdings: readonly Holding[],
  past: FindPast,
  today: Day,
  reader?: string,
): Promise<Sunset> {
  const newestFirst = (a: Deprecation, b: Deprecation): number =>
    compareNaturally(b.resource.contract.path, a.resource.contract.path);
  const [{ resource, route, lifecycle }] = group.sort((a, b) => a.route.length - b.route.length || newestFirst(a, b));
  const { contract } = resource;
  const field = pathOf(route) || undefined;
  const kind = field ? 'field' : contract.kind === 'topic' || contract.kind === 'channel' ? contract.kind : 'event';
  const name = field ? `${contract.name}.${field}` : contract.name;
  const date = lifecycle.sunset as Day;
  const outlook = field ? await outlookOf(holdings, firstDay(lifecycle, today), past) : retirementOutlook(group, today);
  const checklist = field ? [sunsetItem(lifecycle, today), ...outlook.checklist] : outlook.checklist;
  return {
    key: `${kind}:${name}${versionOf(resource, lifecycle)}`,
    kind,
    name,
    field,
    date,
    daysLeft: daysBetween(today, date),
    location: lifecycle.locate('sunsetTarget'),
    schema: contract.path,
    owner: resource.owner,
    replacement: lifecycle.replacement,
    reason: lifecycle.reason,
    consumers: shown(outlook.consumers),
    ...readBy(
      reader,
      outlook.consumers,
      holdings.map(({ route }) => pathOf(route)),
    ),
    checklist,
    // The records that still name it, the last item of a retirement, are deleted along with it.
    nextStep: nextStep(name, date, checklist.slice(1, field ? undefined : -1), outlook.consumers, today),
  };
}

/** Tells apart the majors of one name, and the environments of one topic. */
function versionOf({ contract }: Resource, { announcement }: Lifecycle): string {
  const version = versionOfPath(announcement ? (announcement.record.schema ?? '') : contract.path);
  const label =
    (version && (version.major || (announcement && version.label))) ||
    (contract.kind === 'topic' && announcement?.record.environment);
  return label ? `@${label}` : '';
}

/** On which it could go. */
function firstDay({ sunset = '' }: Lifecycle, today: Day): Day {
  return sunset > today ? sunset : today;
}

function retirementOutlook(group: [Deprecation, ...Deprecation[]], today: Day): Outlook {
  const lists = group.map(({ resource }) => yetToMove(resource));
  const consumers = [
    ...lists.flatMap((list) => list ?? []),
    ...group.flatMap(({ resource }) => throughEvents(resource)),
  ];
  return {
    consumers: consumers.length > 0 || lists.every(Boolean) ? consumers : undefined,
    checklist: retirementChecklist(group[0].resource, today),
  };
}

/** Of a topic: those who read an event that is still published to it. */
function throughEvents(resource: Resource): Consumer[] {
  const topics = declaresChannel(resource.contract) ? resource.topics : [];
  return topics
    .flatMap((topic) => channelOf(resource.repository, topic).consumers())
    .filter(({ name }) => !isException(resource, name));
}

function nextStep(
  name: string,
  date: Day,
  others: readonly Precondition[],
  consumers: readonly Consumer[] | undefined,
  today: Day,
): string {
  const open = others.find(({ done }) => !done);
  if (open) return `${date > today ? `Before ${date}, settle` : 'Settle'} what holds it up. ${open.item}.`;
  // One that lists no fields does not hold the removal up at the gate, and may use the field all the same.
  if (consumers?.length)
    return `Make sure that ${namesOfConsumers(consumers)} can do without it${date > today ? ` by ${date}` : ''}. Only then remove ${code(name)}.`;
  return date > today
    ? `Remove ${code(name)} on or after ${date}.`
    : `Remove ${code(name)} now, or set a later sunset.`;
}

function dualPublishSunset(record: DualPublishRecord, repository: Repository, today: Day, reader?: string): Sunset {
  const end = repository
    .naming((movesTopic(record) ? record.oldTopic : undefined) ?? record.oldEvent ?? '')
    .find((reference) => reference.record === record && reference.role === 'old');
  const contract = end && repository.names.resolve(end).at(-1);
  const old = contract && repository.resourceOf(contract);
  const date = record.targetEndDate;
  const [name, title] = [code(endOf(record, 'old')), titleOf(record)];
  const left = namesOfConsumers((old && yetToMove(old)) ?? []);
  return {
    key: `dual-publish:${title}`,
    kind: 'dual-publish',
    name: title,
    date,
    daysLeft: daysBetween(today, date),
    location: record.locate('targetEndDate'),
    owner: record.owner ?? old?.owner ?? repository.owners(record.path),
    replacement: [endOf(record, 'new')],
    reason: record.reason ?? old?.lifecycle.reason,
    consumers: old && shown(yetToMove(old)),
    ...readBy(reader, old && yetToMove(old)),
    checklist: old ? retirementChecklist(old, today) : [],
    nextStep:
      date < today
        ? `It is overdue, and blocks changes to its events. ${left ? `Move ${left}, then retire` : 'Retire'} ${name} and delete this record, or extend \`targetEndDate\`.`
        : `Move the consumers of ${name} by ${date}, then retire it and delete this record.`,
  };
}

function shown(consumers?: readonly Consumer[]): Sunset['consumers'] {
  return (
    consumers &&
    distinctConsumers(consumers).map(({ name, owner, lag, repository }) => ({
      name,
      owner,
      lag,
      ...(repository && { repository }),
    }))
  );
}

/** The field in its copy, or else the record, the catalog or the copy as a whole. */
function readBy(
  reader?: string,
  consumers: readonly Consumer[] = [],
  fields: readonly string[] = [],
): Pick<Sunset, 'readAt'> {
  if (!reader) return {};
  const copies = consumers.flatMap(({ copies = [] }) =>
    copies.flatMap((each) => (each.repository === reader ? each.schema : [])),
  );
  const [field] = copies.flatMap((copy) => fields.flatMap((path) => routeTo(copy, path)?.at(-1) ?? []));
  const declared = consumers.find(({ repository, foundAt }) => repository === reader && foundAt);
  const readAt = field?.locate() ?? declared?.foundAt?.() ?? copies[0]?.locate();
  return readAt ? { readAt } : {};
}

/** Two teams can use one name. Only then does a key take in the file. */
function withDistinctKeys(sunsets: readonly Sunset[]): Sunset[] {
  const byKey = groupBy(sunsets, ({ key }) => key);
  return sunsets.map((sunset) => {
    const alike = byKey.get(sunset.key) ?? [];
    if (alike.length === 1) return sunset;
    const inFile = alike.filter(({ location }) => location.path === sunset.location.path);
    return {
      ...sunset,
      key: `${sunset.key}@${sunset.location.path}${inFile.length > 1 ? `#${inFile.indexOf(sunset) + 1}` : ''}`,
    };
  });
}
