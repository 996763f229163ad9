import type { Impact, Violation } from '../../checks/violation.js';
import { type ContractChange, governingPath } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import { rules } from '../../rules/index.js';
import { type Course, goesBack } from '../../sources/deployment.js';
import { cached } from '../../support/collections.js';
import type { Sanction } from '../../support/vocabulary.js';
import { decidingImpacts } from '../exemptions/index.js';
import { judge, REVIEW_WAIVED, reviewIsRequired, setToWarn, weightOf } from '../judge.js';
import type { Judged } from '../judging.js';
import { levelOf } from '../levels.js';
import type { Settings } from '../policy.js';
import type { PolicyInForce } from '../read.js';
import { concernsOnlyCalls } from '../roles.js';
import { type Harm, harmsOf } from './harm.js';
import { type Readers, readersOf } from './readers.js';

/** Both directions count, whatever the mode. What is no matter of the wire is left out. */
export async function judgeDeployment(
  violations: readonly Violation[],
  delta: Delta,
  course: Course,
  { settingsFor }: PolicyInForce,
): Promise<Judged[]> {
  const readers = new Map<ContractChange, Promise<Readers>>();
  const judgeImpact = async (violation: Violation, impact: Impact): Promise<Judged[]> => {
    const { pair } = impact;
    const settings = settingsFor(governingPath(pair));
    if (levelOf(settings, violation.rule) === 'off') return [];
    const was = pair.was ?? pair.is;
    const harms = await harmsOf({
      delta,
      violation,
      impact,
      was,
      readers: await cached(readers, pair, () => readersOf(pair, delta, course)),
      goesBack: goesBack(course, was.contract.files()),
    });
    return harms.length > 0 ? harms.map((harm) => ofHarm(violation, harm, settings)) : harmless(violation);
  };
  const judged: Judged[] = [];
  for (const violation of violations) {
    const { floor, inCopies } = rules[violation.rule];
    if (!inCopies && violation.impacts.some(isOnTheWire)) {
      const all = await Promise.all(decidingImpacts(violation).map((impact) => judgeImpact(violation, impact)));
      judged.push(...all.flat().sort(hardestFirst).slice(0, 1));
    } else if (!inCopies && (floor === 'safe' || concernsOnlyCalls(violation))) {
      judged.push(...harmless(violation));
    } else {
      // What could not be read, and a copy that cannot read its producer, hold a deployment up as they do a merge.
      const judgement = judge(violation, { settingsFor });
      if (judgement) judged.push({ violation, judgement });
    }
  }
  return withoutEchoes(judged);
}

/** Where a consumer's own schema fails on a field, that the edit is otherwise allowed is no news. */
function withoutEchoes(judged: readonly Judged[]): Judged[] {
  const placesOf = ({ violation }: Judged): string[] =>
    violation.impacts.map(({ pair, field }) => JSON.stringify([pair.contract.path, pair.contract.name, field]));
  const told = new Set(judged.filter((each) => each.violation.consumer && each.judgement.blocking).flatMap(placesOf));
  return judged.filter(
    (each) => each.judgement.sanction?.by !== 'consumers' || !placesOf(each).some((place) => told.has(place)),
  );
}

function isOnTheWire({ pair, backward, forward }: Impact): boolean {
  return !pair.after || (backward ?? forward) !== undefined;
}

const hardestFirst = (a: Judged, b: Judged): number => weightOf(b.judgement) - weightOf(a.judgement);

/** The remedy is empty, since an engine's fix and edit are for the author of a pull request. */
function harmless(violation: Violation): Judged[] {
  const { floor, edit, adds, concerns } = rules[violation.rule];
  if (floor === 'safe') return [{ violation, judgement: { class: 'safe', blocking: false }, remedy: {} }];
  if (!edit && !adds && !concerns) return [];
  const sanction: Sanction = { by: 'policy', detail: 'Messages still decode.' };
  return [{ violation, judgement: { class: 'dangerous', blocking: false, sanction }, remedy: {} }];
}

function ofHarm(violation: Violation, harm: Harm, settings: Settings): Judged {
  const { isCertain, note, fix, consumers } = harm;
  const rank = isCertain ? 'breaking' : 'dangerous';
  const sanction = harm.excuse ?? waiverOf(violation, isCertain, settings);
  if (sanction) return { violation, judgement: { class: rank, blocking: false, sanction }, remedy: { note } };
  return {
    violation: consumers?.length ? { ...violation, consumers } : violation,
    judgement: { class: rank, blocking: true, needs: isCertain ? 'override' : 'review' },
    remedy: { note, fix },
  };
}

function waiverOf({ rule, consumer }: Violation, isCertain: boolean, settings: Settings): Sanction | undefined {
  const { floor, review } = rules[rule];
  if (levelOf(settings, rule) === 'warn') return setToWarn(rule);
  if (!isCertain && !reviewIsRequired(rules[rule], settings)) return REVIEW_WAIVED;
  const isOfMode = floor !== 'breaking' && review !== 'kafka' && !consumer;
  return isOfMode && settings.compatibility.schema === 'none'
    ? { by: 'policy', detail: 'Its mode is `none`.' }
    : undefined;
}
