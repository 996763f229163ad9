// A field may stop being required at the start of its notice, so that readers can do without it at the end.

import { changesBetween, governingPath } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import { isWithin, routeTo } from '../model/fields.js';
import { recentVersions } from '../model/history/recent-versions.js';
import { preparationFor } from '../model/preparation.js';
import { noticeBegins } from '../model/survival.js';
import { rules } from '../rules/index.js';
import type { Violation } from './violation.js';
import { violationOf } from './violation.js';

export async function withPreparation(violation: Violation): Promise<Violation> {
  const is = violation.impacts[0]?.pair.is;
  const route = violation.notice === 'starts' && is && routeTo(is.contract, violation.field ?? '');
  const preparation = route && (await preparationFor(is, route));
  if (!preparation) return violation;
  return {
    ...violation,
    message: `${violation.message} Readers cannot read a message without it, so its removal will need a review.`,
    fix: `To spare them, ${preparation.remedy} now. Producers go on writing it until the sunset.`,
    edit: preparation.edit,
  };
}

/** A sunset is what held producers to such a field. When it is withdrawn, the edit that it let pass is judged after all. */
export async function unpreparedBy(
  violations: readonly Violation[],
  { base, scope, today, history }: Delta,
): Promise<Violation[]> {
  const ended = violations.flatMap(({ notice, impacts }) => (notice === 'ends' ? impacts : []));
  if (!history || ended.length === 0) return [];
  const wanted = ended.flatMap(({ pair }) =>
    pair.was
      ? [[pair.was.contract, noticeBegins(today, scope(governingPath(pair)).deprecation.minimumNoticeDays)] as const]
      : [],
  );
  const recent = await recentVersions(new Map(wanted), history, base.index);
  const found = ended.map(async ({ pair, field: path }) => {
    const versions = (pair.was && recent.get(pair.was.contract)?.versions) ?? [];
    const changes = await Promise.all(
      versions.map(({ contract }) => changesBetween(contract, pair.contract, scope, pair)),
    );
    return changes
      .flat()
      .filter(({ rule, field = '' }) => rules[rule].exemptBy === 'preparation' && path && isWithin(field, path))
      .map((change) =>
        violationOf(pair, {
          ...change,
          message: `${change.message} That passed for the sake of a sunset which is now withdrawn.`,
          fix: 'Require it again, or keep the sunset.',
        }),
      );
  });
  return (await Promise.all(found)).flat();
}
