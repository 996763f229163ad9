// What a field or an argument holds.
import { code, listed } from '../../../support/words.js';
import { migrations } from '../../migrations.js';
import { possibleHomes } from '../model/references.js';
import { isNamed, type ProtoField, spelling, type Type } from '../model/types.js';
import type { Unit } from '../model/unit.js';
import {
  about,
  ask,
  bothSet,
  COMPATIBLE,
  type Context,
  type Difference,
  isCompatible,
  type Link,
  mention,
  type Sides,
} from './difference.js';
import { isRenamed, isSameReference, renaming } from './names.js';
import { entryOf, readsBinary, readsJson } from './wire.js';

/** Where a type is used, and the words for its change. */
export interface Use extends Pick<Difference, 'origin' | 'at' | 'facts' | 'message' | 'fix'> {
  step: string;
}

export function compareFieldTypes(fields: Sides<ProtoField>, context: Context): void {
  const { before, after } = fields;
  const sameShape =
    before.cardinality === after.cardinality && before.key === after.key && before.delimited === after.delimited;
  if (sameShape && before.type === after.type) return;
  const types = { before: before.type, after: after.type };
  const use = (): Use => useOf(fields);
  if (isUndecidable(types, after.owner.unit, use, context)) return;

  const answers = ask(fields, readsBinary, context.json && readsJson);
  const sameKind =
    !(before.type.kind === 'scalar' || after.type.kind === 'scalar') &&
    (before.type.kind === after.type.kind ||
      (isSameReference(before.type, after.type) && (!isNamed(before.type) || !isNamed(after.type))));
  if (!sameShape || !sameKind || !isCompatible(answers)) {
    const rule = isCompatible(answers) ? 'type-substituted' : 'type-changed';
    context.differences.push({ rule, ...use(), ...answers, evidence: { fields: bothSet(fields) } });
    if (answers.backward !== 'compatible' && answers.forward !== 'compatible') return;
  }
  const [was, is] = before.key || after.key ? [entryOf(before), entryOf(after)] : [];
  const inner = was && is ? { before: was.value.type, after: is.value.type } : types;
  follow(inner, after.name, was && is ? { before: was.fields, after: is.fields } : bothSet(fields), use, context);
}

function useOf({ before, after }: Sides<ProtoField>): Use {
  const full = (field: ProtoField): string => spelling(field, ({ name }) => name);
  const say = spelling(before) === spelling(after) ? full : spelling;
  const kinds =
    full(before) === full(after) ? `: it is now ${after.type.kind === 'enum' ? 'an enum' : 'a message'}` : '';
  return {
    ...about(after),
    step: after.name,
    facts: { from: full(before), to: full(after) },
    message: `Field ${mention(after)} changed from ${code(say(before))} to ${code(say(after))}${kinds}.`,
    fix: migrations.expandMigrateContract(before.name),
  };
}

/** Reports a change to or from a type that cannot be found, and says whether there is one. */
export function isUndecidable(types: Sides<Type>, unit: Unit, use: () => Use, context: Context): boolean {
  const { before, after } = types;
  if (before.kind !== 'opaque' && after.kind !== 'opaque') return false;
  const same = isSameReference(before, after);
  if (same && before.kind === 'opaque') return false;
  const homes = after.kind === 'opaque' ? listed(possibleHomes(unit, after).map(code), 3) : '';
  const lost = after.kind === 'opaque' ? after : before;
  context.differences.push({
    rule: 'reference-unresolved',
    ...use(),
    ...(same
      ? {
          origin: before.name,
          facts: { lost: before.name },
          message: `The definition of ${code(before.name)} can no longer be read.`,
          fix: `Restore or repair the file that declared it${isNamed(before) ? `, ${code(before.unit.source.path)}` : ''}.`,
        }
      : {
          message: `${use().message} The definition of ${code(lost.name)} is not in the repository.`,
          fix: `Commit a copy of ${homes || 'the definition'} under \`third_party/\`, or review the change yourself.`,
        }),
    backward: 'unknown',
    forward: 'unknown',
  });
  return true;
}

/** Has two messages or two enums compared in their turn. */
export function follow(
  { before, after }: Sides<Type>,
  step: string,
  fields: Link['fields'],
  use: () => Use,
  context: Context,
): void {
  if (!isNamed(before) || !isNamed(after) || before.kind !== after.kind) return;
  const link: Link = { step, types: { before, after }, fields };
  context.links.push(link);
  if (before.name === after.name) return;
  if (!isRenamed(link.types)) link.swap = { rule: 'type-substituted', ...use(), ...COMPATIBLE };
  else if (before.unit.source.path === after.unit.source.path)
    context.differences.push({ ...renaming(link.types), step });
  else {
    // The old file may have moved, or may still be there. If it moved, its own contract tells the same change better.
    const { at, message } = use();
    context.differences.push({ ...renaming(link.types), step, at, message });
  }
}
