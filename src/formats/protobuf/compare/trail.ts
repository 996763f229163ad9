import type { Direction } from '../../../support/vocabulary.js';
import type { Root } from '../model/types.js';
import { type Difference, type Link, type Sides, writerAndReader } from './difference.js';
import { isCatchAll } from './enums.js';

/** How a pair of types was reached. */
export interface Trail {
  types: Sides<Root>;
  path?: string;
  /** Absent at the start. */
  from?: { trail: Trail; link: Link };
}

export interface Found {
  difference: Difference;
  trail: Trail;
  /** What to prove it by, where that lies deeper. */
  causes?: Partial<Record<Direction, Found>>;
}

export function joined(path: string | undefined, step: string | undefined): string | undefined {
  return path && step ? `${path}.${step}` : (path ?? step);
}

export function onward(trail: Trail, link: Link): Trail {
  return { types: link.types, path: joined(trail.path, link.step), from: { trail, link } };
}

/** The links from the start, outermost first. */
export function linksOf(trail: Trail): Link[] {
  const links: Link[] = [];
  for (let { from } = trail; from; { from } = from.trail) links.push(from.link);
  return links.reverse();
}

/**
 * A difference at the end of a trail. Where an enum's value is dropped, a required field fails the whole message,
 * a list or a map loses an item, and a stated default takes the value's place.
 */
export function foundAt(trail: Trail, difference: Difference): Found {
  const { drops } = difference;
  const fields = trail.from?.link.fields;
  const reader = drops && fields && writerAndReader(fields, drops)[1].at(-1);
  if (!drops || !reader) return { difference, trail };
  if (reader.presence === 'required') return { difference: { ...difference, [drops]: 'incompatible' }, trail };
  const stated = reader.declaration.options?.get('default');
  const fallsBack = reader.cardinality === 'single' && (stated === undefined || isCatchAll(stated));
  return { difference: fallsBack ? difference : { ...difference, [drops]: 'misread' }, trail };
}
