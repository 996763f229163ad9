// What is left of each violation, given what its contracts are for.
import type { Impact, Violation } from '../checks/violation.js';
import { aboutFile } from '../checks/violation.js';
import type { ContractChange } from '../diff/change.js';
import { directionsOfCalls, isCopy, isNotReplayed } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import { rules } from '../rules/index.js';
import { compareText } from '../support/collections.js';
import type { FindingClass, Role } from '../support/vocabulary.js';
import { code, count, listed } from '../support/words.js';

export type RoleOf = (pair: ContractChange) => Role;

const FOR_CLIENTS = 'Keep what clients rely on, and put the new form in a new field, method or version of the API.';
const ONCE_UNUSED = 'Make sure that no client still sends or reads it.';

/** The fixtures' violations become one, and a call's keep only the directions in which it travels. */
export function byRole(violations: readonly Violation[], delta: Delta, roleOf: RoleOf): Violation[] {
  const { fixturePaths, pairs, changedPaths } = delta;
  const kept = violations.flatMap((violation): Violation[] => {
    const { floor, inCalls, aboutGate, inCopies } = rules[violation.rule];
    if (aboutGate) return [violation];
    if (violation.impacts.length === 0) return fixturePaths.has(violation.at.path) ? [] : [violation];
    const impacts = violation.impacts.flatMap((impact): Impact[] => {
      const role = roleOf(impact.pair);
      if (role === 'event') return [isNotReplayed(impact.pair) ? { ...impact, backward: undefined } : impact];
      if (isCopy(impact.pair)) return inCopies ? [{ ...impact, role: 'consumer' }] : [];
      if (role === 'fixture' || floor === 'advice' || inCalls === 'silent') return [];
      return [role === 'api' ? asCall(impact, violation) : { ...impact, role }];
    });
    return impacts.length > 0 ? [{ ...violation, impacts }] : [];
  });
  const judged = new Set(pairs.flatMap((pair) => (roleOf(pair) === 'fixture' ? [] : pair.contract.path)));
  const paths = [...fixturePaths].filter((path) => changedPaths.has(path) && !judged.has(path)).sort(compareText);
  const [path] = paths;
  const isOfFixture = ({ at }: Violation): boolean => fixturePaths.has(at.path);
  if (!path || !violations.some(isOfFixture)) return kept;
  const message = `${count(paths.length, 'fixture')} changed, which never blocks: ${listed(paths.map(code))}.`;
  return [...kept, aboutFile({ path }, 'fixture-changed', { message })];
}

function asCall(impact: Impact, { rule, losesData }: Violation): Impact {
  const { edit } = rules[rule];
  const inCalls = losesData ? 'blocks' : rules[rule].inCalls;
  const directions = directionsOfCalls(impact.pair, impact.field);
  return {
    ...impact,
    role: 'api',
    backward:
      inCalls === 'blocks' || (directions.includes('backward') && inCalls !== 'safe') ? impact.backward : undefined,
    // Clients pass over a field that they do not know, whatever the server's own schema allows.
    forward:
      inCalls === 'blocks' || (directions.includes('forward') && edit !== 'addition') ? impact.forward : undefined,
  };
}

/** A service repeats the changes of its messages, which know better which way they travel. */
export function withoutServices(violation: Violation): Violation {
  const impacts = violation.impacts.filter(({ pair, field }) => pair.contract.kind !== 'service' || !field);
  return impacts.length > 0 && impacts.length < violation.impacts.length ? { ...violation, impacts } : violation;
}

export function concernsOnlyCalls({ impacts }: Violation): boolean {
  return impacts.length > 0 && impacts.every(({ role }) => role === 'api');
}

export function concernsOnlyCopies({ impacts }: Violation): boolean {
  return impacts.length > 0 && impacts.every(({ pair }) => isCopy(pair));
}

/** Sunsets, upcasters and the order of consumers are an event's ways out. */
export function fixForCalls({ rule, fix }: Violation, rank: FindingClass): string | undefined {
  const { floor, inCalls, needsDeprecation } = rules[rule];
  if (rank === 'safe') return undefined;
  if (inCalls === 'blocks' || floor === 'breaking') return fix;
  return rank === 'breaking' ? FOR_CLIENTS : needsDeprecation ? ONCE_UNUSED : fix;
}
