// A registry's serializer writes the schema's id into a key's bytes, and those choose the partition.

import { sha256 } from '../support/sha256.js';
import { code } from '../support/words.js';
import type { CanonicalPart, Change, Contract, Format } from './format.js';
import { summaryOf } from './summary.js';

/** How a key schema changed. */
export interface KeyEdit {
  /** What a fingerprint rests on. */
  edit: string;
  /** A sentence or two. */
  message: string;
  /** False when a type that it uses is out of sight. */
  isCertain: boolean;
}

/** Undefined when a registry gives both the same id. `changes` are the engine's, between the two. */
export function keyEditOf(
  before: Contract,
  after: Contract,
  changes: readonly Change[],
  engine: Format,
): KeyEdit | undefined {
  const [was = [], is = []] = [before, after].map((side) => engine.registry?.canonicalForm(side));
  const part = firstDifference(was, is);
  const [first, ...others] = changes;
  if (first) {
    const isDecided = changes.some(({ backward, forward }) => backward !== 'unknown' || forward !== 'unknown');
    const isInSight = before.unresolved().join() === after.unresolved().join();
    return {
      edit: JSON.stringify(changes.map(({ rule, field, facts }) => [rule, field, facts])),
      message: summaryOf([first, ...others]),
      isCertain: isDecided || (isInSight && part !== undefined),
    };
  }
  if (!part) return undefined;
  return {
    edit: sha256(JSON.stringify(is.map(({ text }) => text))),
    message: `No reader minds the edit to ${code(part.name)}, but a registry gives the schema a new id, which is part of each key's bytes.`,
    isCertain: true,
  };
}

export function firstDifference(
  was: readonly CanonicalPart[],
  is: readonly CanonicalPart[],
): CanonicalPart | undefined {
  return is.find(({ text }, index) => text !== was[index]?.text) ?? was[is.length];
}
