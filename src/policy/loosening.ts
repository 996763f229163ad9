import { type RuleId, rules } from '../rules/index.js';
import { canonical, groupBy } from '../support/collections.js';
import { directionsOf, isTransitive, type Mode } from '../support/modes.js';
import type { PathSettings } from './applied.js';
import { keysFor, levelOf } from './levels.js';
import type { Level, Policy } from './policy.js';

export interface Loosening {
  /** Dotted, as in the policy file. */
  setting: string;
  from: string;
  to: string;
}

function loosened<Value>(
  setting: string,
  from: Value,
  to: Value,
  isLooser: (from: Value, to: Value) => boolean,
): Loosening[] {
  const shown = (value: Value): string => (Array.isArray(value) ? `[${value.join(', ')}]` : String(value ?? 'unset'));
  return isLooser(from, to) ? [{ setting, from: shown(from), to: shown(to) }] : [];
}

const turnedOff = (from: boolean, to: boolean): boolean => from && !to;
const differs = (from: unknown, to: unknown): boolean => from !== to;
const lowerIn =
  <Value>(order: readonly Value[]) =>
  (from: Value, to: Value): boolean =>
    order.indexOf(to) < order.indexOf(from);

function guaranteesLess(from: Mode, to: Mode): boolean {
  return (
    (isTransitive(from) && !isTransitive(to)) || directionsOf(from).some((each) => !directionsOf(to).includes(each))
  );
}

/** What one path would newly get away with. */
export function loosenedForPath(was: PathSettings, is: PathSettings): Loosening[] {
  if (was.ignored) return [];
  if (is.ignored) return [{ setting: 'ignore', from: 'judged', to: 'ignored' }];
  const [old, next] = [was.compatibility, is.compatibility];
  return [
    ...loosened('compatibility.schema', old.schema, next.schema, guaranteesLess),
    ...loosened(
      'compatibility.semanticReviewRequired',
      old.semanticReviewRequired,
      next.semanticReviewRequired,
      turnedOff,
    ),
    ...loosened(
      'compatibility.kafkaContractReviewRequired',
      old.kafkaContractReviewRequired,
      next.kafkaContractReviewRequired,
      turnedOff,
    ),
    ...loosened('compatibility.jsonSchema', old.jsonSchema, next.jsonSchema, lowerIn(['declared', 'strict'])),
    ...loosened('compatibility.protobuf', old.protobuf, next.protobuf, lowerIn(['binary', 'json'])),
    ...loosened('compatibility.since', old.since, next.since, (from = '', to = '') => to > from),
    ...loosened('deprecation.required', was.deprecation.required, is.deprecation.required, turnedOff),
    ...loosened(
      'deprecation.minimumNoticeDays',
      was.deprecation.minimumNoticeDays,
      is.deprecation.minimumNoticeDays,
      (from, to) => to < from,
    ),
    ...loosened('versioning', was.versioning, is.versioning, lowerIn(['major', undefined, 'sequential'])),
    ...loosened('role', was.role, is.role, lowerIn(['fixture', 'consumer', 'api', undefined, 'event'])),
    ...loosened('format', was.format, is.format, (from, to) => from !== undefined && from !== to),
    ...loosenedLevels(was, is),
  ];
}

/** Rule by rule, and told once for the key that does it: the most exact that either side has. */
function loosenedLevels(was: PathSettings, is: PathSettings): Loosening[] {
  if (canonical(was.rules) === canonical(is.rules)) return [];
  const all = (Object.keys(rules) as RuleId[]).flatMap((id) => {
    const key = keysFor(id).find((each) => was.rules[each] !== is.rules[each]);
    return loosened(`rules.${key}`, levelOf(was, id), levelOf(is, id), isLowerLevel(id));
  });
  return Array.from(groupBy(all, ({ setting, to }) => `${setting} ${to}`).values(), ([first]) => first);
}

function isLowerLevel(id: RuleId): (from?: Level, to?: Level) => boolean {
  // Advice never blocks unless asked to, so hiding it gives nothing away.
  if (rules[id].floor === 'advice') return (from, to) => from === 'block' && to !== 'block';
  return lowerIn<Level | undefined>(['off', 'warn', undefined, 'block']);
}

/** Each rule's level by its id, and none lower than the floor's. */
export function levelsHeldTo(floor: PathSettings, own: PathSettings): PathSettings['rules'] {
  const levels = (Object.keys(rules) as RuleId[]).map((id) => {
    const [least, level] = [levelOf(floor, id), levelOf(own, id)];
    return [id, isLowerLevel(id)(least, level) ? least : level];
  });
  return Object.fromEntries(levels.filter(([, level]) => level));
}

/** The settings that are the same for every path. */
export function loosenedOverall(was: Policy, is: Policy): Loosening[] {
  const admitsMore = (from: string[], to: string[]): boolean =>
    to.length === 0 ? from.length > 0 : to.some((approver) => !from.includes(approver));
  const [old, next] = [was.override, is.override];
  return [
    ...loosened('enforce', was.enforce, is.enforce, turnedOff),
    ...loosened('records.required', was.records.required, is.records.required, turnedOff),
    ...loosened(
      'dualPublish.maximumDays',
      was.dualPublish.maximumDays,
      is.dualPublish.maximumDays,
      (from, to) => to > from,
    ),
    // The address is also where the credentials go.
    ...loosened('registry', addressOf(was), addressOf(is), differs),
    ...loosened(
      'registry.cluster',
      clusterOf(was),
      addressOf(was) === addressOf(is) ? clusterOf(is) : clusterOf(was),
      differs,
    ),
    ...loosened('override.label', old.label, next.label, differs),
    ...loosened('override.approvalLabel', old.approvalLabel, next.approvalLabel, differs),
    ...loosened('override.approvers', old.approvers, next.approvers, admitsMore),
    ...loosened(
      'override.allowSelfApproval',
      old.allowSelfApproval,
      next.allowSelfApproval,
      lowerIn([true, 'admins', false]),
    ),
  ];
}

function addressOf({ registry }: Policy): string | undefined {
  if (registry?.type !== 'glue') return registry?.url;
  return [registry.region, registry.name, registry.url].filter(Boolean).join(' ');
}

/** One address can serve several registries. */
function clusterOf({ registry }: Policy): string | undefined {
  return registry?.type === 'glue' ? undefined : registry?.cluster;
}
