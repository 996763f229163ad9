// Confluent compares whole files, by rules that are both stricter and looser than the wire.
import { groupBy } from '../../../support/collections.js';
import { code, fromTo } from '../../../support/words.js';
import type { Refusal, RegistryQuestion } from '../../format.js';
import type { ProtoContract } from '../contract.js';
import { isMapEntry } from '../model/features.js';
import { fieldAt, type Message, type ProtoField, shortName, spelling, type Type } from '../model/types.js';
import type { Unit } from '../model/unit.js';

export function refusal(before: ProtoContract, after: ProtoContract, question: RegistryQuestion): Refusal | undefined {
  const [old, next] = [before.root.unit, after.root.unit];
  if (old.file.package !== next.file.package) {
    const [from, to] = [old, next].map(({ file }) => (file.package ? code(file.package) : 'none'));
    return { rule: 'package-changed', message: `The package changed from ${from} to ${to}.` };
  }
  const isBackward = question.direction === 'backward';
  const [writer, reader] = isBackward ? [old, next] : [next, old];
  const readers = new Map(messagesIn(reader).map((message) => [message.name, message]));
  const pairs = new Map<Message, Message>();
  for (const written of messagesIn(writer)) {
    const read = readers.get(written.name);
    if (read) pairs.set(written, read);
    else {
      const message = `Message ${code(shortName(written))} was ${isBackward ? 'removed from' : 'added to'} the file.`;
      return { rule: isBackward ? 'type-removed' : 'definition-added', field: shortName(written), message };
    }
  }
  for (const [written, read] of pairs) {
    const found = fieldRefusal(written, read, isBackward) ?? oneofRefusal(written, read, isBackward);
    if (found) return found;
    for (const { type, number } of written.fields()) {
      const other = fieldAt(read, number)?.type;
      if (type.kind === 'message' && other?.kind === 'message' && !pairs.has(type)) pairs.set(type, other);
    }
  }
  return undefined;
}

function messagesIn({ types }: Unit): Message[] {
  return [...types.values()].filter((type) => type.kind === 'message').filter((type) => !isMapEntry(type));
}

const nameOf = ({ owner, name }: ProtoField): string => code(`${shortName(owner)}.${name}`);

function fieldRefusal(written: Message, read: Message, isBackward: boolean): Refusal | undefined {
  const required = (field: ProtoField, isAdded: boolean): Refusal => ({
    rule: isAdded ? 'required-field-added' : 'field-removed',
    field: field.name,
    message: `Required field ${nameOf(field)} was ${isAdded ? 'added' : 'removed'}.`,
  });
  for (const field of written.fields()) {
    const other = fieldAt(read, field.number);
    if (!other && field.declaration.label === 'required') return required(field, !isBackward);
    if (!other || (kindOf(field) === kindOf(other) && !changesNumericLabel(field, other))) continue;
    const [from, to] = isBackward ? [field, other] : [other, field];
    const message = `Field ${nameOf(to)} changed ${fromTo(declared(from), declared(to))}.`;
    return { rule: 'type-changed', field: to.name, message };
  }
  const extra = read
    .fields()
    .find(({ number, declaration }) => declaration.label === 'required' && !fieldAt(written, number));
  return extra && required(extra, isBackward);
}

function declared(field: ProtoField): string {
  const { label } = field.declaration;
  return label && label !== 'repeated' ? `${label} ${spelling(field)}` : spelling(field);
}

/** Alike for the types that may stand in for each other. A message counts by its name, whatever it holds. */
function kindOf({ type, key }: ProtoField): string {
  const of = (each: Type): string => {
    if (each.kind === 'scalar') return each.encoding;
    return each.kind === 'enum' ? 'varint' : `message ${shortName(each).replace(/^\./, '')}`;
  };
  return key ? `map ${of(key)} ${of(type)}` : of(type);
}

function changesNumericLabel(a: ProtoField, b: ProtoField): boolean {
  const isNumber = a.type.kind === 'enum' || (a.type.kind === 'scalar' && a.type.encoding !== 'length');
  const [one, other] = [a.declaration.label, b.declaration.label];
  return isNumber && !a.key && one !== undefined && other !== undefined && one !== other;
}

function oneofRefusal(written: Message, read: Message, isBackward: boolean): Refusal | undefined {
  const oneofsOf = (message: Message): Map<string | undefined, ProtoField[]> =>
    groupBy(
      message.fields().filter(({ declaration }) => declaration.oneof),
      ({ declaration }) => declaration.oneof,
    );
  const readOneofs = oneofsOf(read);
  for (const [name = '', members] of oneofsOf(written)) {
    const lost = members.filter(({ number }) => !fieldAt(read, number));
    // A oneof may go as a whole.
    if (!lost[0] || (lost.length === members.length && !readOneofs.has(name))) continue;
    const message = `Field ${nameOf(lost[0])} was ${isBackward ? 'removed from' : 'added to'} the oneof ${code(name)}.`;
    return { rule: isBackward ? 'field-removed' : 'field-added', field: lost[0].name, message };
  }
  for (const [name = '', members] of readOneofs) {
    const sources = members.flatMap(({ number }) => fieldAt(written, number) ?? []);
    if (new Set(sources.map(({ declaration, number }) => declaration.oneof ?? number)).size < 2) continue;
    const message = `Fields of ${code(shortName(read))} moved ${isBackward ? 'into' : 'out of'} the oneof ${code(name)}.`;
    return { rule: 'oneof-changed', field: name, message };
  }
  return undefined;
}
