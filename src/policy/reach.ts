// What a change does to the other repositories that the policy names. Only the base's are ever read.
import { keyOf, labelOf } from '../sources/linked.js';
import { code, listed } from '../support/words.js';
import type { PlacedLoosening } from './differences.js';
import type { Lock } from './parse.js';
import type { PolicyInForce } from './read.js';
import { isSameAddress, nameOf } from './shared.js';

/** Whoever can write to a shared policy sets the rules from then on, so no change of address is judged by content alone. */
export function repointedPolicy(base: PolicyInForce, head: PolicyInForce): PlacedLoosening[] {
  const [was, is] = [base.shared[0]?.address, head.shared[0]?.address];
  if (isSameAddress(was, is)) return [];
  const [from, to] = [was ? nameOf(was) : 'unset', is ? nameOf(is) : 'unset'];
  const isUnread = is && !base.shared.some(({ address }) => isSameAddress(address, is));
  const effect = !is
    ? `it no longer extends ${code(from)}`
    : `it now extends ${code(to)}${was ? ` in the place of ${code(from)}` : ''}`;
  const note = isUnread ? ', which is not read before the merge and could allow anything' : '';
  return [{ setting: 'extends', from, to, paths: [], effect: effect + note }];
}

/** A link that goes takes its consumers along. One that comes is read with the token, and can be the home of an event. */
export function changedLinks(base: PolicyInForce, head: PolicyInForce): PlacedLoosening[] {
  const onlyIn = (one: PolicyInForce, other: PolicyInForce): string[] => {
    const keys = new Set(other.links.map(keyOf));
    return one.links
      .filter((link) => !keys.has(keyOf(link)))
      .map(labelOf)
      .sort();
  };
  const [dropped, added] = [onlyIn(base, head), onlyIn(head, base)];
  if (dropped.length + added.length === 0) return [];
  const effects = [
    ...(dropped.length > 0 ? [`consumers in ${listed(dropped.map(code))} no longer count`] : []),
    ...(added.length > 0
      ? [`${listed(added.map(code))} will be read, and can be the home of events that are kept here`]
      : []),
  ];
  const to = [...dropped.map((label) => `-${label}`), ...added.map((label) => `+${label}`)].join(' ');
  return [{ setting: 'repositories', from: 'linked', to, paths: [], effect: effects.join('; ') }];
}

/** One that the head reaches only at another address is lost too, since that is not read. */
export function lostLocks(base: PolicyInForce, head: PolicyInForce): Lock[] {
  const kept = new Set(head.locks.map(({ name }) => name.toLowerCase()));
  return base.locks.filter(({ name }) => !kept.has(name.toLowerCase()));
}
