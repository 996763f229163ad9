import type { Delta } from '../diff/delta.js';
import { type Lowering, lostUseOf } from '../diff/lowerings.js';
import { compareText, groupBy } from '../support/collections.js';
import { code, listed } from '../support/words.js';
import type { Violation } from './violation.js';

/** One violation for all the contracts that fall between the same two roles. */
export function lowerings(delta: Delta): Violation[] {
  const sorted = delta.lowerings.toSorted((a, b) => compareText(a.is.contract.name, b.is.contract.name));
  return Array.from(groupBy(sorted, stepOf).values(), aboutLowering);
}

function stepOf(lowering: Lowering): string {
  return [lowering.was.role, lowering.is.role, lostUseOf(lowering) ?? []].flat().join(' ');
}

function aboutLowering(group: [Lowering, ...Lowering[]]): Violation {
  const [{ was, is }] = group;
  const names = group.map((each) => each.is.contract.name);
  const [verb, which] = names.length > 1 ? ['go', `${code(is.contract.name)}: `] : ['goes', ''];
  const keep =
    was.role === 'event' && is.role === 'api'
      ? `If it is still published, keep a record with ${code(`eventType: ${is.contract.name}`)}.`
      : `If others still rely on it, give its path ${code(`role: ${was.role}`)} in the policy's \`contracts\` first.`;
  const use = lostUseOf(group[0]);
  const wording = use
    ? {
        message: `${listed(names.map(code))} ${verb} into no ${use} from now on, and will be judged in one direction only.`,
        fix: 'Endpoints are not compared. Make sure that no client still depends on this use, and have it reviewed.',
      }
    : {
        message: `${listed(names.map(code))} ${verb} from the role ${code(was.role)} to ${code(is.role)}, and will be judged more lightly. ${which}${is.roleReason}`,
        fix: `${keep} Otherwise have this reviewed.`,
      };
  return {
    rule: 'role-lowered',
    contract: is.contract.name,
    origin: stepOf(group[0]),
    facts: { from: was.role, to: is.role, contracts: names.join('\n') },
    at: is.contract.locate(),
    ...wording,
    impacts: [],
  };
}
