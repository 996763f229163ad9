import type { ErrorObject, ValidateFunction } from 'ajv';
import { isObject } from '../../support/collections.js';
import { code, listed, nearest } from '../../support/words.js';
import type { Problem } from '../format.js';
import { type Document, locate, parsePointer } from './document.js';

const TYPES: Readonly<Record<string, string>> = {
  object: 'a map of keys',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: '`true` or `false`',
};

/** Checks what people typed (a policy, a record) against its published schema, with file, line and a suggestion. */
export function problemsOf(document: Document, validate: ValidateFunction, value = document.value): Problem[] {
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => {
      const pointer = parsePointer(error.instancePath);
      const key: string | undefined = error.params.additionalProperty;
      return { ...locate(document, key ? [...pointer, key] : pointer), message: describe(error, pointer.join('.')) };
    });
}

/** A key with nothing after it, as when its entries are commented out, says nothing. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[key, withoutNulls(item)]])),
  );
}

function describe({ keyword, params, parentSchema, data, message }: ErrorObject, place: string): string {
  const subject = place ? code(place) : 'The document';
  const given = code(typeof data === 'string' ? data : JSON.stringify(data));
  switch (parentSchema?.format === 'date' ? 'format' : keyword) {
    case 'additionalProperties': {
      const hint = suggest(params.additionalProperty, Object.keys(parentSchema?.properties ?? {}));
      return `Unknown key ${code(params.additionalProperty)}${place ? ` in ${subject}` : ''}. ${hint}`;
    }
    case 'enum':
      return `${subject} cannot be ${given}. ${suggest(String(data), params.allowedValues.map(String))}`;
    case 'required':
      return `${subject} needs the key ${code(params.missingProperty)}.`;
    case 'format':
      return `${subject} must be a real date written as YYYY-MM-DD, not ${given}.`;
    case 'type':
      return `${subject} must be ${[params.type]
        .flat()
        .flatMap((type: string) => TYPES[type] ?? [])
        .join(' or ')}, not ${given}.`;
    case 'pattern':
      // The value is left out: an address may have been typed with a password in it.
      return `${subject} is not well formed. ${parentSchema?.description}`;
    default:
      return `${subject} ${message}.`;
  }
}

function suggest(typed: string, valid: readonly string[]): string {
  const meant = nearest(typed, valid);
  return meant ? `Did you mean ${code(meant)}?` : `The choices are ${listed(valid.map(code), 14)}.`;
}
