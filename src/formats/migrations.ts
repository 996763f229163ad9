import { code } from '../support/words.js';

/** The fixes for breaks that no single edit mends, worded alike for every format. */
export const migrations = {
  expandMigrateContract: (field: string): string =>
    `Keep ${code(field)} as it was, and add a new field. Write both until consumers have moved, then deprecate ${code(field)}.`,
  newEventType: (): string =>
    'Publish this as a new event type with a `dualPublish` record, and retire the old one once consumers have moved.',
  upcaster: (): string =>
    'Add an `upcaster` record that turns old messages into the new shape, and run it in consumers as their adapter.',
  keepSetting: (value: string): string =>
    `Keep it at ${value}. Or move consumers to a new topic, with a \`translation\` or \`dualPublish\` record.`,
  newTopic: (): string =>
    'Move consumers to a new topic, with a `translation` or `dualPublish` record, then retire the old one.',
};
