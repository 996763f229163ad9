import type { Evidence, Sides } from '../compare/difference.js';
import { linksOf, type Trail } from '../compare/trail.js';
import { fieldOf } from '../model/features.js';
import type { Enum, Message, ProtoField } from '../model/types.js';
import { emptyMessage } from '../syntax/declarations.js';

/** One side of a trial: its outermost message, the fields that lead inwards, and the fields at issue there. */
export interface Party {
  root: Message;
  path: readonly ProtoField[];
  holder: Message;
  fields: readonly ProtoField[];
  /** The root is only there to carry an enum that no message holds. */
  isBare: boolean;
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
