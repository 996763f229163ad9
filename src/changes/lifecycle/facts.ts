import type { ContractRecord } from '../../records/record.js';
import { titleOf } from '../../records/references.js';
import type { RuleId } from '../../rules/index.js';
import { code } from '../../support/words.js';
import type { Fact } from '../fact.js';
import type { Pair } from '../pairs.js';
import type { Profile } from './ledger.js';

export type Wording = Pick<Fact, 'message'> & Partial<Fact>;

/** A fact about a contract or one of its fields that no engine answers for. */
export function pairFact(pair: Pair, rule: RuleId, wording: Wording & Pick<Fact, 'origin' | 'at'>): Fact {
  return { rule, contract: pair.contract.name, facts: {}, reaches: [{ pair, field: wording.field }], ...wording };
}

/** A fact about a record alone. */
export function recordFact(record: ContractRecord, rule: RuleId, wording: Wording): Fact {
  const contract = titleOf(record);
  const origin = `${record.kind} ${contract}`;
  return { rule, contract, origin, facts: {}, at: wording.at ?? record.locate(), reaches: [], ...wording };
}

/** One record can speak for several versions and formats of an event, and what it says is one cause. */
export function originOf(...profiles: Profile[]): string {
  const [record] = profiles.flatMap(({ records }) => records);
  return record ? `${record.path} ${record.name} ${record.schema ?? ''}` : (profiles[0]?.contract.name ?? '');
}

export function nameOf({ contract }: Pick<Pair, 'contract'>, field?: string): string {
  return field ? `field ${code(field)} of ${code(contract.name)}` : code(contract.name);
}
