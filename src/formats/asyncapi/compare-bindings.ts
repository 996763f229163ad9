// A document does not say which side checks a binding, so an edit that either could refuse needs a review.
import { code, fromTo } from '../../support/words.js';
import type { Change } from '../format.js';
import { restated, UNDECIDED } from './changes.js';
import type { Context } from './compare-definitions.js';
import { about, schemaChanges, within } from './compare-schemas.js';
import type { Bindings, Schema } from './model.js';

const REVIEW = {
  rule: 'binding-changed',
  fix: 'Keep the binding as it was, or have it reviewed that the other side can follow.',
  ...UNDECIDED,
} as const;

export function bindingChanges(before: Bindings, after: Bindings, context: Context): Change[] {
  const ofSettings = restated(before.settings, after.settings)
    .filter(({ setting, from, to }) => !setting.endsWith('cc') || !keepsAll(from, to.value))
    .map(({ setting, from, to }) => ({
      ...REVIEW,
      origin: `binding ${setting}`,
      facts: { from, to: to.value },
      at: to.locate(),
      message: `The ${code(setting)} binding changed ${fromTo(from, to.value)}.`,
    }));
  const ofSchemas = Array.from(after.schemas).flatMap(([name, schema]) =>
    schemaEdits(name, before.schemas.get(name), schema, context),
  );
  return [...ofSettings, ...ofSchemas];
}

/** One more routing key takes the message from nobody. */
function keepsAll(from: string, to: string): boolean {
  return from.split(', ').every((key) => key === '' || to.split(', ').includes(key));
}

function schemaEdits(name: string, before: Schema | undefined, after: Schema, context: Context): Change[] {
  const place = `${code(name)} binding`;
  if (!before) {
    const required = after.read?.contract.fields().filter(({ optional }) => !optional) ?? [];
    return required.map((field) => ({
      ...REVIEW,
      origin: `binding ${field.origin}`,
      facts: { required: field.name },
      at: field.locate(),
      message: `The ${place} now requires ${code(field.name)}.`,
    }));
  }
  // A client writes the handshake, whichever way the messages then go.
  const isOnlyRead = name.startsWith('ws.') || context.onlyReceived;
  return schemaChanges(name, before, after, context)
    .filter(({ backward, forward }) => backward !== 'compatible' || (!isOnlyRead && forward !== 'compatible'))
    .map((change) => ({
      ...REVIEW,
      origin: `binding ${change.origin}`,
      facts: { edit: change.rule, ...change.facts },
      at: change.at,
      message: (change.field ? within(place, change) : about(place, change)).message,
    }));
}
