// An event that a host file declares around a schema of another format.
import { groupBy, lazy, unique } from '../../support/collections.js';
import { byNearness } from '../../support/paths.js';
import { code } from '../../support/words.js';
import type { Change, CompareOptions, Contract } from '../format.js';
import { formatOf } from '../index.js';
import { migrations } from '../migrations.js';
import type { Held } from './held.js';

export interface Hosted extends Contract {
  schema: Held;
}

type Said = Pick<Contract, 'format' | 'name' | 'path' | 'locate'> & Partial<Contract>;

/** `said` is what the host says of it, and `inputs` are the other files that this was read from. */
export function hosted(schema: Held, said: Said, inputs: Iterable<string> = []): Hosted {
  const payload = schema.read?.contract;
  const own = payload && schema.standsAlone ? [{ path: payload.path, name: payload.name }] : undefined;
  return {
    kind: 'event',
    schema,
    payload,
    unread: schema.unread?.reason,
    files: lazy(() => unique([said.path, ...inputs, ...(payload?.files() ?? [])])),
    uses: () => own ?? payload?.uses() ?? [],
    unresolved: () => payload?.unresolved() ?? [],
    fields: () => payload?.fields() ?? [],
    codec: payload?.codec?.bind(payload),
    ...said,
    description: said.description ?? payload?.description,
    deprecated: said.deprecated || payload?.deprecated,
    sunset: said.sunset ?? payload?.sunset,
    experimental: said.experimental || payload?.experimental,
  };
}

/** `host` is the new contract that holds `after`. */
export function schemaChanges(before: Held, after: Held, host: Contract, options: CompareOptions): Change[] {
  const { name, locate } = host;
  const notKnown = (from: string, to: string, cause: string): Change => ({
    rule: 'schema-not-evaluated',
    origin: `schema ${name}`,
    facts: { from, to },
    at: locate(),
    unreadableFile: after.unread?.file,
    message: `The schema of ${code(name)} may have changed, and the effect is unknown. ${cause}`,
    fix: 'Write the schema out, or keep it in a file of the repository. Otherwise compare the two yourself, and have the change reviewed.',
    backward: 'unknown',
    forward: 'unknown',
  });
  if (!before.read || !after.read) {
    const [from = '', to = ''] = [before.unread?.inputs, after.unread?.inputs];
    return from === to ? [] : [notKnown(from, to, after.unread?.reason ?? 'The old one could not be worked out.')];
  }
  const [old, next] = [before.read.contract, after.read.contract];
  if (old.format !== next.format) {
    return [
      {
        rule: 'schema-format-changed',
        origin: `schema ${name}`,
        facts: { from: old.format, to: next.format },
        at: locate(),
        message: `The schema of ${code(name)} changed from ${formatOf(old).title} to ${formatOf(next).title}.`,
        fix: migrations.newEventType(),
        backward: 'incompatible',
        forward: 'incompatible',
      },
    ];
  }
  const refilled = Array.from(after.holes ?? []).flatMap(([hole, to]) => {
    const from = before.holes?.get(hole) ?? to;
    return from === to ? [] : notKnown(from, to, `What ${code(hole)} is worked out from changed.`);
  });
  return [...after.read.engine.compare(old, next, options), ...refilled];
}

/** Undefined, or a part that is, where the sign says nothing of this contract. */
type Sign<Own> = (contract: Own) => readonly (string | undefined)[];

/** Old to new, by each sign in turn. Of several that show one, the nearest that `fits`. */
export function matchedBy<Own extends Contract>(
  before: readonly Own[],
  after: readonly Own[],
  signs: readonly (Sign<Own> | [Sign<Own>, fits: (old: Own, next: Own) => boolean])[],
): Map<Own, Own> {
  const matched = new Map<Own, Own>();
  const free = new Set(after);
  for (const entry of signs) {
    const [sign, fits] = Array.isArray(entry) ? entry : [entry];
    const keyOf = (each: Own): string | undefined =>
      sign(each).includes(undefined) ? undefined : sign(each).join('\0');
    const groups = groupBy(free, keyOf);
    groups.delete(undefined);
    for (const old of before.filter((each) => !matched.has(each))) {
      const candidates = groups.get(keyOf(old))?.filter((each) => free.has(each) && (fits?.(old, each) ?? true));
      const [next] = byNearness(old.path, candidates ?? [], ({ path }) => path);
      if (next && free.delete(next)) matched.set(old, next);
    }
  }
  return matched;
}
