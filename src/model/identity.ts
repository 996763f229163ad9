import type { Contract } from '../formats/format.js';
import { cached, unique } from '../support/collections.js';
import { simpleName } from '../support/words.js';

/** Alike wherever the contract's file is. */
export function identityOf({ format, kind, scope, name }: Contract): string {
  return [format, familyOf(kind), scope, name].join('\0');
}

const keys = new WeakMap<Contract, string>();

/** Alike on both sides of a change, as long as the contract stays where it is. */
export function keyOf(contract: Contract): string {
  return cached(keys, contract, () => [identityOf(contract), contract.path].join('\0'));
}

/** A message may become an enum and stay the same declaration; a channel and a message only share a name. */
export function familyOf(kind: Contract['kind']): string {
  return kind === 'event' || kind === 'message' || kind === 'type' ? 'schema' : kind;
}

export function declaresChannel({ kind }: Contract): boolean {
  return kind === 'topic' || kind === 'channel';
}

/** Every name that a record can call a contract by. */
export function namesOf(contract: Contract): string[] {
  return unique([
    contract.name,
    ...(declaresChannel(contract) ? (contract.topics ?? []) : [simpleName(contract.name)]),
  ]);
}
