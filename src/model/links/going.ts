// What a consumer reads that its producer has deprecated.
import type { Change, Contract } from '../../formats/format.js';
import { rules } from '../../rules/index.js';
import type { Day } from '../../support/days.js';
import { pathOf, type Route, routeTo, routeTowards } from '../fields.js';
import type { Lifecycle } from '../lifecycle.js';
import { lifecyclesAlong, type Resource } from '../resource.js';

/** Types that each hold another twice make a tree that doubles at every level. */
const MOST_PATHS = 5000;

/** The paths of its fields, outermost first. */
export function pathsIn(contract: Contract): string[] {
  const routes: Route[] = contract.fields().map((field) => [field]);
  for (const route of routes) {
    if (routes.length > MOST_PATHS) break;
    const inner = (route.at(-1)?.fields() ?? []).filter(({ origin }) => !route.some((step) => step.origin === origin));
    for (const field of inner) routes.push([...route, field]);
  }
  return routes.map(pathOf);
}

/** The event itself, or else each outermost field on the way to one of the paths. */
export function deprecationsRead(home: Resource, paths: readonly string[]): { field?: string; lifecycle: Lifecycle }[] {
  if (home.lifecycle.deprecated) return [{ lifecycle: home.lifecycle }];
  const found = new Map<string, Lifecycle>();
  for (const path of paths) {
    const route = routeTowards(home.contract, path);
    const lifecycles = lifecyclesAlong(home, route);
    const at = lifecycles.findIndex(({ deprecated }) => deprecated);
    if (at >= 0) found.set(pathOf(route.slice(0, at + 1)), lifecycles[at] as Lifecycle);
  }
  return Array.from(found, ([field, lifecycle]) => ({ field, lifecycle }));
}

/** A field stops being required at the start of its notice, and its producer goes on writing it until the sunset. */
export function isStillWritten({ rule, field = '' }: Change, home: Resource, today: Day): boolean {
  const lifecycles =
    rules[rule].exemptBy === 'preparation' ? lifecyclesAlong(home, routeTo(home.contract, field) ?? []) : [];
  return lifecycles.some(({ sunset }) => sunset !== undefined && sunset > today);
}
