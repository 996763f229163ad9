import type { Contract, Field } from '../../formats/format.js';
import { cached, groupBy } from '../../support/collections.js';
import { nearest } from '../../support/words.js';

export type Holder = Contract | Field;
/** The fields on the way from a contract's root to one of them. */
export type Route = readonly Field[];

const children = new WeakMap<Holder, Map<string, [Field, ...Field[]]>>();

/** By name. The branches of a union can each have a field of one name. */
export function childrenOf(holder: Holder): Map<string, [Field, ...Field[]]> {
  return cached(children, holder, () => groupBy(holder.fields(), ({ name }) => name));
}

export function pathOf(route: Route): string {
  return route.map(({ name }) => name).join('.');
}

/** As much of a dotted path as exists. A name can itself hold dots. */
export function routeTowards(holder: Holder, path: string): Route {
  let best: Route = [];
  const steps = path.split('.');
  for (let length = steps.length; length > 0; length--) {
    for (const field of childrenOf(holder).get(steps.slice(0, length).join('.')) ?? []) {
      if (length === steps.length) return [field];
      const route = [field, ...routeTowards(field, steps.slice(length).join('.'))];
      if (pathOf(route) === path) return route;
      if (route.length > best.length) best = route;
    }
  }
  return best;
}

export function routeTo(contract: Contract, path: string): Route | undefined {
  const route = routeTowards(contract, path);
  return route.length > 0 && pathOf(route) === path ? route : undefined;
}

/** Also true below a map or a free-form object, whose keys no schema lists. */
export function mayHold(contract: Contract, path: string): boolean {
  const route = routeTowards(contract, path);
  const last = route.at(-1);
  if (!last) return childrenOf(contract).size === 0;
  if (pathOf(route) === path || last.kind === 'map') return true;
  return (last.kind === 'object' || last.kind === 'other') && childrenOf(last).size === 0;
}

/** The path that a mistyped one most likely meant: a sibling of the first wrong step, or the same name one level down. */
export function nearestField(contract: Contract, path: string): string | undefined {
  const route = routeTowards(contract, path);
  const known = route.length > 0 ? `${pathOf(route)}.` : '';
  const siblings = childrenOf(route.at(-1) ?? contract);
  const rest = path.slice(known.length);
  const below = Array.from(siblings, ([name, [field]]) =>
    Array.from(childrenOf(field).keys(), (each) => `${name}.${each}`),
  );
  const meant =
    below.flat().find((each) => each.endsWith(`.${rest}`)) ?? nearest(rest, [...siblings.keys(), ...below.flat()]);
  return meant && known + meant;
}

/** Whether one path is the other or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}

export function overlap(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

export interface Search {
  isTarget(field: Field): boolean;
  /** Routes that pass this are left out, with all that lies below. */
  skips?(route: Route): boolean;
  /** Whether what `skips` says further down still depends on how the route came here. */
  matters?(route: Route): boolean;
}

/** Enough to list the ways to a type that an event uses several times, and still linear. */
const MOST_VISITS = 8;

/** The routes to some fields, shortest first. It finds one whenever there is one, and never goes round a recursive type. */
export function routesTo(contract: Contract, { isTarget, skips, matters }: Search): Route[] {
  const found: Route[] = [];
  const visits = new Map<string, number>();
  const queue: Route[] = [[]];
  for (const route of queue) {
    const fields = [...childrenOf(route.at(-1) ?? contract).values()].flat();
    for (const field of fields) {
      const holders = [contract, ...route.slice(0, -1)];
      if (route.length > 0 && holders.some((holder) => declares(holder, field))) continue;
      const next = [...route, field];
      if (skips?.(next)) continue;
      if (!matters?.(next)) visits.set(field.origin, (visits.get(field.origin) ?? 0) + 1);
      if ((visits.get(field.origin) ?? 0) > MOST_VISITS && !matters?.(next)) continue;
      if (isTarget(field)) found.push(next);
      else queue.push(next);
    }
  }
  return found;
}

function declares(holder: Holder, { name, origin }: Field): boolean {
  return (
    childrenOf(holder)
      .get(name)
      ?.some((field) => field.origin === origin) ?? false
  );
}
