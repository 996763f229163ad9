import { code } from '../support/words.js';

/** The fixes for breaks that no single edit mends, worded alike for every format. */
export const migrations = {
  expandMigrateContract: (field: string): string =>
    `Expand, migrate, contract: keep ${code(field)} as it was, add a new field beside it, write both until consumers have moved, then deprecate and remove the old one.`,
  newEventType: (): string =>
    'Publish this as a new event type beside the old one, with a `dualPublish` record, and retire the old one once consumers have moved.',
  upcaster: (): string =>
    'Add an `upcaster` record that turns old messages into the new shape, and run it in consumers as their adapter.',
  newTopic: (): string =>
    'Create a new topic and move consumers to it, with a `translation` or `dualPublish` record; then deprecate and retire the old one.',
};
