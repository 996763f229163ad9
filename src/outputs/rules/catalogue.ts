import { ruleFamilies } from '../../rules/index.js';
import type { Rule } from '../../rules/rule.js';

export interface ListedRule extends Rule {
  id: string;
  family: string;
}

export function listRules(): ListedRule[] {
  return Object.entries(ruleFamilies).flatMap(([family, members]) =>
    Object.entries<Rule>(members).map(([id, rule]) => ({ id, family, ...rule })),
  );
}

/** The class of its findings, and what a policy can do about them. */
export function standingOf({ floor, needsDeprecation, review, fixed }: Rule): string {
  const rank = floor === 'safe' || floor === 'dangerous' ? `At least ${floor}.` : `Always ${floor}.`;
  return [
    rank,
    needsDeprecation && floor !== 'breaking' && 'Breaking while the policy requires deprecation.',
    review === 'always' && 'It needs a review under every policy.',
    fixed && "The policy's `rules` cannot change its level.",
  ]
    .filter(Boolean)
    .join(' ');
}
