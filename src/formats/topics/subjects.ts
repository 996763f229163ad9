// A NATS stream stores what is published to its subjects, so to lose one is to lose those messages.
import { code, listed } from '../../support/words.js';
import type { Difference } from './settings.js';
import type { Statement, Topic } from './topic.js';

/** Undefined where they are not all known. */
function subjectsOf({ name, statements }: Topic): string[] | undefined {
  const [stated, other] = statements.filter(({ setting }) => setting === 'subjects');
  // With none stated, a stream listens on its own name.
  if (!stated) return statements.some(({ setting }) => setting === 'configuration') ? undefined : [name];
  const subjects = [stated.value].flat();
  return !other && !stated.when && subjects.every((each) => typeof each === 'string') ? subjects : undefined;
}

/** `*` stands for one token, and `>` for one or more at the end. */
function covers(pattern: string, subject: string): boolean {
  const [wide, narrow] = [pattern.split('.'), subject.split('.')];
  const fits = (token: string, at: number): boolean =>
    token === '>' ? at < narrow.length : token === narrow[at] || (token === '*' && (narrow[at] ?? '>') !== '>');
  return wide.every(fits) && (wide.at(-1) === '>' || wide.length === narrow.length);
}

/** Undefined where one side's subjects are not known, so that they can only be told from each other. */
export function subjectDifferences(
  before: Topic,
  after: Topic,
  locate?: Statement['locate'],
): Difference[] | undefined {
  const [was, is] = [subjectsOf(before), subjectsOf(after)];
  if (!was || !is) return undefined;
  const lost = was.filter((subject) => !is.some((pattern) => covers(pattern, subject)));
  if (lost.length === 0) return [];
  return [
    {
      rule: 'topic-subject-removed',
      field: 'subjects',
      facts: { lost: lost.toSorted().join() },
      tell: (topic) => `The ${topic} no longer stores all that is published to ${listed(lost.map(code))}.`,
      fix: 'Keep the old subjects beside the new ones until nothing is published to them.',
      locate,
    },
  ];
}
