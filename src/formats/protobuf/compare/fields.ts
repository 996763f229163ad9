// One field, in two versions that share its number.
import { code, fromTo } from '../../../support/words.js';
import { jsonName, type ProtoField } from '../model/types.js';
import { defaultChange } from './defaults.js';
import {
  about,
  always,
  ask,
  bothSet,
  type Check,
  type Context,
  type Difference,
  mention,
  type Sides,
} from './difference.js';
import { optionalEdit } from './edits.js';
import { fieldEncodingChange } from './encoding.js';
import { compareFieldTypes } from './types.js';
import { fieldValidationChange } from './validation.js';
import { findsJsonName } from './wire.js';

export function compareFields(fields: Sides<ProtoField>, context: Context): void {
  const retyped = compareFieldTypes(fields, context);
  const differences = [
    nameChange(fields, context.json),
    requirementChange(fields),
    defaultChange(fields, retyped),
    retyped ? undefined : fieldEncodingChange(fields),
    fieldValidationChange(fields),
  ];
  for (const difference of differences) if (difference) context.differences.push(difference);
}

function nameChange(fields: Sides<ProtoField>, json: boolean): Difference | undefined {
  const { before, after } = fields;
  const renamed = before.name !== after.name;
  const isPlain = ({ declaration, extension }: ProtoField): boolean =>
    !extension && !declaration.options?.has('json_name');
  if (!renamed && isPlain(before) && isPlain(after)) return undefined;
  const [was, is] = [jsonName(before), jsonName(after)];
  // An extension's JSON name holds its scope, which means nothing to those who do not use JSON.
  if (!renamed && (was === is || (!json && (before.extension || after.extension)))) return undefined;
  const common = {
    ...about(after),
    ...ask(fields, always, json && findsJsonName),
    evidence: { fields: bothSet(fields) },
  };
  if (!renamed) {
    return {
      rule: 'json-name-changed',
      ...common,
      facts: { from: was, to: is },
      message: `The JSON name of ${mention(after)} changed ${fromTo(was, is)}.`,
      fix: `Keep ${code(`[json_name = ${JSON.stringify(was)}]`)} on the field.`,
    };
  }
  const keepJson = was === is ? '' : ` ${code(`[json_name = ${JSON.stringify(was)}]`)} would keep its JSON name.`;
  return {
    rule: 'field-renamed',
    ...common,
    facts: { from: before.name, to: after.name },
    renamedFrom: before.name,
    message: `Field ${mention(before)} was renamed to ${code(after.name)}.`,
    fix: `Keep the name ${code(before.name)}, or make sure that the meaning is the same and that consumers' code can follow.${keepJson}`,
  };
}

export const findsRequired: Check<ProtoField | undefined> = (writer, reader) =>
  reader?.presence === 'required' && writer?.presence !== 'required' ? 'incompatible' : 'compatible';

function requirementChange(fields: Sides<ProtoField>): Difference | undefined {
  const required = fields.after.presence === 'required';
  if (required === (fields.before.presence === 'required')) return undefined;
  return {
    rule: required ? 'field-made-required' : 'field-made-optional',
    ...about(fields.after),
    facts: {},
    message: `Field ${mention(fields.after)} became ${required ? 'required' : 'optional'}.`,
    ...(required
      ? { fix: 'Keep it optional, and have producers always set it.', edit: () => optionalEdit(fields.after) }
      : { fix: 'Update every consumer before a producer leaves it out.' }),
    ...ask(fields, findsRequired),
    evidence: {},
  };
}
