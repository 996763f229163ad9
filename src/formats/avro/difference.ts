import type { Answer, Direction } from '../../support/vocabulary.js';
import { code } from '../../support/words.js';
import type { Drafter } from '../drafts.js';
import type { Change } from '../format.js';
import type { Branch, Collection, Named, RecordField, RecordType, Site, Union } from './model.js';

export interface Both<Value> {
  before: Value;
  after: Value;
}

export function roles<Value>(direction: Direction, { before, after }: Both<Value>): { reader: Value; writer: Value } {
  return direction === 'backward' ? { reader: after, writer: before } : { reader: before, writer: after };
}

/** One move from a value to a part of it. */
export type Step = { record: RecordType; field: RecordField } | { union: Union; branch: Branch } | { list: Collection };

/** Why one direction does not hold, with what a witness needs. */
export interface Fault {
  answer: Exclude<Answer, 'compatible'>;
  /** The writer's way from the types compared to the value at fault. */
  steps: readonly Step[];
  written: Branch;
  /** The value at fault, where not every one is. */
  value?: unknown;
  /** For a misread, what takes the value. */
  readAs?: Branch;
  /** What a reader that rejects it cannot do, after "The reader ". */
  failure?(path: string): string;
}

/** Where a difference is seen from. It is found once, and worded for each contract that reaches it. */
export interface Place {
  /** Dotted, to the field concerned; empty at the root. */
  path: string;
  /** The field whose type was compared. */
  holder?: Both<RecordField>;
}

export type Wording = Pick<Change, 'message' | 'fix'>;

export interface Difference extends Pick<Change, 'rule' | 'origin' | 'facts' | 'renamedFrom' | 'replacedBy'> {
  site: Site;
  /** The name of the field concerned, within the record compared. */
  field?: string;
  backward?: Fault;
  forward?: Fault;
  word(place: Place): Wording;
  edit?: Drafter;
  restore?: Drafter;
}

/** Two named types that stand in the same place, and so are compared in turn. */
export interface Link extends Both<Named> {
  /** Fewer than both where another branch of a union serves the other direction. */
  directions: readonly Direction[];
  steps: Both<readonly Step[]>;
  holder?: Both<RecordField>;
}

export interface Comparison {
  differences: Difference[];
  links: Link[];
}

export function inBothDirections(ask: (direction: Direction) => Fault | undefined): Pick<Difference, Direction> {
  return { backward: ask('backward'), forward: ask('forward') };
}

export function subjectOf(path: string): string {
  return path ? `Field ${code(path)}` : 'The schema';
}

/** Follows the name of a type, to say which field holds it. */
export function heldBy(path: string): string {
  return path ? ` of field ${code(path)}` : '';
}

export function joined(path: string, name?: string): string {
  return path && name ? `${path}.${name}` : path || (name ?? '');
}

export function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const [old, current] = [new Set(before), new Set(after)];
  const kept = after.filter((name) => old.has(name));
  return before.filter((name) => current.has(name)).some((name, index) => name !== kept[index]);
}

export function reordering(origin: string, site: Site, what: (path: string) => string): Difference {
  const word = ({ path }: Place): Wording => ({ message: `${what(path)} were reordered.` });
  return { rule: 'order-changed', origin, facts: {}, site, word };
}
