// What a field's removal will meet at the gate, told ahead of time.
import type { Contract } from '../formats/format.js';
import { audienceOf } from '../model/audience.js';
import { readsField } from '../model/consumers.js';
import { ContractIndex } from '../model/contract-index.js';
import { declaredAs, pathOf, type Route, routesTo } from '../model/fields.js';
import { type RecentVersions, recentVersions } from '../model/history/recent-versions.js';
import { type Lifecycle, sunsetHasCome } from '../model/lifecycle.js';
import type { Pin } from '../model/pins.js';
import { keepersOf, openRoutes } from '../model/removal.js';
import type { Resource } from '../model/resource.js';
import { type Precondition, uncheckedItems } from '../model/retirement.js';
import { describeHazard, failingPins, hazardOf, namesOfConsumers, noticeBegins } from '../model/survival.js';
import { inOneSeries } from '../model/versions.js';
import type { Consumer } from '../records/consumers/inventory.js';
import type { Comparison } from '../sources/comparison.js';
import { compareNaturally, groupBy, lazy, unique } from '../support/collections.js';
import type { Day } from '../support/days.js';
import { code, listed } from '../support/words.js';

/** A field, as one contract holds it. */
export interface Holding {
  resource: Resource;
  route: Route;
}

/** The last commit of the snapshot's branch. */
export type Committed = Pick<Comparison, 'base' | 'history'>;

export type FindPast = (contract: Contract) => Promise<RecentVersions | undefined>;

/** For the places where a deprecation is written, every event that would lose the field. */
export function holdersAmong(events: readonly Resource[]): (stated: readonly Holding[]) => Holding[] {
  const byFile = lazy(() =>
    groupBy(
      events.flatMap((resource) => resource.contract.files().map((path) => ({ path, resource }))),
      ({ path }) => path,
    ),
  );
  return (stated) => {
    const isSuperseded = ({ resource: { contract } }: Holding): boolean =>
      stated.some(
        ({ resource: { contract: other } }) =>
          inOneSeries(contract, other) && compareNaturally(other.path, contract.path) > 0,
      );
    const latest = stated.filter((each) => !isSuperseded(each));
    const declared = latest.flatMap(({ route }) => route.slice(-1));
    const found = new Map(latest.flatMap((each) => (events.includes(each.resource) ? [[each.resource, each]] : [])));
    for (const [path, fields] of groupBy(declared, (field) => field.locate().path)) {
      const origins = unique(fields.map(({ origin }) => origin));
      for (const { resource } of byFile().get(path) ?? []) {
        const [route] = found.has(resource)
          ? []
          : routesTo(resource.contract, { targetsIn: (holder) => origins.flatMap((each) => declaredAs(holder, each)) });
        if (route) found.set(resource, { resource, route });
      }
    }
    return [...found.values()];
  };
}

/** History is read once, and only if a checklist rests on it. What is not yet committed is replaced today. */
export function pastOf(holdings: readonly (Holding & { day: Day })[], today: Day, committed?: Committed): FindPast {
  const all = lazy(async () => {
    const scope = holdings[0]?.resource.repository.index.scope;
    if (!committed?.history || !scope) return undefined;
    const index = new ContractIndex(committed.base, scope);
    const olds = new Map<Contract, Contract>();
    const wanted = new Map<Contract, Day>();
    for (const [contract, own] of groupBy(holdings, ({ resource }) => resource.contract)) {
      const inFile = await index.inFiles([contract.path]);
      const old = inFile.find(({ name, kind }) => name === contract.name && kind === contract.kind);
      if (!old) continue;
      const [first = today] = own.map(({ day }) => day).sort();
      olds.set(contract, old);
      wanted.set(old, noticeBegins(first, scope(contract.path).deprecation.minimumNoticeDays));
    }
    return { olds, traced: await recentVersions(wanted, committed.history, index) };
  });
  return async (contract) => {
    const { olds, traced } = (await all()) ?? {};
    const old = olds?.get(contract);
    const past = old && traced?.get(old);
    return past && { ...past, versions: [{ contract: old, replacedOn: today }, ...past.versions] };
  };
}

export interface Outlook {
  /** Undefined when some may be unknown and none is known. */
  consumers?: Consumer[];
  /** Without the sunset's own item. */
  checklist: Precondition[];
}

/** `day` is the first on which the field could go. */
export async function outlookOf(holdings: readonly Holding[], day: Day, past: FindPast): Promise<Outlook> {
  const each = await Promise.all(holdings.map((holding) => obstaclesOf(holding, day, past)));
  const consumers = each.flatMap(({ affected }) => affected);
  const keepers = namesOfConsumers(each.flatMap(({ keepers }) => keepers));
  const pinned = namesOfConsumers(each.flatMap(({ pins }) => pins.map(({ consumer }) => ({ name: consumer }))));
  const open = unique(each.flatMap(({ open }) => open));
  const hazards = unique(each.flatMap(({ hazard }) => hazard ?? []));
  const unchecked = uncheckedItems(holdings.map(({ resource }) => resource));
  const unmet = [
    ...(open.length > 0 ? [`It has no sunset by then as ${listed(open.map(code))}`] : []),
    ...(pinned
      ? [`Still required by the ${each.some(({ pins }) => pins[0]?.repository) ? 'copy' : 'pin'} of ${pinned}`]
      : []),
    ...hazards,
  ];
  return {
    consumers:
      consumers.length > 0 || (each.length > 0 && each.every(({ isKnown }) => isKnown)) ? consumers : undefined,
    checklist: [
      { item: keepers ? `Still declared by ${keepers}` : 'No consumer declares it', done: !keepers },
      ...unmet.map((item) => ({ item, done: false })),
      ...unchecked,
      ...(pinned || hazards.length + unchecked.length > 0
        ? []
        : [{ item: 'No reader fails on a message without it', done: true }]),
    ],
  };
}

interface Obstacles {
  isKnown: boolean;
  affected: Consumer[];
  keepers: Consumer[];
  pins: Pin[];
  open: string[];
  hazard?: string;
}

async function obstaclesOf({ resource, route }: Holding, day: Day, past: FindPast): Promise<Obstacles> {
  const { contract, repository } = resource;
  const noticeDays = repository.index.scope(contract.path).deprecation.minimumNoticeDays;
  const audience = await audienceOf(resource);
  const loss = { resource, route, audience, day, noticeDays, past: () => past(contract) };
  const [hazard, pins] = await Promise.all([hazardOf(loss), failingPins(loss)]);
  const told = hazard && describeHazard(hazard, noticeDays);
  const isExempt = (lifecycle: Lifecycle): boolean => lifecycle.experimental || sunsetHasCome(lifecycle, day);
  const uses = (consumer: Consumer): boolean =>
    readsField(consumer, contract, [pathOf(route)], route.at(-1)?.origin ?? '');
  return {
    isKnown: audience.isKnown,
    // A copy tells by itself whether its consumer has moved.
    affected: audience.consumers.filter(
      (each) =>
        uses(each) || (each.copies ? pins.some(({ consumer }) => consumer === each.name) : hazard || pins.length > 0),
    ),
    keepers: keepersOf(resource, route, audience.consumers),
    pins,
    open: openRoutes(resource, route, isExempt).map((way) => `${contract.name}.${pathOf(way)}`),
    hazard: told && `${told.fault}. ${told.mend}, or have the removal reviewed`,
  };
}
