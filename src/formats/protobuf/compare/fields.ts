// One field, in two versions that share its number.
import { code } from '../../../support/words.js';
import { editOf } from '../../lines.js';
import { isScalar, jsonName, type ProtoField, type Root } from '../model/types.js';
import { integerOf } from '../syntax/scanner.js';
import {
  about,
  always,
  ask,
  bothSet,
  type Check,
  COMPATIBLE,
  type Context,
  type Difference,
  mention,
  type Sides,
} from './difference.js';
import { compareFieldTypes } from './types.js';
import { findsJsonName } from './wire.js';

export function compareFields(fields: Sides<ProtoField>, context: Context): void {
  const found = context.differences.length;
  compareFieldTypes(fields, context);
  const retyped =
    context.differences[found]?.rule === 'type-changed' || context.differences[found]?.rule === 'type-substituted';
  const differences = [
    nameChange(fields, context.json),
    requirementChange(fields),
    defaultChange(fields, retyped),
    retyped ? undefined : encodingChange(fields),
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
      message: `The JSON name of ${mention(after)} changed from ${code(was)} to ${code(is)}.`,
      fix: `Keep ${code(`[json_name = ${JSON.stringify(was)}]`)} on the field.`,
    };
  }
  const keepJson = was === is ? '' : ` ${code(`[json_name = ${JSON.stringify(was)}]`)} would keep its JSON name.`;
  return {
    rule: 'field-renamed',
    ...common,
    facts: { from: before.name, to: after.name },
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
      ? { fix: 'Keep it optional, and have producers always set it.', edit: optionalEdit(fields.after) }
      : { fix: 'Update every consumer before a producer leaves it out.' }),
    ...ask(fields, findsRequired),
    evidence: {},
  };
}

export function optionalEdit({ owner: { unit }, declaration }: ProtoField): Difference['edit'] {
  if (unit.placing.hostLine || declaration.label !== 'required') return undefined;
  return editOf(unit.source, { start: declaration.start, end: declaration.start + 'required'.length }, 'optional');
}

function defaultChange({ before, after }: Sides<ProtoField>, retyped: boolean): Difference | undefined {
  const [stated, states] = [before, after].map(({ declaration }) => declaration.options?.get('default'));
  // An enum's first value is the default of all its fields, and is compared with the enum.
  if (stated === undefined && states === undefined) return undefined;
  if (retyped && stated === states) return undefined;
  const [was, is] = [defaultOf(before, stated), defaultOf(after, states)];
  if (was.value === is.value || before.type.kind === 'opaque' || after.type.kind === 'opaque') return undefined;
  return {
    rule: 'default-changed',
    ...about(after),
    facts: { from: was.value, to: is.value },
    message: `The default of ${mention(after)} changed from ${code(was.text)} to ${code(is.text)}.`,
    fix: `Keep ${code(was.text)} as the default, and have producers write the new value.`,
    ...COMPATIBLE,
  };
}

/** `value` is alike for every spelling of one default. */
function defaultOf({ type }: ProtoField, stated?: string): { value: string; text: string } {
  if (type.kind === 'enum') {
    const { values } = type.declaration;
    const value = values.find(({ name }) => name === stated) ?? values[0];
    return { value: `${value?.number}`, text: `${value?.name}` };
  }
  if (isScalar(type, 'string') || isScalar(type, 'bytes'))
    return { value: stated ?? '', text: JSON.stringify(stated ?? '') };
  const text = stated ?? (isScalar(type, 'bool') ? 'false' : '0');
  const magnitude = { true: '1', false: '0', inf: 'Infinity' }[text.replace('-', '')] ?? text.replace('-', '');
  const exact = isScalar(type, 'float') || isScalar(type, 'double') ? undefined : integerOf(magnitude);
  const number = exact ?? (isScalar(type, 'float') ? Math.fround(Number(magnitude)) : Number(magnitude));
  return { value: `${text.startsWith('-') ? -number : number}`, text };
}

function encodingChange({ before, after }: Sides<ProtoField>): Difference | undefined {
  const what = encodingWords(before, after);
  if (!what) return undefined;
  return (
    syntaxChange({ before: before.owner, after: after.owner }) ?? {
      rule: 'encoding-changed',
      ...about(after),
      facts: { what },
      message: `Field ${mention(after)} ${what}.`,
      ...COMPATIBLE,
    }
  );
}

function encodingWords(before: ProtoField, after: ProtoField): string | undefined {
  if (before.type.kind === 'opaque' || after.type.kind === 'opaque') return undefined;
  if (before.packed !== after.packed) return after.packed ? 'became packed' : 'stopped being packed';
  const sameOneof = before.declaration.oneof === after.declaration.oneof;
  if (
    sameOneof &&
    before.presence !== after.presence &&
    before.presence !== 'required' &&
    after.presence !== 'required'
  ) {
    return `${after.presence === 'explicit' ? 'began to tell' : 'stopped telling'} a zero value from no value`;
  }
  if (before.checksUtf8 === after.checksUtf8 || !isScalar(after.type, 'string')) return undefined;
  return `${after.checksUtf8 ? 'began' : 'ceased'} to be checked as UTF-8`;
}

/** Another syntax changes the small print of many fields at once, which is one change. */
export function syntaxChange({ before, after }: Sides<Root>): Difference | undefined {
  const [from, to] = [before.unit.file.syntax, after.unit.file.syntax];
  if (from === to) return undefined;
  return {
    rule: 'encoding-changed',
    origin: after.unit.file.package,
    facts: { from, to },
    at: after.unit.locate(after.unit.file.syntaxStart),
    message: `The syntax changed from ${from} to ${to}, and with it how presence, packing, strings or enums are handled.`,
    ...COMPATIBLE,
  };
}
