// Who can be deployed first. An order is named only where no finding speaks against it.
import { type RuleId, rules } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import { DIRECTIONS, type Direction, fails } from '../support/vocabulary.js';
import type { Finding, Rollout } from './report.js';

export function rolloutOf(findings: readonly Finding[]): Rollout | undefined {
  if (findings.some(isBeyondOrder)) return undefined;
  const counted = findings.filter((finding) => !ruleOf(finding).outsideMode && !finding.role);
  if (!counted.some((finding) => finding.backward || finding.forward)) return undefined;
  const [backward, forward] = DIRECTIONS.map((direction) => !counted.some((finding) => hurts(finding, direction)));
  if (!backward && !forward) return 'none';
  if (counted.some(leavesOrderOpen)) return undefined;
  const order = backward && forward ? 'any' : backward ? 'consumers-first' : 'producers-first';
  return findings.some(SPEAKS_AGAINST[order]) ? undefined : order;
}

const SPEAKS_AGAINST: Record<Exclude<Rollout, 'none'>, (finding: Finding) => boolean> = {
  any: (finding) => DIRECTIONS.some((direction) => isFailing(finding, direction)) || isRisky(finding),
  // Of a webhook, which is not replayed, nobody asked whether a new consumer reads what is sent until the producer follows.
  'consumers-first': (finding) => isFailing(finding, 'backward') || (fails(finding.forward) && !finding.backward),
  // A risky edit that fails no message, as to a namespace or a default, is a risk to the code of old consumers.
  'producers-first': (finding) =>
    isFailing(finding, 'forward') || (isRisky(finding) && finding.backward === 'compatible'),
};

function ruleOf({ rule }: Finding): Rule {
  return rules[rule as RuleId];
}

/** An event or a topic that goes has no new messages to order, and neither has a schema that cannot be registered. */
function isBeyondOrder(finding: Finding): boolean {
  const { exemptBy, needsDeprecation, haltsRollout } = ruleOf(finding);
  return haltsRollout === true || (exemptBy === 'retirement' && needsDeprecation === true && finding.class !== 'safe');
}

function isRisky({ class: rank, sanction }: Finding): boolean {
  return (rank === 'dangerous' || rank === 'breaking') && sanction?.by !== 'upcaster';
}

function isRemoval(finding: Finding): boolean {
  return finding.class !== 'safe' && ruleOf(finding).needsDeprecation === true;
}

function isFailing(finding: Finding, direction: Direction): boolean {
  return fails(finding[direction]) && (direction === 'forward' || finding.sanction?.by !== 'upcaster');
}

function hurts(finding: Finding, direction: Direction): boolean {
  if (isFailing(finding, direction)) return true;
  // Old readers decode a missing field or a new enum value as a default, and their code still has to expect it.
  return direction === 'forward' && (ruleOf(finding).surprisesOldReaders || isRemoval(finding));
}

/** What was not decided, or breaks in neither direction as a changed meaning does, can make any order unsafe. */
function leavesOrderOpen(finding: Finding): boolean {
  const answers = [finding.backward, finding.forward];
  return answers.includes('unknown') || (finding.class === 'breaking' && !answers.some(fails) && !isRemoval(finding));
}
