import { compareText, groupBy, unique } from '../../support/collections.js';
import type { Consumer } from './inventory.js';
import { spellingOf } from './spelling.js';

export function bySpelling<Named extends { name: string }>(all: readonly Named[]): Map<string, [Named, ...Named[]]> {
  return groupBy(all, ({ name }) => spellingOf(name));
}

/** One for each application, however it is spelt, with what any of its mentions knows of its owner and lag. */
export function distinctConsumers(consumers: readonly Consumer[]): Consumer[] {
  return Array.from(bySpelling(consumers).values(), (all) => ({
    ...all[0],
    owner: all.findLast(({ owner }) => owner)?.owner,
    lag: all.find(({ lag }) => lag !== undefined)?.lag,
  })).sort((a, b) => compareText(a.name, b.name));
}

/** What one source says twice adds up, and a later source only fills gaps. */
export function merged(answers: readonly Consumer[][]): Consumer[] {
  const added = (all: [Consumer, ...Consumer[]]): Consumer => ({
    ...all[0],
    owner: all.find(({ owner }) => owner)?.owner,
    ...(all.some(({ fields }) => fields) && {
      // A copy says which fields can be read, and not which are used.
      fields: all.every(({ fields, copies }) => fields ?? copies)
        ? unique(all.flatMap(({ fields }) => fields ?? []))
        : undefined,
    }),
    ...(all.some(({ copies }) => copies) && { copies: all.flatMap(({ copies }) => copies ?? []) }),
    ...(all.some(({ confidential }) => confidential) && { confidential: true }),
    ...(all[0].pins && { pins: all.flatMap(({ pins }) => pins ?? []) }),
  });
  const each = answers.flatMap((answer) => Array.from(bySpelling(answer).values(), added));
  return Array.from(bySpelling(each).values(), (all) => ({
    ...Object.assign({}, ...[...all].reverse()),
    owner: all.find(({ owner }) => owner)?.owner,
  }));
}
