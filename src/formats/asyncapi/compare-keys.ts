// A Kafka key chooses the partition, so more is asked of it than that it can be read.

import { fails } from '../../support/vocabulary.js';
import { code, fromTo, wordsOf } from '../../support/words.js';
import type { Change } from '../format.js';
import { type KeyEdit, keyEditOf } from '../keys.js';
import { migrations } from '../migrations.js';
import { summaryOf } from '../summary.js';
import { BREAKS_BOTH, BREAKS_OLD_READERS, UNDECIDED } from './changes.js';
import type { Context } from './compare-definitions.js';
import { about, schemaChanges, within } from './compare-schemas.js';
import type { Definition, Schema } from './model.js';

/** The edits after which the same entity has other key bytes. A wider range or a new enum value leaves old keys alone. */
const REKEYS = /^(field-added|required-field-added|field-removed|field-renamed|type-changed|schema-format-changed)$/;

export function keyChanges({ key: before }: Definition, after: Definition, context: Context): Change[] {
  if (!before && !after.key) return [];
  const { name, onlyReceived } = context;
  const common = { origin: `key ${name}`, at: (after.key ?? after).locate(), fix: migrations.newTopic() };
  if (!before || !after.key) {
    if (onlyReceived) return [];
    const message = `The Kafka key of ${code(name)} was ${before ? 'removed.' : 'first stated; whether messages already had it is unknown.'}`;
    return before
      ? [{ ...common, rule: 'message-key-changed', facts: { key: 'removed' }, message, ...BREAKS_OLD_READERS }]
      : [{ ...common, rule: 'change-undecided', facts: { key: 'stated' }, message, fix: KEY_REVIEW, ...UNDECIDED }];
  }
  const changes = schemaChanges('key', before, after.key, context);
  const rekeys = ({ rule, backward, forward }: Change): boolean =>
    fails(backward) || (!onlyReceived && (REKEYS.test(rule) || (fails(forward) && rule !== 'enum-value-added')));
  const first = changes.find(rekeys);
  const newId = first || onlyReceived ? undefined : newIdOf(before, after, changes);
  const editedKey = after.key.read?.contract.path;
  if (newId?.isCertain) {
    const message = `The Kafka key of ${code(name)} changed. ${newId.message}`;
    const origin = `key ${after.key.read?.contract.name}`;
    const facts = { edits: newId.edit };
    return [{ ...common, rule: 'message-key-changed', origin, facts, message, editedKey, ...BREAKS_BOTH }];
  }
  if (!first && namesAnotherThing(before, after.key)) {
    const [from, to] = [captionOf(before), captionOf(after.key)];
    const message = `The Kafka key of ${code(name)} went ${fromTo(from, to)}; whether it is another key is unknown.`;
    const facts = { from, to };
    return [{ ...common, rule: 'change-undecided', origin: 'key', facts, message, fix: KEY_REVIEW, ...UNDECIDED }];
  }
  if (!first)
    return changes.map((change) => within('Kafka key', { ...change, field: undefined })).filter(isKnownHarm(context));
  const others = changes.filter((change) => change !== first).map((change) => about('key', change));
  return [
    {
      ...common,
      rule: 'message-key-changed',
      // A trait or a component may give many messages their key.
      origin: `key ${first.origin}`,
      facts: { edits: JSON.stringify(changes.map(({ rule, field, facts }) => [rule, field, facts])) },
      message: `The Kafka key of ${code(name)} changed. ${summaryOf([about('key', first), ...others])}`,
      prove: first.prove,
      editedKey,
      ...BREAKS_BOTH,
    },
  ];
}

/** A plain value is mostly written as it is, even where a registry frames the payload. */
function newIdOf(
  { read: old }: Schema,
  { key, carriesSchemaId }: Definition,
  changes: readonly Change[],
): KeyEdit | undefined {
  if (!carriesSchemaId || !old || !key?.read) return undefined;
  const { contract, engine } = key.read;
  const isPlain = key.format === 'json-schema' && contract.fields().length === 0;
  return isPlain ? undefined : keyEditOf(old.contract, contract, changes, engine);
}

const KEY_REVIEW = 'Have it reviewed that producers key their messages as they did.';

/** Of a key that it only receives, an application may come to expect less. */
function isKnownHarm({ onlyReceived }: Context): (change: Change) => boolean {
  return ({ backward }) => !onlyReceived || backward !== 'compatible';
}

const SAYS_NOTHING =
  /^(the|an?|of|for|is|as|by|its?|key|id|identifier|uuid|unique|kafka|message|record|partition|schema)$/;

/** All that tells one string key from another. */
function captionOf({ name, read }: Schema): string {
  return [name, read?.contract.description].filter(Boolean).join(': ');
}

/** Each side has a word that the other lacks, as an order id and a customer id do. Saying more is no change. */
function namesAnotherThing(before: Schema, after: Schema): boolean {
  if (after.read?.contract.fields().length !== 0) return false;
  const subjectOf = (key: Schema): string[] =>
    wordsOf(captionOf(key))
      .filter((word) => !/^\d/.test(word))
      .map((word) => word.replace(/(?<=...)s$/, ''))
      .filter((word) => word.length > 1 && !SAYS_NOTHING.test(word));
  const [was, is] = [new Set(subjectOf(before)), new Set(subjectOf(after))];
  return [...was].some((word) => !is.has(word)) && [...is].some((word) => !was.has(word));
}
