import type { ErrorObject } from 'ajv';
import { code } from '../../../support/words.js';
import { parsePointer, valueAt } from '../../documents/document.js';

const SUMMARIES = ['anyOf', 'oneOf', 'if'];

/** Why ajv rejected a message, in a few words. Of several errors, one about `field` is told. */
export function reasonOf(errors: readonly ErrorObject[], value: unknown, field?: string): string {
  const isAboutField = (error: ErrorObject): boolean =>
    `${pathOf(error)
      .filter((key) => !/^\d+$/.test(key))
      .join('.')}.`.startsWith(`${field}.`);
  const about = errors.some(isAboutField) ? errors.filter(isAboutField) : errors;
  // Every alternative has its errors. The one that got furthest is the one that was meant.
  const depth = about.reduce((most, error) => Math.max(most, pathOf(error).length), 0);
  const relevant = about.filter((error) => pathOf(error).length === depth);
  const overlap = errors.find(({ params }) => params.passingSchemas);
  const isSplit = relevant.filter(({ keyword }) => keyword === 'type').length > 1;
  const specific = relevant.find(({ keyword }) => SUMMARIES.includes(keyword) === isSplit);
  const error = overlap ?? specific ?? (relevant[0] as ErrorObject);
  const path = pathOf(error);
  return `${path.length > 0 ? code(path.join('.')) : 'the message'} ${complaintOf(error, valueAt(value, path))}`;
}

function pathOf({ instancePath, params }: ErrorObject): string[] {
  const member = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  return [...parsePointer(instancePath), ...(member === undefined ? [] : [String(member)])];
}

function complaintOf({ keyword, params, message }: ErrorObject, data: unknown): string {
  switch (keyword) {
    case 'required':
    case 'dependentRequired':
      return 'is missing';
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return 'is not a property that it allows';
    case 'false schema':
      return 'is not allowed';
    case 'enum':
      return `cannot be ${code(JSON.stringify(data))}`;
    case 'type':
      return `must be of type ${code([params.type].flat().join(' or '))}`;
    case 'pattern':
      return `must match ${code(params.pattern)}`;
    case 'format':
      return `must have the format ${code(params.format)}`;
    case 'anyOf':
    case 'oneOf':
      return params.passingSchemas ? 'matches more than one alternative' : 'matches none of its alternatives';
    case 'not':
      return 'matches what `not` rules out';
    default:
      return (message ?? 'is invalid').replace('NOT', 'not');
  }
}
