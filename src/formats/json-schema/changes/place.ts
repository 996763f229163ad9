import { lazy, unique } from '../../../support/collections.js';
import type { Direction, Location } from '../../../support/vocabulary.js';
import { code } from '../../../support/words.js';
import type { Drafter } from '../../drafts.js';
import type { Change } from '../../format.js';
import { termOf } from '../logic/meaning.js';
import { and, not, type Term } from '../logic/terms.js';
import { locationOf, type Schema } from '../model/schema.js';
import { conjunctsOf, type Union, unionsOf } from '../model/shape.js';

/** What one version says about the value at a place. */
export interface Side {
  /** As they stand there, before any `$ref` is followed. */
  roots: readonly Schema[];
  schemas: readonly Schema[];
  /** Those still to be compared. */
  unions: readonly Union[];
  /** The schemas whose conditions are still to be compared. */
  own: readonly Schema[];
  term(): Term;
}

/** `context` applies too, but is compared elsewhere, as is `compared`. */
export function sideOf(roots: readonly Schema[], context: readonly Schema[] = [], compared = context): Side {
  const own = conjunctsOf(roots).filter((schema) => !compared.includes(schema));
  const schemas = unique([...own, ...context]);
  return { roots, schemas, own, unions: unionsOf(own), term: lazy(() => and(roots.map(termOf))) };
}

/** A value inside the message, and what both versions say about it. */
export interface Place {
  before: Side;
  after: Side;
  parent?: Place;
  depth: number;
  field?: string;
  /** Names it in a sentence. */
  subject: string;
  /** The branch that it lies in, as words to end a sentence. */
  proviso: string;
  /** The nearest schema of the new version, which a finding points at when it has no keyword of its own. */
  anchor: Schema;
  /** Set below a `$ref` that now leads to another definition: what differs there is this one place's edit. */
  redirection?: string;
  /** It is its parent's own value, under one branch. */
  isBranch?: boolean;
  /** Both versions require it, so that its default is never used. */
  isAlwaysPresent?: boolean;
  /** What must hold of the parent's value for `term` to hold here. */
  enter(term: Term, direction: Direction): Term;
}

/** One edit, before its answers are known. */
export interface Difference extends Pick<Change, 'rule' | 'facts' | 'field' | 'fix' | 'unreadableFile' | 'asValues'> {
  place: Place;
  /** With no full stop. */
  message: string;
  /** The declaration that was edited. */
  holder: Schema;
  /** The holder's property that the edit is about, when it was made outside that property's own schema. */
  member?: string;
  at(): Location;
  edit?: Drafter;
  restore?: Drafter;
  /** The values at the place that this edit is to blame for, if the reader rejects them. */
  blame: Record<Direction, Term>;
  /** For an edit that no validator sees. */
  answers?: Pick<Change, Direction>;
  /** Holds wherever its backward blame does. Many edits share one, so that one question can clear them all. */
  within?: Term;
  /** The fields that went with it, which are told by name if no old message breaks. */
  casualties?(): Difference[];
  /** The property that it is the first to name in a free-form object. */
  documents?: string;
  /** It drops a demand that no message could meet, and so no reader can have relied on. */
  isRepair?: boolean;
  /** Its fix is about replay. If only old consumers are hurt, they just have to go first. */
  fixesReplay?: boolean;
  /** Worth a finding even when every message still reads. Other such edits are only another spelling. */
  isNotable?: boolean;
  /** It involves something that cannot be looked into, so a counterexample proves nothing. */
  isDoubtful?: boolean;
  /** It stands for whatever the edits below its place do not account for. */
  isRemainder?: boolean;
}

/** What comparing one place yields: its own edits, and the places inside it. */
export type Step = Difference | Place;

export function inside(
  parent: Place,
  before: readonly Schema[],
  after: readonly Schema[],
  more: Partial<Place>,
): Place {
  return {
    field: parent.field,
    subject: parent.subject,
    proviso: parent.proviso,
    redirection: parent.redirection,
    enter: parent.enter,
    parent,
    before: sideOf(before),
    after: sideOf(after),
    anchor: after[0] ?? parent.anchor,
    depth: parent.depth + 1,
    isBranch: false,
    isAlwaysPresent: false,
    ...more,
  };
}

export function fieldOf({ field }: Place, name: string): string {
  return field === undefined ? name : `${field}.${name}`;
}

/** The subject, for use inside a sentence that has begun. */
export function partOf({ subject }: Place, part: string): string {
  return `${part} of ${subject}`;
}

export function fieldSubject(field: string): string {
  return `field ${code(field)}`;
}

function readerOf(place: Place, direction: Direction): Side {
  return direction === 'backward' ? place.after : place.before;
}

/** The messages in which `term` holds at the place, and which the reader rejects at every level down to it. */
export function throughout(place: Place, term: Term, direction: Direction): Term {
  let result = term;
  for (let level: Place | undefined = place; level; level = level.parent) {
    result = level.enter(level.isBranch ? result : and([result, not(readerOf(level, direction).term())]), direction);
  }
  return result;
}

/** For an edit that replaces one constraint by another. */
export function blameFor(before: Term, after: Term): Record<Direction, Term> {
  return { backward: not(after), forward: not(before) };
}

/** The parts of a difference that say where a keyword was edited. */
export function atKeyword(
  place: Place,
  holds: (schema: Schema) => boolean,
  ...keywords: string[]
): Pick<Difference, 'place' | 'field' | 'holder' | 'at'> {
  const current = place.after.schemas.find(holds);
  const former = place.before.schemas.find(holds);
  const index = former ? place.before.schemas.indexOf(former) : -1;
  const sameLayout = place.before.schemas.length === place.after.schemas.length;
  const shown =
    current ?? (sameLayout ? place.after.schemas[index] : undefined) ?? place.after.own.at(-1) ?? place.anchor;
  const keyword = keywords.filter((each) => Object.hasOwn(shown.raw, each)).slice(0, 1);
  return { place, field: place.field, holder: current ?? former ?? shown, at: () => locationOf(shown, ...keyword) };
}
