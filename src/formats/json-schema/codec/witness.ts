import { unique } from '../../../support/collections.js';
import type { Direction, Witness } from '../../../support/vocabulary.js';
import type { Library } from '../model/library.js';
import { listed, named, type Schema } from '../model/schema.js';
import { possibleOf } from '../model/shape.js';
import { isComposite, isShowable, type Value } from '../model/values.js';
import { reasonOf } from './rejection.js';
import { Validator, type Verdict } from './validator.js';

export interface Versions {
  before: Schema;
  after: Schema;
  library: Library;
}

const LONGEST_WITNESS = 20_000;
/** For all the witnesses of one schema. Hundreds of ordinary ones fit, and a few of a schema with thousands of parts. */
const MOST_STEPS = 150_000;
const spent = new WeakMap<Schema, number>();

/** The message as a witness, once ajv has accepted it under the writer and rejected it under the reader. */
export function confirm(
  message: Value,
  direction: Direction,
  { before, after, library }: Versions,
  field?: string,
): Witness | undefined {
  if (!isShowable(message, LONGEST_WITNESS) || (spent.get(after) ?? 0) > MOST_STEPS) return undefined;
  const check = (schema: Schema): Verdict | undefined => {
    const verdict = Validator.of(library).check(schema, message);
    spent.set(after, (spent.get(after) ?? 0) + (verdict?.steps ?? MOST_STEPS / 10));
    return verdict;
  };
  const [writer, reader] = direction === 'backward' ? [before, after] : [after, before];
  const written = check(writer);
  if (!written || written.isPartial || written.errors.length > 0) return undefined;
  const { errors = [] } = check(reader) ?? {};
  if (errors.length === 0) return undefined;
  const outcome = `The ${direction === 'backward' ? 'new' : 'old'} schema rejects it: ${reasonOf(errors, message, field)}.`;
  return { direction, message: inDeclaredOrder(message, [writer]), outcome };
}

/** A copy whose properties stand as they do in the schema, where people expect them. */
function inDeclaredOrder(value: Value, roots: readonly Schema[]): unknown {
  if (!isComposite(value)) return value;
  const schemas = possibleOf(roots);
  if (Array.isArray(value))
    return value.map((item) =>
      inDeclaredOrder(
        item,
        schemas.flatMap((schema) => listed(schema, 'items')),
      ),
    );
  const declared = schemas.map((schema) => named(schema, 'properties'));
  const members = new Map(Object.entries(value));
  const names = unique([...declared, members].flatMap((each) => [...each.keys()].filter((name) => members.has(name))));
  return Object.fromEntries(
    names.map((name) => [
      name,
      inDeclaredOrder(
        members.get(name) as Value,
        declared.flatMap((each) => each.get(name) ?? []),
      ),
    ]),
  );
}
