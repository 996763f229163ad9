import { code, fromTo } from '../../../support/words.js';
import { isScalar, type ProtoField } from '../model/types.js';
import { integerOf } from '../syntax/scanner.js';
import { about, COMPATIBLE, type Difference, mention, type Sides } from './difference.js';

const WORDS = new Map([
  ['true', '1'],
  ['false', '0'],
  ['inf', 'Infinity'],
]);

export function defaultChange({ before, after }: Sides<ProtoField>, retyped: boolean): Difference | undefined {
  const stated = before.declaration.options?.get('default');
  const states = after.declaration.options?.get('default');
  // An enum's first value is the default of all its fields, and is compared with the enum.
  if (stated === undefined && states === undefined) return undefined;
  if (retyped && stated === states) return undefined;
  const [was, is] = [defaultOf(before, stated), defaultOf(after, states)];
  if (was.value === is.value || before.type.kind === 'opaque' || after.type.kind === 'opaque') return undefined;
  return {
    rule: 'default-changed',
    ...about(after),
    facts: { from: was.value, to: is.value },
    message: `The default of ${mention(after)} changed ${fromTo(was.text, is.text)}.`,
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
  const unsigned = text.replace(/^-/, '');
  const magnitude = WORDS.get(unsigned) ?? unsigned;
  const exact = isScalar(type, 'float') || isScalar(type, 'double') ? undefined : integerOf(magnitude);
  const number = exact ?? (isScalar(type, 'float') ? Math.fround(Number(magnitude)) : Number(magnitude));
  return { value: `${text.startsWith('-') ? -number : number}`, text };
}
