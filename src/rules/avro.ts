import { avroRecord, ORDER_ID, orderPlaced } from './examples.js';
import type { Example, Patch, Rules } from './rule.js';

const field = (name: string, type: string, more = ''): string => `{ "name": "${name}", "type": ${type}${more} }`;
const retyped = (name: string, from: string, to: string): Example => ({
  before: orderPlaced(field(name, from)),
  after: orderPlaced(field(name, to)),
});
const time = (unit: string): string => `{ "type": "long", "logicalType": "timestamp-${unit}" }`;
const decimal = (precision: number, scale: number): string =>
  `{ "type": "bytes", "logicalType": "decimal", "precision": ${precision}, "scale": ${scale} }`;
const hash = (size: number): string => `{ "type": "fixed", "name": "Hash", "size": ${size} }`;
const status = (more: string): string => `{ "type": "enum", "name": "Status", "symbols": ["OTHER", "OPEN"]${more} }`;
const protocol = (...messages: string[]): Patch => ({
  'orders.avdl': `protocol Orders {\n${messages.map((name) => `  void ${name}(string orderId);\n`).join('')}}\n`,
});
const NOTE = field('note', '"string"');
const NOTE_WITH_DEFAULT = field('note', '"string"', ', "default": ""');
const ORDER = avroRecord('OrderPlaced', ORDER_ID);

export const avroRules = {
  'namespace-changed': {
    summary: 'A type moved to another namespace',
    explanation:
      'The specification matches types by their simple name, so the data still resolves. But some libraries compare full names, and generated classes, registry subjects and the JSON tags of unions all carry the namespace. Keep it, or list the old full name under `aliases` and update consumers first.',
    floor: 'dangerous',
    edit: 'relabelling',
    example: { before: orderPlaced(), after: { 'order-placed.avsc': ORDER.replace('"shop"', '"store"') } },
  },
  'alias-conflict': {
    summary: 'An alias claims a field that is already spoken for',
    explanation:
      'Apache Avro applies an alias by renaming the written field. If the old name is still a field, that field loses its values; if a message holds both names, it cannot be read. While both fields exist, leave the alias out.',
    floor: 'dangerous',
    example: {
      before: orderPlaced(NOTE),
      after: orderPlaced(NOTE, field('comment', '"string"', ', "default": "", "aliases": ["note"]')),
    },
  },
  'union-branch-added': {
    summary: 'A union gained a branch',
    explanation:
      'Old data still reads, but an old consumer fails on the first value of the new branch unless it can promote it to one that it has. Update every consumer before a producer writes it.',
    floor: 'safe',
    edit: 'retyping',
    example: retyped('reference', '["null", "string"]', '["null", "string", "long"]'),
  },
  'union-branch-removed': {
    summary: 'A union lost a branch',
    explanation:
      'Values of that branch stay in the log, and read only if another branch can take them. Keep the branch and stop writing it.',
    floor: 'safe',
    edit: 'retyping',
    example: retyped('reference', '["null", "string", "long"]', '["null", "string"]'),
  },
  'time-unit-changed': {
    summary: 'A date or time changed its unit or its clock',
    explanation:
      'A reader takes the number and converts nothing, so milliseconds read as microseconds turn 2025 into 1970 with no error. Registries pass this change. Add a field in the new unit, write both, and deprecate the old one.',
    floor: 'dangerous',
    edit: 'retyping',
    example: retyped('placedAt', time('millis'), time('micros')),
  },
  'decimal-scale-changed': {
    summary: 'A decimal changed its scale',
    explanation:
      'Only the digits are written, and the reader places the point by its own scale: 123.45 is read as 1.2345 with no error. Registries pass this change. Add a field with the new scale, write both, and deprecate the old one.',
    floor: 'dangerous',
    example: retyped('total', decimal(9, 2), decimal(9, 4)),
  },
  'decimal-precision-changed': {
    summary: 'A decimal changed its precision',
    explanation:
      'Values keep their meaning, but the specification says that such decimals do not match, and the side with fewer digits may refuse a large value or overflow a column. Widen consumers first, and do not narrow.',
    floor: 'dangerous',
    example: retyped('total', decimal(9, 2), decimal(12, 2)),
  },
  'logical-type-changed': {
    summary: 'A logical type was added, removed or replaced',
    explanation:
      'The bytes still decode, but consumers get another kind of value, and old data may not suit the new one: not every string is a UUID. Between two standard logical types the value is misread. Check the old data, or add a new field.',
    floor: 'dangerous',
    edit: 'refinement',
    example: retyped('placedAt', '"long"', time('millis')),
  },
  'precision-lost': {
    summary: 'A whole number is read as a floating-point one',
    explanation:
      'Avro allows the promotion and rounds in silence: a `float` holds whole numbers exactly up to 16,777,216, and a `double` up to about 9 quadrillion. Check that no value is that large, or add a new field.',
    floor: 'dangerous',
    edit: 'retyping',
    example: retyped('points', '"long"', '"float"'),
  },
  'bytes-read-as-text': {
    summary: 'A field changed between `bytes` and `string`',
    explanation:
      'Avro reads either as the other, but bytes that are not UTF-8 come out garbled as text. Check that every value is UTF-8, or add a new field.',
    floor: 'dangerous',
    edit: 'retyping',
    example: retyped('signature', '"bytes"', '"string"'),
  },
  'fixed-size-changed': {
    summary: 'A fixed type changed its size',
    explanation:
      'Two fixed types match only if their sizes do, so neither side reads the other. Add a field with a new fixed type, write both, and deprecate the old one.',
    floor: 'dangerous',
    edit: 'retyping',
    example: retyped('checksum', hash(16), hash(32)),
  },
  'default-added': {
    summary: 'A field or an enum gained a default',
    explanation:
      "A field's default is used when a message lacks the field. An enum's default is used when a message holds a symbol that the reader lacks. Neither does the other's job.",
    floor: 'safe',
    example: { before: orderPlaced(NOTE), after: orderPlaced(NOTE_WITH_DEFAULT) },
  },
  'default-removed': {
    summary: 'A field lost its default',
    explanation:
      'The previous version writes the field, so its messages still read. If an earlier version lacks the field, a transitive mode reports that break instead.',
    floor: 'safe',
    example: { before: orderPlaced(NOTE_WITH_DEFAULT), after: orderPlaced(NOTE) },
  },
  'enum-default-removed': {
    summary: 'An enum lost its default',
    explanation:
      'Consumers on the new schema fail on any symbol that they do not know, whether an earlier version wrote it or a later one will. Keep the default.',
    floor: 'dangerous',
    example: retyped('status', status(', "default": "OTHER"'), status('')),
  },
  'order-changed': {
    summary: 'Fields, symbols or union branches were reordered',
    explanation:
      "Readers match them by name, using the writer's schema. Only a consumer that decodes without the writer's schema is hurt, and any other change would hurt it too.",
    floor: 'safe',
    example: { before: orderPlaced(NOTE), after: { 'order-placed.avsc': avroRecord('OrderPlaced', NOTE, ORDER_ID) } },
  },
  'protocol-message-added': {
    summary: 'An Avro protocol gained a message',
    explanation: 'No client calls it yet. Deploy the server before the clients that do.',
    floor: 'safe',
    example: { before: protocol('place'), after: protocol('place', 'cancel') },
  },
  'protocol-message-removed': {
    summary: 'An Avro protocol lost a message',
    explanation:
      'Every call from a client that still sends it fails. Keep it until its last client has gone, then override.',
    floor: 'breaking',
    example: { before: protocol('place', 'cancel'), after: protocol('place') },
  },
} satisfies Rules;
