import { isSection, plainName } from '../envelope-fields.js';
import type { Fact } from '../fact.js';
import type { NewField } from './additions.js';
import { attributeOf, fieldFacts, type Material } from './adviser.js';

const SAYS_NOTHING = /^\W*((the|a|current)\s+)*(version(\s+number)?)?\W*$/i;

export function ambiguousVersions({ fields }: Material): Fact[] {
  return fieldFacts('version-field-ambiguous', fields(isAmbiguous), {
    one: 'was added with no word on what it is the version of',
    several: 'were added with no word on what they are versions of',
    fix: 'Call it `schemaVersion`, `aggregateVersion` or `producerVersion`, or describe it.',
  });
}

/** Inside another object, as in `app.version`, it is that object's. A constant can only be the schema's. */
function isAmbiguous({ pair, route, field }: NewField): boolean {
  if (!/^ver(sion)?$/.test(plainName(field.name)) || !pair.isEvent || !route.slice(0, -1).every(isSection))
    return false;
  return SAYS_NOTHING.test(field.description ?? '') && attributeOf(field, 'const') === undefined;
}
