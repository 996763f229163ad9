import type { Evidence, Sides } from '../compare/difference.js';
import { linksOf, type Trail } from '../compare/trail.js';
import { fieldOf } from '../model/features.js';
import { type Enum, fieldAt, type Message, type ProtoField, type Type } from '../model/types.js';
import { wellKnownName } from '../model/well-known.js';
import { emptyMessage } from '../syntax/declarations.js';
import { Reflection } from './reflection.js';
import { SHOWN_FIELDS, valuesOf } from './samples.js';

/** One side of a trial: its outermost message, the fields that lead inwards, and the fields at issue there. */
export interface Party {
  root: Message;
  path: readonly ProtoField[];
  holder: Message;
  fields: readonly ProtoField[];
  /** The root is only there to carry an enum that no message holds. */
  isBare: boolean;
}

export const MOST_TRIES = 12;

/**
 * The codec for one side of a trial. A field that is neither written nor required makes no difference to what is read,
 * and is left out, so that a witness costs the same in any size of schema.
 */
export function reflectionFor(party: Party, other: Party, evidence: Evidence): Reflection {
  const atIssue = [...party.fields, ...other.fields];
  const fields = [...party.path, ...other.path, ...atIssue];
  const inner = atIssue.flatMap(({ type }) => (type.kind === 'message' ? type.fields().slice(0, SHOWN_FIELDS) : []));
  // A map's entry has the fields 1 and 2.
  const numbers = new Set([1, 2, ...[...fields, ...inner].map(({ number }) => number)]);
  const takers = atIssue.flatMap(({ number }) => fieldAt(party.holder, number) ?? []);
  const inPlay = new Set<Type>([party.holder, ...[...fields, ...takers].flatMap(({ owner, type }) => [owner, type])]);
  const written = [...atIssue, ...inner].flatMap(({ type, name }) => valuesOf(type, name).slice(0, MOST_TRIES));
  const values = new Set([...written, ...Object.values(evidence.value ?? {})].map(String));
  return new Reflection(party.root, {
    isFree: ({ kind }) => kind === 'opaque',
    fieldsOf: (message) =>
      message
        .fields()
        .filter(
          ({ number, presence }) =>
            presence === 'required' || wellKnownName(message) || (inPlay.has(message) && numbers.has(number)),
        ),
    valuesOf: ({ declaration }) =>
      declaration.values.filter(({ number }, index) => index < MOST_TRIES || values.has(String(number))),
  });
}

export function partyOf(trail: Trail, evidence: Evidence, side: keyof Sides<unknown>): Party {
  const path = linksOf(trail).flatMap(({ fields }) => fields?.[side] ?? []);
  const type = trail.types[side] as Message | Enum;
  if (type.kind === 'message') {
    return { root: path[0]?.owner ?? type, path, holder: type, fields: evidence.fields?.[side] ?? [], isBare: false };
  }
  const isBare = path.length === 0;
  const field = path.pop() ?? carrierOf(type);
  return { root: (path[0] ?? field).owner, path, holder: field.owner, fields: [field], isBare };
}

function carrierOf(type: Enum): ProtoField {
  const { declaration, unit, name } = type;
  const owner: Message = {
    kind: 'message',
    name: 'EnumCarrier',
    declaration: emptyMessage('EnumCarrier', declaration),
    unit,
    nested: [],
    fields: () => [field],
  };
  const shape = {
    name: 'value',
    number: 1,
    label: 'optional',
    type: name,
    group: false,
    lead: 0,
    start: 0,
    end: 0,
  } as const;
  const field: ProtoField = fieldOf(shape, type, owner);
  return field;
}
