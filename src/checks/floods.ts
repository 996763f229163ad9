// What one file does to many contracts, or one enum to many values, is one violation. Each contract is still judged,
// and the hardest holds.

import { rules } from '../rules/index.js';
import { compareText, groupBy, unique } from '../support/collections.js';
import { code, listed } from '../support/words.js';
import type { Violation } from './violation.js';
import { causes } from './violation.js';

/** Up to this many are easier to act on one by one. */
const MOST_APART = { unreadable: 1, removals: 3, values: 10 };

interface Source {
  kind: keyof typeof MOST_APART;
  name: string;
}

export function foldFloods(violations: readonly Violation[]): Violation[] {
  const floods = groupBy(violations, (each) => {
    const source = sourceOf(each);
    return source ? `${each.rule} ${source.name}` : each;
  });
  return Array.from(floods.values()).flatMap((all) => {
    const source = sourceOf(all[0]);
    return source && all.length > MOST_APART[source.kind] ? folded(all, source) : all;
  });
}

/** The file that cannot be read or that contracts left, or the enum whose values changed. */
function sourceOf({ rule, follows, contract, field, version, impacts, at }: Violation): Source | undefined {
  if (follows !== undefined && causes.isOfFile(follows)) return { kind: 'unreadable', name: follows };
  if (rules[rule].concerns === 'one-value')
    return { kind: 'values', name: JSON.stringify([at.path, contract, field, version]) };
  const isRemoval = !field && impacts.length > 0 && impacts.every(({ pair }) => pair.relation === 'removed');
  return isRemoval ? { kind: 'removals', name: at.path } : undefined;
}

function folded(all: [Violation, ...Violation[]], { kind }: Source): Violation {
  const [first, ...others] = all.sort((a, b) => compareText(a.contract, b.contract) || compareText(a.origin, b.origin));
  const names = unique(others.map(({ contract, field }) => code(field ? `${contract}.${field}` : contract)));
  return {
    ...first,
    message: `${first.message} The same goes for ${others.length} more${kind === 'values' ? ' values' : `: ${listed(names)}`}.`,
    facts: { all: JSON.stringify(all.map(({ contract, field, facts }) => [contract, field, facts])) },
    parts: all,
    impacts: all.flatMap(({ impacts }) => impacts),
    consumers: first.consumers && unique(all.flatMap(({ consumers = [] }) => consumers)),
  };
}
