// A field that readers cannot do without, and the default that frees them of it.
import { code } from '../../support/words.js';
import type { Requirement } from '../format.js';
import { setDefault } from './edits.js';
import { branchesOf, logicalOf, type RecordField, type RecordType, type Type } from './model.js';
import { hasUsableDefault } from './resolution.js';

const NIL_UUID = '00000000-0000-0000-0000-000000000000';
/** Characters of a default that a sentence still holds. */
const MOST_SPELLED = 60;
const SAYS_NOTHING = /(^|_)(UNKNOWN|UNSPECIFIED|UNDEFINED|UNSET|NONE)$/i;

/** The type stays: a union with null changes the bytes, and some readers refuse a writer's union outright. */
export function requirementOf(field: RecordField): Requirement | undefined {
  if (hasUsableDefault(field)) return undefined;
  const value = zeroOf(field.type, []);
  const unspelled = `give ${code(field.name)} a default of its present type`;
  if (value === undefined) return { remedy: unspelled };
  const text = JSON.stringify(value);
  return {
    remedy: text.length > MOST_SPELLED ? unspelled : `give ${code(field.name)} the default ${code(text)}`,
    edit: () => setDefault(field, text),
  };
}

/** Undefined where any value would pass for a real one, or might not convert. */
function zeroOf(whole: Type, outer: readonly RecordType[]): unknown {
  const [type] = branchesOf(whole);
  if (!type) return undefined;
  const logical = logicalOf(type);
  if (logical && !logical.standard) return undefined;
  switch (type.kind) {
    case 'null':
      return null;
    case 'boolean':
      return false;
    case 'string':
      return logical ? (logical.name === 'uuid' ? NIL_UUID : undefined) : '';
    case 'bytes':
      // A decimal needs at least one byte.
      return logical ? (logical.name === 'decimal' ? '\0' : undefined) : '';
    case 'fixed':
      return type.size <= 32 ? '\0'.repeat(type.size) : undefined;
    case 'array':
      return [];
    case 'map':
      return {};
    case 'enum':
      return [...type.symbols].find((symbol) => (type.default ? symbol === type.default : SAYS_NOTHING.test(symbol)));
    case 'record':
      return outer.includes(type) || outer.length > 2 ? undefined : zeroRecord(type, outer);
    case 'reference':
      return undefined;
    default:
      return 0;
  }
}

function zeroRecord(type: RecordType, outer: readonly RecordType[]): unknown {
  const entries = type.fields.map((field) => [
    field.name,
    hasUsableDefault(field) ? field.default : zeroOf(field.type, [...outer, type]),
  ]);
  return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
}
