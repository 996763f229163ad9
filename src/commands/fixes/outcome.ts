// What judging a change again says of the drafts that were tried in it.
import { causes, formerPath, type Violation } from '../../checks/violation.js';
import type { Draft } from '../../formats/drafts.js';
import { isUrged, type Judged } from '../../policy/judging.js';
import { rules } from '../../rules/index.js';
import { groupBy, unique } from '../../support/collections.js';
import { DIRECTIONS } from '../../support/vocabulary.js';

export type Way = 'edit' | 'restore';

/** One way to mend one finding. */
export interface Attempt {
  cause: string;
  judged: Judged;
  way: Way;
  draft: Draft;
  path: string;
}

/** Names a finding across edits. The facts of a file's fault hold its whole text, which any edit changes. */
export function causeOf(violation: Violation): string {
  return causes.of(rules[violation.rule].aboutFile ? { ...violation, facts: {} } : violation);
}

/** How much stands between a finding and the merge. */
export function pressureOf(judged: Judged): number {
  const { blocking, needs } = judged.judgement;
  if (blocking) return needs === 'review' ? 3 : 4;
  return isUrged(judged) ? 2 : 1;
}

/**
 * The attempts that failed, in groups of which at least one is to blame. An attempt holds when its finding goes or
 * asks for less, and all that newly blocks asks for less than the finding did.
 */
export function suspectsAmong(
  attempts: readonly Attempt[],
  before: readonly Judged[],
  after: readonly Judged[],
): (readonly Attempt[])[] {
  const [was, is] = [pressures(before), pressures(after)];
  const byPath = groupBy(attempts, ({ path }) => path);
  const bySubject = groupBy(
    attempts.flatMap((attempt) => subjectsOf(attempt.judged.violation).map((subject) => ({ subject, attempt }))),
    ({ subject }) => subject,
  );
  const harmful = after.flatMap((judged) => {
    const { violation, judgement } = judged;
    if (!judgement.blocking || pressureOf(judged) <= (was.get(causeOf(violation)) ?? 0)) return [];
    const own = unique(
      subjectsOf(violation).flatMap((each) => bySubject.get(each)?.map(({ attempt }) => attempt) ?? []),
    );
    const suspects = own.length > 0 ? own : (byPath.get(violation.at.path) ?? attempts);
    const isMilder = suspects.every((each) => pressureOf(each.judged) > pressureOf(judged));
    return isMilder && !isDoubtful(violation) ? [] : [suspects];
  });
  const idle = attempts.filter(({ cause, judged }) => (is.get(cause) ?? 0) >= pressureOf(judged));
  return unique([...idle.map((attempt) => [attempt]), ...harmful]);
}

function pressures(judged: readonly Judged[]): Map<string, number> {
  return new Map(judged.map((each) => [causeOf(each.violation), pressureOf(each)]));
}

function subjectsOf(violation: Violation): string[] {
  const { origin, contract, field, impacts } = violation;
  const paths = [field, impacts[0] && formerPath(violation, impacts[0])];
  return [origin, ...paths.flatMap((path) => (path ? `${contract} ${path}` : []))];
}

/** A finding that goes because its contract can no longer be judged is not mended. */
function isDoubtful({ rule, impacts }: Violation): boolean {
  const isUnknown = impacts.some((impact) => DIRECTIONS.some((direction) => impact[direction] === 'unknown'));
  return isUnknown || rules[rule].aboutFile === true || rules[rule].concerns === 'unseen-type';
}
