// A break in an envelope hits every event inside it, and some of its fields may not change under any mode.

import { mayFail } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import { envelopeKeysOf } from '../diff/envelopes.js';
import { type KeyField, type Role, roleOf } from '../model/envelope-fields.js';
import { envelopeIn, envelopesOf } from '../model/envelopes.js';
import { isWithin, pathOf, siblingOf } from '../model/fields.js';
import { fileOf, ofKind } from '../records/record.js';
import { rules } from '../rules/index.js';
import { groupBy, unique } from '../support/collections.js';
import { code, listed, simpleName } from '../support/words.js';
import type { Violation } from './violation.js';
import { aboutFile, causes, editsOf } from './violation.js';

/** Where one of these is an object, all its parts make the value. */
const INDIVISIBLE: readonly Role[] = ['identity', 'time', 'correlation', 'causation'];

const PURPOSES: Readonly<Record<Role, string>> = {
  identity: 'the event id',
  source: 'the event source',
  type: 'the event type',
  time: 'the event time',
  correlation: 'the correlation id',
  causation: 'the causation id',
  schema: 'the schema identity',
  attribute: 'a CloudEvents attribute',
};

/** An edit to key fields, as the envelope sees it. */
interface Hit {
  /** On the base. */
  path: string;
  keys: KeyField[];
}

/** The edits to an envelope's key fields. Each accounts for the plain edit that the engine found. */
export async function envelopeKeys(delta: Delta): Promise<Violation[]> {
  const edited = delta.pairs.filter(({ contract, changes }) => contract.kind !== 'topic' && changes.length > 0);
  const byCause = [...groupBy(edited.flatMap(editsOf), causes.of).values()];
  const additions = byCause.flat().filter(({ rule }) => rules[rule].edit === 'addition');
  const violations: Violation[] = [];
  for (const alike of byCause.filter((each) => each.some(altersField))) {
    const found = await firstHit(delta, alike);
    if (!found) continue;
    const successor = successorOf(found.edit, found.hit, additions);
    if (successor) additions.splice(additions.indexOf(successor), 1);
    const explains = [found.edit, successor ?? []].flat().map(causes.of);
    for (const edit of alike) violations.push({ ...keyEdit(edit, found.hit, successor), explains, follows: undefined });
  }
  return violations;
}

/** Otherwise one pull request could drop the record unseen, and the next a key field. */
export async function envelopeRecords({ head, records }: Delta): Promise<Violation[]> {
  const violations = ofKind([...records.removed], 'envelope').map(async (record) => {
    const path = fileOf(record, record.schema);
    const envelope = (await envelopesOf(head)).declares(path) ? undefined : await envelopeIn(head.index, path);
    if (!envelope) return [];
    const { name } = envelope;
    return aboutFile({ path: record.path }, 'envelope-undeclared', {
      contract: name,
      origin: name,
      message: `${code(name)} is no longer declared as an envelope, so its key fields would follow the mode.`,
      fix: 'Keep the `envelope` record for as long as messages that were written with it are read, or have this reviewed.',
    });
  });
  return (await Promise.all(violations)).flat();
}

function altersField({ rule, impacts }: Violation): boolean {
  const { edit } = rules[rule];
  return (
    edit === 'removal' || edit === 'rename' || edit === 'retyping' || (edit === 'refinement' && impacts.some(mayFail))
  );
}

/** The envelope's own view of an edit comes before that of an event which holds the envelope. */
async function firstHit(delta: Delta, alike: readonly Violation[]): Promise<{ edit: Violation; hit: Hit } | undefined> {
  for (const edit of alike.toSorted((a, b) => (a.field?.length ?? 0) - (b.field?.length ?? 0))) {
    const [{ field, renamedFrom }, pair] = [edit, edit.impacts[0]?.pair];
    if (!field || !pair) continue;
    const path = renamedFrom ? siblingOf(field, renamedFrom) : field;
    const isHit = ({ route, role }: KeyField): boolean =>
      isWithin(pathOf(route), path) || (INDIVISIBLE.includes(role) && isWithin(path, pathOf(route)));
    const keys = (await envelopeKeysOf(delta, pair)).filter(isHit);
    if (keys.length > 0) return { edit, hit: { path, keys } };
  }
  return undefined;
}

/** A format with no aliases tells a rename as a removal and an addition. */
function successorOf(
  { rule, field = '', impacts }: Violation,
  { keys }: Hit,
  additions: readonly Violation[],
): Violation | undefined {
  const [key, other] = keys;
  if (rules[rule].edit !== 'removal' || other) return undefined;
  return additions.find(
    ({ field: added = '', impacts: [own] }) =>
      own?.pair === impacts[0]?.pair &&
      siblingOf(added, '') === siblingOf(field, '') &&
      roleOf(simpleName(added)) === key?.role,
  );
}

function keyEdit(edit: Violation, { path, keys }: Hit, successor?: Violation): Violation {
  const purposes = listed(unique(keys.map(({ role }) => PURPOSES[role])));
  const subject = `Envelope field ${code(path)}, which holds ${purposes},`;
  const common = { ...edit, facts: { ...edit.facts, edit: edit.rule }, edit: undefined, restore: undefined };
  const keep = `Keep ${code(path)} as it is. Add the new field beside it, write both, and deprecate ${code(path)}.`;
  const kind = rules[edit.rule].edit;
  if (kind !== 'removal' && kind !== 'rename') {
    const message = `${edit.message} It is the envelope field that holds ${purposes}.`;
    return { ...common, rule: 'envelope-field-retyped', message, fix: keep };
  }
  const renamed = successor ?? (kind === 'rename' ? edit : undefined);
  const newName = renamed?.field ? simpleName(renamed.field) : edit.replacedBy;
  if (!newName) return { ...common, rule: 'envelope-field-removed', message: `${subject} was removed.` };
  const backward = successor?.impacts[0]?.backward ?? 'compatible';
  return {
    ...common,
    rule: 'envelope-field-renamed',
    facts: { ...common.facts, from: simpleName(path), to: newName, successor: JSON.stringify(successor?.facts ?? {}) },
    renamedFrom: simpleName(path),
    at: (successor ?? edit).at,
    message: `${subject} was renamed to ${code(newName)}.`,
    fix: keep,
    impacts: edit.impacts.map((each) => (backward === 'compatible' ? each : { ...each, backward })),
    prove: async (direction) => (await edit.prove?.(direction)) ?? successor?.prove?.(direction),
  };
}
