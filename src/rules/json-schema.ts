import type { Example, Patch, Rules } from './rule.js';

/** order-placed.schema.json, with one property beside `orderId`, and more keywords at its top. */
function order(property: string, ...keywords: string[]): Patch {
  const properties = `"properties": {\n    "orderId": { "type": "string" },\n    ${property}\n  }`;
  const lines = ['"title": "OrderPlaced"', '"type": "object"', properties, ...keywords];
  return { 'order-placed.schema.json': `{\n  ${lines.join(',\n  ')}\n}\n` };
}

function edit(name: string, before: string, after: string): Example {
  return { before: order(`"${name}": { ${before} }`), after: order(`"${name}": { ${after} }`) };
}

const TEXT = '"type": "string"';
const COUPON = `"coupon": { ${TEXT} }`;
const CLOSED = '"additionalProperties": false';
const TEXT_OR_NUMBER = `[{ ${TEXT} }, { "type": "number" }]`;
const TEXT_NUMBER_OR_OBJECT = `[{ ${TEXT} }, { "type": "number" }, { "type": "object", "required": ["percent"] }]`;

export const jsonSchemaRules = {
  'constraint-tightened': {
    summary: 'A JSON Schema constraint accepts less',
    explanation:
      'A higher minimum, a lower maximum or a new list of values rejects messages that were valid when they were written, so replay fails. Keep the schema as it was and enforce the new rule in producers, or add a new field with it.',
    floor: 'safe',
    example: edit('note', `${TEXT}, "maxLength": 80`, `${TEXT}, "maxLength": 20`),
  },
  'constraint-loosened': {
    summary: 'A JSON Schema constraint accepts more',
    explanation:
      'Old data still reads, but consumers that validate with the old schema reject the newly allowed values. Update them before any producer writes one.',
    floor: 'safe',
    widens: true,
    example: edit('note', `${TEXT}, "maxLength": 20`, `${TEXT}, "maxLength": 80`),
  },
  'constraint-changed': {
    summary: 'A JSON Schema constraint accepts other values',
    explanation:
      'An edit to `multipleOf`, `not`, `contains`, `propertyNames` or `patternProperties` can take values away, add some, or both. The answers and the witness show which. Keep what old messages need, and put the new rule on a new field.',
    floor: 'safe',
    example: edit('total', '"type": "number", "multipleOf": 0.01', '"type": "number", "multipleOf": 0.05'),
  },
  'pattern-changed': {
    summary: 'A pattern matches other strings',
    explanation:
      'Patterns are compared by the strings that they match, so a rewrite that matches the same is silent. One that drops strings breaks replay, and one that adds strings breaks old consumers. With a back-reference or a look-behind the answer is unknown.',
    floor: 'safe',
    example: edit('country', `${TEXT}, "pattern": "^[A-Z]{2,3}$"`, `${TEXT}, "pattern": "^[A-Z]{2}$"`),
  },
  'format-changed': {
    summary: "A field's format changed",
    explanation:
      'Many validators enforce `format`, and consumers parse by it, so it counts as a constraint. Add a field with the new format and deprecate the old one. What a format of your own accepts is unknown.',
    floor: 'safe',
    edit: 'refinement',
    example: edit('placedAt', `${TEXT}, "format": "date"`, `${TEXT}, "format": "date-time"`),
  },
  'content-changed': {
    summary: 'What a string holds is encoded differently',
    explanation:
      'Validators do not look at `contentEncoding` or `contentMediaType`, so every message stays valid, and a consumer then decodes it the wrong way. Add a field with the new encoding and deprecate the old one.',
    floor: 'dangerous',
    example: edit('receipt', `${TEXT}, "contentEncoding": "base64"`, `${TEXT}, "contentEncoding": "base16"`),
  },
  'float-narrowed': {
    summary: 'A `double` became a `float`',
    explanation:
      'Every message stays valid, but code generated from the new schema keeps about 7 digits in place of 15, and rounds in silence. Keep `double`, or check that no value needs more.',
    floor: 'dangerous',
    example: edit('weight', '"type": "number", "format": "double"', '"type": "number", "format": "float"'),
  },
  'constant-changed': {
    summary: 'A fixed value changed',
    explanation:
      'Each version rejects every message of the other that holds the field. If the value names the event or its version, this is a new event type: publish it beside the old one. Otherwise allow both values with an `enum`.',
    floor: 'safe',
    mended: 'Both values are allowed now.',
    example: edit('kind', '"const": "order.placed.v1"', '"const": "order.placed.v2"'),
  },
  'object-closed': {
    summary: 'An object no longer allows undeclared properties',
    explanation:
      'Old messages with other properties stop reading; under the `declared` model there are none, unless the object was free-form or a map. From now on, every added property breaks the consumers that have not updated. Leave event schemas open, and check for stray properties in producers.',
    floor: 'safe',
    example: { before: order(COUPON), after: order(COUPON, CLOSED) },
  },
  'object-opened': {
    summary: 'A closed object now allows undeclared properties',
    explanation:
      'Old data still reads. Consumers on the old schema still reject any property that they do not know, so update them before adding one.',
    floor: 'safe',
    example: { before: order(COUPON, CLOSED), after: order(COUPON) },
  },
  'alternative-added': {
    summary: 'An `anyOf` or `oneOf` gained an alternative',
    explanation:
      'Old consumers reject values of the new shape, so update them first. In a `oneOf`, an alternative that overlaps another also rejects old messages, which now match two.',
    floor: 'safe',
    widens: true,
    edit: 'refinement',
    example: edit('discount', `"anyOf": ${TEXT_OR_NUMBER}`, `"anyOf": ${TEXT_NUMBER_OR_OBJECT}`),
  },
  'alternative-removed': {
    summary: 'An `anyOf` or `oneOf` lost an alternative',
    explanation:
      'Messages of that shape stay in the log, and the new schema rejects them. Keep the alternative and stop writing it, or turn it into another with an upcaster.',
    floor: 'safe',
    edit: 'refinement',
    example: edit('discount', `"anyOf": ${TEXT_NUMBER_OR_OBJECT}`, `"anyOf": ${TEXT_OR_NUMBER}`),
  },
  'alternatives-changed': {
    summary: 'An `anyOf` or `oneOf` was added, removed or exchanged',
    explanation:
      'A new set of alternatives is a new constraint on old messages, and `oneOf` also rejects a value that matches two of them. Prefer `anyOf`, or give each alternative a required property with a `const` of its own.',
    floor: 'safe',
    concerns: 'whole-object',
    edit: 'refinement',
    example: edit(
      'total',
      '"anyOf": [{ "type": "integer" }, { "type": "number" }]',
      '"oneOf": [{ "type": "integer" }, { "type": "number" }]',
    ),
  },
  'condition-changed': {
    summary: 'An `if` or a dependency between properties changed',
    explanation:
      'A rule that applies to only some messages still rejects the old ones among them. Have producers keep to the new rule without putting it in the schema, or publish a new event type.',
    floor: 'safe',
    example: { before: order(COUPON), after: order(COUPON, '"dependentRequired": { "coupon": ["orderId"] }') },
  },
  'discriminator-changed': {
    summary: 'A discriminator changed its property, or a subtype the value that selects it',
    explanation:
      "Validators ignore `discriminator`, but readers choose a subtype by it. Unless a `mapping` or a `const` says otherwise, the value in a message is the subtype's name, so renaming that schema changes the messages. Keep the property and its values, or publish a new event type.",
    floor: 'dangerous',
    example: {
      before: order(`"kind": { ${TEXT} }, "type": { ${TEXT} }`, '"discriminator": { "propertyName": "kind" }'),
      after: order(`"kind": { ${TEXT} }, "type": { ${TEXT} }`, '"discriminator": { "propertyName": "type" }'),
    },
  },
} satisfies Rules;
