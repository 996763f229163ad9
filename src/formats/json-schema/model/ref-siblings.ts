// Up to draft 7, the keywords beside a `$ref` are to be ignored. Many validators, ajv among them, apply them all the
// same, and authors mean them. Consumers can be of either kind, so both readings are checked.
import { cached } from '../../../support/collections.js';
import { relink, type Schema } from './schema.js';

export function hasIgnorableSiblings({ resource, references, parts, assertions }: Schema): boolean {
  if (resource.draft !== 7 || references.length === 0) return false;
  return parts.size > 0 || Object.keys(assertions).some((keyword) => keyword !== 'default');
}

const copies = new WeakMap<Schema, Schema>();

/** The schema as read by the letter of its draft. */
export function withoutRefSiblings(root: Schema): Schema {
  const queue: Schema[] = [];
  const copyOf = (schema: Schema): Schema =>
    cached(copies, schema, () => {
      const copy = hasIgnorableSiblings(schema) ? { ...schema, assertions: {}, parts: new Map() } : { ...schema };
      queue.push(copy);
      return copy;
    });
  const result = copyOf(root);
  for (const copy of queue) relink(copy, copyOf);
  return result;
}
