import { code, listed } from '../../support/words.js';
import type { Requirement } from '../format.js';
import { optionalEdit } from './compare/edits.js';
import { rulesNeeding } from './compare/validation.js';
import type { ProtoField } from './model/types.js';

export function requirementOf(field: ProtoField, withSiblings: boolean): Requirement | undefined {
  const name = code(field.name);
  if (field.declaration.label === 'required')
    return { remedy: `make ${name} \`optional\``, edit: () => optionalEdit(field) };
  if (field.presence === 'required') return { remedy: `give ${name} \`features.field_presence = EXPLICIT\`` };
  const rules = rulesNeeding(field, () => !withSiblings);
  return rules.length > 0 ? { remedy: `let an unset ${name} pass ${listed(rules.map(code))}` } : undefined;
}
