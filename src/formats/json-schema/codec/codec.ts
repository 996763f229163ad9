import { lazy } from '../../../support/collections.js';
import type { Codec, Decoded } from '../../format.js';
import type { Schema } from '../model/schema.js';
import { reasonOf } from './rejection.js';
import { samplesOf } from './samples.js';
import { validatorOf } from './validator.js';

/** A JSON message means the same under every schema, so reading it is validating it. */
export function codecOf(root: Schema): Codec {
  const decode = (message: unknown): Decoded => {
    const verdict = validatorOf(root).check(message);
    if (!verdict) return { problem: 'checking it takes more work than the limit allows' };
    return verdict.errors.length > 0 ? { problem: reasonOf(verdict.errors) } : { value: message };
  };
  const samples = lazy(() => samplesOf(root).filter((sample) => 'value' in decode(sample)));
  return { decode, read: decode, samples: () => structuredClone(samples()) };
}
