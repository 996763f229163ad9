import { governingPath } from '../../diff/change.js';
import { eventsLostWith } from '../../diff/consumers.js';
import type { Delta } from '../../diff/delta.js';
import type { Contract } from '../../formats/format.js';
import { namesOf } from '../../model/identity.js';
import { suggestedSunset } from '../../model/lifecycle.js';
import { deprecateCommand, deprecationOf, homeOf, pastable } from '../../model/proposals.js';
import { blanksFor, retirementChecklist } from '../../model/retirement.js';
import { type Reference, referencesOf } from '../../records/references.js';
import { rules } from '../../rules/index.js';
import { code, count } from '../../support/words.js';
import type { Case, Remedy, Ruling } from './ruling.js';

/** An event, a channel or a topic can go, or give up its name, once its whole checklist is met. */
export async function ruleOnRetirement({ delta, violation, impact: { pair }, was }: Case): Promise<Ruling> {
  const { head, today, scope } = delta;
  const stranded = await strandedBy(delta, was.contract, pair.after);
  const resources = [head.resourceOf(was.contract), ...eventsLostWith(delta, was.contract)];
  const checklist = retirementChecklist(was, today, { resources, stranded });
  const missing = checklist.filter(({ done }) => !done);
  const { name } = was.contract;
  if (missing.length === 0) {
    const detail = `${code(name)} was deprecated, its sunset came on ${was.lifecycle.sunset}, and its retirement is recorded.`;
    return {
      checklist: rules[violation.rule].needsDeprecation ? checklist : undefined,
      exemption: { sanction: { by: 'retirement', detail } },
    };
  }
  // Where a retirement is one way out and not the rule, the violation's own fix says more.
  if (!rules[violation.rule].needsDeprecation) return {};
  const refusal = (): Remedy => {
    const { path, heading } = homeOf(was);
    const blanks = blanksFor(was);
    if (was.lifecycle.sunset) {
      return {
        note: `The retirement of ${code(name)} lacks ${missing.length} of its ${count(checklist.length, 'precondition')}.`,
        fix:
          missing[0] === checklist.at(-1)
            ? 'Delete or correct the records that still name it, in this pull request.'
            : missing.every(({ item }) => item.includes('`retirement.'))
              ? 'Answer them in its record, in this pull request.'
              : 'Keep it for now, and first merge what the checklist lacks.',
        record: blanks ? pastable(path, [heading], blanks) : undefined,
      };
    }
    const date = suggestedSunset(today, scope(governingPath(pair)).deprecation.minimumNoticeDays);
    return {
      fix: `Keep it until ${date}, and merge a deprecation: ${deprecateCommand(was)}. Merge the rest of the checklist by then.`,
      record: pastable(path, [{ ...heading, ...deprecationOf(today, date) }], blanks),
    };
  };
  return { checklist, refusal };
}

/** The references that nothing else will answer to, in records whose own event is not gone too. */
async function strandedBy({ base, head }: Delta, old: Contract, after?: Contract): Promise<Reference[]> {
  const { names } = head;
  const references = namesOf(old)
    .flatMap((name) => head.naming(name))
    .filter((each) => base.names.resolve(each).includes(old));
  const eventsOf = ({ record }: Reference): Reference[] =>
    referencesOf(record).filter(({ role, of }) => role === 'subject' && of === 'event');
  await names.learn(references.flatMap(eventsOf));
  return references.filter(
    (reference) =>
      eventsOf(reference).every((event) => names.resolve(event).length > 0) &&
      names.resolve(reference).every((contract) => contract === after),
  );
}
