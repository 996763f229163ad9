import { at, contains } from '../logic/terms.js';
import { listed, named, type Schema } from '../model/schema.js';
import { inside, type Place, partOf, type Side, type Step } from './place.js';

export function* arraySteps(place: Place): Generator<Step> {
  const { before, after } = place;
  const length = Math.max(0, ...[...before.schemas, ...after.schemas].map((each) => named(each, 'prefixItems').size));
  for (let index = 0; index < length; index++) {
    const subject = partOf(place, `item ${index + 1}`);
    yield inside(place, itemAt(before, index), itemAt(after, index), { subject, enter: (term) => at(index, term) });
  }
  yield inside(place, itemAt(before, length), itemAt(after, length), {
    subject: partOf(place, length > 0 ? 'each further item' : 'each item'),
    enter: (term) => contains(length, term),
  });
}

function itemAt({ schemas }: Side, index: number): Schema[] {
  const own = schemas.flatMap((schema) => named(schema, 'prefixItems').get(String(index)) ?? listed(schema, 'items'));
  return own.length > 0 ? own : schemas.flatMap((schema) => listed(schema, 'unevaluatedItems'));
}
