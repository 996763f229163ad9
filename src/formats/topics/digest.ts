import { sha256 } from '../../support/sha256.js';

/** Stands for inputs of any size, so that what is built from many of them stays small. */
export function digestOf(inputs: unknown): string {
  return sha256(JSON.stringify([inputs]));
}
