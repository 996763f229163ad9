import { distance } from 'fastest-levenshtein';
import { code } from '../../support/words.js';
import type { Problem } from '../format.js';
import { below, labelOf, locationOf, namesIn, PRIMITIVES, type RecordField, type Reference } from './model.js';
import type { Unit } from './unit.js';
import { fit } from './values.js';

const NESTED = (kind: string): string => `Nest its attributes in an object: \`"type": { "type": "${kind}", … }\`.`;
const LOGICAL = 'Write it as a primitive with a `logicalType`.';

/** Words that people take for types. Any other name may be defined outside the repository. */
const MISTAKES: ReadonlyMap<string, string> = new Map([
  ...['record', 'enum', 'fixed', 'array', 'map'].map((kind) => [kind, NESTED(kind)] as const),
  ...['date', 'time', 'timestamp', 'datetime', 'decimal', 'uuid'].map((word) => [word, LOGICAL] as const),
  ...Object.entries({ integer: 'int', bool: 'boolean', number: 'double', str: 'string', text: 'string' }).map(
    ([word, meant]) => [word, `Did you mean ${code(meant)}?`] as const,
  ),
]);

/** What is wrong with a linked unit: its first fault, as Apache Avro would stop there too. */
export function problemIn(unit: Unit): Problem | undefined {
  if (unit.problem) return unit.problem;
  const fields = unit.records.flatMap((record) => record.fields);
  const types = unit.references.length > 0 ? [...fields, ...(unit.main ? [unit.main] : [])] : [];
  for (const name of types.flatMap(({ type }) => namesIn(type))) {
    const hint = name.kind === 'reference' && !name.broken && hintFor(name);
    if (hint) return { ...locationOf(name), message: `${code(name.typed)} is not a type. ${hint}` };
  }
  for (const field of fields) {
    const cause = field.default !== undefined && badDefault(field);
    if (cause) return { ...locationOf(below(field, 'default')), message: cause };
  }
  return undefined;
}

function hintFor({ typed }: Reference): string | undefined {
  const lower = typed.toLowerCase();
  const scrambled = (word: string): string => [...word].sort().join('');
  const meant = PRIMITIVES.find(
    (primitive) =>
      primitive === lower ||
      (typed === lower && (distance(typed, primitive) === 1 || scrambled(typed) === scrambled(primitive))),
  );
  return meant ? `Did you mean ${code(meant)}?` : MISTAKES.get(typed);
}

function badDefault(field: RecordField): string | undefined {
  const result = fit(field.type, field.default, 'default');
  if (result.misfit === undefined) return undefined;
  const subject = `The default of ${code(field.name)}`;
  if (result.path.length > 0)
    return `${subject} does not fit its type: ${code(result.path.join('.'))} ${result.misfit}.`;
  const hint = field.default === null ? ' A field that may be null needs a union with `null`.' : '';
  return `${subject}, ${code(JSON.stringify(field.default))}, is no ${code(labelOf(field.type))}.${hint}`;
}
