import { isObject } from '../../support/collections.js';
import type { Annotated } from '../format.js';
import { type Declared, locationOf } from './model.js';

type Node = Declared['node'];

const MARKS = ['doc', 'deprecated', 'x-deprecated', 'x-sunset', 'sunsetTarget', 'lifecycle', 'x-lifecycle'];

/** In IDL, what stands before a field's type annotates the type, but people mean these for the field. */
export function marksAmong(annotations: Node): Node {
  return Object.fromEntries(MARKS.filter((key) => key in annotations).map((key) => [key, annotations[key]]));
}

export function isDeprecated(node: Node): boolean {
  const mark = node.deprecated ?? node['x-deprecated'];
  return (Boolean(mark) && mark !== 'false') || lifecycleOf(node) === 'deprecated';
}

function lifecycleOf(node: Node): unknown {
  return node.lifecycle ?? node['x-lifecycle'];
}

export function annotationsOf(declared: Declared): Annotated {
  const { node } = declared;
  const sunset = node['x-sunset'] ?? node.sunsetTarget;
  return {
    locate: () => locationOf(declared),
    description: typeof node.doc === 'string' ? node.doc : undefined,
    deprecated: isDeprecated(node) || undefined,
    sunset: sunset === undefined || typeof sunset === 'string' ? sunset : JSON.stringify(sunset),
    experimental: lifecycleOf(node) === 'experimental' || undefined,
    attributes: () => attributesOf(node),
  };
}

/** With those of its type. It is asked of every field, and `flat` is slow. */
function attributesOf(node: Node): [string, unknown][] {
  const all = Object.entries(node);
  for (const type of Array.isArray(node.type) ? node.type : [node.type])
    if (isObject(type)) all.push(...Object.entries(type));
  return all;
}
