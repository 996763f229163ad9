import type { Direction, Witness } from '../../../support/vocabulary.js';
import type { Schema } from '../model/schema.js';
import { isShowable, type Value } from '../model/values.js';
import { reasonOf } from './rejection.js';
import { validatorOf } from './validator.js';

const LONGEST_WITNESS = 20_000;

/** The message as a witness, once ajv has accepted it under the writer and rejected it under the reader. */
export function confirm(
  message: Value,
  direction: Direction,
  { before, after }: Record<'before' | 'after', Schema>,
  field?: string,
): Witness | undefined {
  if (!isShowable(message, LONGEST_WITNESS)) return undefined;
  const [writer, reader] = direction === 'backward' ? [before, after] : [after, before];
  const written = validatorOf(writer).check(message);
  if (!written || written.isPartial || written.errors.length > 0) return undefined;
  const { errors = [] } = validatorOf(reader).check(message) ?? {};
  if (errors.length === 0) return undefined;
  const outcome = `The ${direction === 'backward' ? 'new' : 'old'} schema rejects it: ${reasonOf(errors, field)}.`;
  return { direction, message: structuredClone(message), outcome };
}
