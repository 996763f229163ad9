// To become an event's home lowers the role of its namesakes, and no pull request of theirs shows that.
import type { ContractChange } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import { compareText, unique } from '../../support/collections.js';
import { code, listed } from '../../support/words.js';
import type { Violation } from '../violation.js';

/** A consumer's record would otherwise make a mere copy of its producer's event, and so free every break there. */
export function contestedClaims({ pairs }: Delta): Violation[] {
  const contested = pairs.flatMap((pair) => rivalsOf(pair).map((repository) => ({ pair, repository })));
  const [first] = contested;
  if (!first) return [];
  const names = unique(contested.map(({ pair }) => pair.contract.name)).sort(compareText);
  const repositories = unique(contested.map(({ repository }) => repository)).sort(compareText);
  return [
    {
      rule: 'role-lowered',
      contract: first.pair.contract.name,
      origin: 'home',
      facts: { contracts: names.join('\n'), repositories: repositories.join(' ') },
      at: first.pair.is?.records[0]?.locate() ?? first.pair.contract.locate(),
      message: `This repository becomes the home of ${listed(names.map(code))}. In ${listed(repositories.map(code))} that is guarded as an event today, and will be a copy that can change with no notice.`,
      fix: 'If it is published here, have this reviewed. If it is only read here, the record belongs in the repository that publishes it.',
      impacts: [],
    },
  ];
}

function rivalsOf({ was, is }: ContractChange): string[] {
  const isClaimed = (side: typeof is): boolean => side?.repository.claims(side.contract) ?? false;
  if (!is || !isClaimed(is) || isClaimed(was)) return [];
  return is.repository.linked.rivalsFor(is);
}
