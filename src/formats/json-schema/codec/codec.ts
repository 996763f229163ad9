import { lazy } from '../../../support/collections.js';
import type { Codec, Decoded } from '../../format.js';
import type { Library } from '../model/library.js';
import type { Schema } from '../model/schema.js';
import { reasonOf } from './rejection.js';
import { samplesOf } from './samples.js';
import { Validator } from './validator.js';

/** A JSON message means the same under every schema, so reading it is validating it. */
export function codecOf(root: Schema, library: Library): Codec {
  const decode = (message: unknown): Decoded => {
    const verdict = Validator.of(library).check(root, message);
    if (!verdict) return { problem: 'the validator could not finish checking it' };
    return verdict.errors.length > 0 ? { problem: reasonOf(verdict.errors, message) } : { value: message };
  };
  const samples = lazy(() => samplesOf(root).filter((sample) => 'value' in decode(sample)));
  return { decode, read: decode, samples: () => structuredClone(samples()) };
}
