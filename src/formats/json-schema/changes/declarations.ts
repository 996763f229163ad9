import { code } from '../../../support/words.js';
import type { Change } from '../../format.js';
import type { JsonSchemaContract } from '../contract.js';
import { identityOf } from '../model/identity.js';
import { originOf } from '../model/names.js';
import { locationOf, ownSchemas, type Reference, type Schema } from '../model/schema.js';

/** References that newly lead nowhere, although they are meant to stay within the file or the repository. */
export function brokenReferences(before: JsonSchemaContract, after: JsonSchemaContract): Change[] {
  const fresh = after.unresolved().filter((text) => !before.unresolved().includes(text));
  if (fresh.length === 0) return [];
  const schemasOf = ({ root, definitions }: JsonSchemaContract): Schema[] =>
    ownSchemas([root, ...definitions.values()]);
  const resolved = new Set(schemasOf(before).flatMap(({ references }) => references.map(({ text }) => text)));
  // A file that is there but broken has a finding of its own.
  const isLocal = (reference: Reference): boolean =>
    reference.text.startsWith('#') || (resolved.has(reference.text) && !after.library.fileOf.has(reference));
  return schemasOf(after).flatMap((holder) =>
    holder.references
      .filter((reference) => !reference.target && fresh.includes(reference.text) && isLocal(reference))
      .map(({ keyword, text }) => ({
        rule: 'file-invalid',
        origin: originOf(holder),
        facts: { reference: text, schema: identityOf(after.root) },
        at: locationOf(holder, keyword),
        message: `Not a valid JSON Schema: the reference ${code(text)} leads nowhere.`,
        fix: 'Correct the reference, or put back what it names.',
        backward: 'unknown',
        forward: 'unknown',
      })),
  );
}

/** For files of only definitions, whose users may all be in other repositories. */
export function definitionChanges(
  before: JsonSchemaContract,
  after: JsonSchemaContract,
  between: (was: Schema, is: Schema, name: string) => Change[],
): Change[] {
  if (before.definitions.size === 0 || after.definitions.size === 0) return [];
  const harmless = { facts: {}, backward: 'compatible', forward: 'compatible' } as const;
  const edited = [...after.definitions].flatMap(([name, is]): Change[] => {
    const was = before.definitions.get(name);
    if (was) return between(was, is, name);
    const message = `Definition ${code(name)} was added.`;
    return [{ ...harmless, rule: 'definition-added', origin: originOf(is), field: name, at: locationOf(is), message }];
  });
  const removed = [...before.definitions]
    .filter(([name]) => !after.definitions.has(name))
    .map(([name, was]): Change => {
      const message = `Definition ${code(name)} was removed.`;
      return { ...harmless, rule: 'type-removed', origin: originOf(was), field: name, at: after.locate(), message };
    });
  return [...edited, ...removed];
}
