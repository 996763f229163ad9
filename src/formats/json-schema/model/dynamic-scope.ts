import { cached } from '../../../support/collections.js';
import { fragmentOf } from './addresses.js';
import { type Reference, reachable, relink, type Schema, successorsOf } from './schema.js';

/** The outermost schema for each dynamic anchor met on the way in, and the copies made for that state of things. */
interface Scope {
  anchors: ReadonlyMap<string, Schema>;
  copies: Map<Schema, Schema>;
  inner: Map<Schema['resource'], Scope>;
}

const MOST_COPIES = 100_000;

/**
 * Where `$dynamicRef` and `$recursiveRef` lead depends on the way in. This copies each schema once for each way that
 * matters, so that every reference has one target. Undefined when there are too many.
 */
export function withDynamicScope(root: Schema): Schema | undefined {
  const isDynamic = ({ references }: Schema): boolean => references.some(({ keyword }) => keyword !== '$ref');
  if (!reachable([root], successorsOf).some(isDynamic)) return root;
  const queue: { copy: Schema; scope: Scope }[] = [];
  const copyOf = (schema: Schema, outer: Scope): Schema => {
    const scope = entering(schema, outer);
    return cached(scope.copies, schema, () => {
      const copy = { ...schema };
      queue.push({ copy, scope });
      return copy;
    });
  };
  const result = copyOf(root, { anchors: new Map(), copies: new Map(), inner: new Map() });
  for (const { copy, scope } of queue) {
    if (queue.length > MOST_COPIES) return undefined;
    relink(
      copy,
      (schema) => copyOf(schema, scope),
      (reference) => targetOf(reference, scope),
    );
  }
  return result;
}

function entering({ resource }: Schema, outer: Scope): Scope {
  return cached(outer.inner, resource, () => {
    const anchors = new Map([...resource.dynamicAnchors, ...outer.anchors]);
    return anchors.size === outer.anchors.size ? outer : { anchors, copies: new Map(), inner: new Map() };
  });
}

function targetOf({ keyword, text, target }: Reference, { anchors }: Scope): Schema | undefined {
  const name = fragmentOf(text);
  const isBookended = keyword !== '$ref' && target?.resource.dynamicAnchors.get(name) === target;
  return (isBookended && anchors.get(name)) || target;
}
