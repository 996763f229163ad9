// Up to draft 7, the keywords beside a `$ref` are to be ignored. Many validators, ajv among them, apply them all the
// same, and authors mean them. Consumers can be of either kind, so both readings are checked.
import { copyGraph, NONE, type Schema } from './schema.js';

export function hasIgnorableSiblings({ resource, references, parts, assertions }: Schema): boolean {
  if (resource.draft !== 7 || references.length === 0) return false;
  return parts.size > 0 || Object.keys(assertions).some((keyword) => keyword !== 'default');
}

const copies = new WeakMap<Schema, Schema>();

/** The schema as read by the letter of its draft. */
export function withoutRefSiblings(root: Schema): Schema {
  return copyGraph(root, copies, (schema) =>
    hasIgnorableSiblings(schema) ? { ...schema, assertions: {}, parts: NONE } : { ...schema },
  );
}
