import { createHash } from 'node:crypto';

/** Stands for inputs of any size, so that what is built from many of them stays small. */
export function digestOf(inputs: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify([inputs]))
    .digest('hex');
}
