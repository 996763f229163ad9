import { type ContractChange, digestOf, mayHurtReaders } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import type { Resource } from '../../model/resource.js';
import { rules } from '../../rules/index.js';
import { compareText, groupBy, unique } from '../../support/collections.js';
import { code, count, listed } from '../../support/words.js';
import type { Impact, Violation } from '../violation.js';

/** Past this many, causes are counted and not told. */
const MOST_CAUSES = 3;

/** One violation for all that could not be read. It only blocks a change whose verdict could depend on that. */
export function uncheckedRepositories({ pairs }: Delta): Violation[] {
  const concerned = pairs.filter((pair) => uncheckedBy(pair).length > 0 && isChanged(pair));
  const atRisk = concerned.filter((pair) => risksOf(pair).length > 0);
  const told = atRisk.length > 0 ? atRisk : concerned;
  const [first] = told;
  if (!first) return [];
  const causes = Array.from(groupBy(told.flatMap(uncheckedBy), ({ message }) => message).values(), ([cause]) => cause);
  const repositories = unique(causes.map(({ repository }) => repository)).sort(compareText);
  const shown = causes.slice(0, MOST_CAUSES);
  const others = unique(causes.slice(MOST_CAUSES).map(({ repository }) => code(repository)));
  const names = code(first.contract.name) + (told.length > 1 ? ` and ${count(told.length - 1, 'other contract')}` : '');
  return [
    {
      rule: 'repository-unchecked',
      contract: first.contract.name,
      origin: first.contract.name,
      facts: { repositories: repositories.join(' '), changes: digestOf(told) },
      at: first.after?.locate() ?? { path: first.contract.path },
      message: [
        ...shown.map(({ message }) => message),
        ...(others.length > 0 ? [`More could not be read in ${listed(others)}.`] : []),
        `So the change to ${names} was not tried against what is there.`,
        ...(atRisk.length > 0 ? [] : ['It takes nothing away from readers.']),
      ].join(' '),
      fix: [
        ...unique(shown.map(({ fix }) => fix)),
        ...(atRisk.length > 0 ? [OR_REVIEW] : []),
        ...(atRisk.some(mayBeCopy) ? [IF_COPY] : []),
      ].join(' '),
      impacts: told.flatMap((pair) => (atRisk.length > 0 ? risksOf(pair) : { pair })),
    },
  ];
}

export const OR_REVIEW = 'Or check it yourself, and have the change reviewed.';

const IF_COPY = "If it is a copy, give it `role: consumer` in the policy's `contracts`.";

function mayBeCopy({ role, was }: ContractChange): boolean {
  return role === 'event' && was !== undefined && was.isEvent && !was.repository.claims(was.contract);
}

function uncheckedBy({ was, is }: ContractChange): Resource['unchecked'] {
  const sides = [was, is].filter((side) => side !== undefined);
  // A copy whose home was read has its answer, and other consumers are nothing to it.
  return sides.some(({ homes }) => homes.length > 0) ? [] : sides.flatMap(({ unchecked }) => unchecked);
}

function isChanged({ relation, changes }: ContractChange): boolean {
  return relation !== 'edited' || changes.length > 0;
}

function risksOf(pair: ContractChange): Impact[] {
  const { relation, role, changes, contract } = pair;
  // What only reads is at risk from its own edits, since its producer may be among the unread.
  if (role === 'consumer' || contract.exposedDirection === 'backward') {
    if (relation === 'added' && role === 'consumer') return [{ pair, backward: 'unknown' }];
    // A field that it takes up may be written as another type.
    const narrowing = changes.filter(
      ({ rule, backward }) => backward !== 'compatible' || rules[rule].edit === 'addition',
    );
    return narrowing.map(({ field }) => ({ pair, field, backward: 'unknown' }));
  }
  if (relation === 'removed' || relation === 'version-removed') return [{ pair, forward: 'unknown' }];
  const hurting = relation === 'next-major' ? [] : changes.filter(mayHurtReaders);
  return hurting.map(({ field }) => ({ pair, field, forward: 'unknown' }));
}
