// Which of a calendar's dates are this repository's business. Nobody needs to write to another's issues.
import type { Owners } from '../../records/owners.js';
import type { Sunset } from '../../report/sunsets.js';
import { isSameRepository } from '../../sources/linked.js';
import { unique } from '../../support/collections.js';
import type { Location } from '../../support/vocabulary.js';
import { code, listed } from '../../support/words.js';

export interface Here {
  /** `OWNER/NAME`. */
  name?: string;
  owners: Owners;
}

/** Its own sunsets, and those of what it reads from linked repositories, told from the consumer's side. */
export function concerning(here: Here, sunsets: readonly Sunset[]): Sunset[] {
  return sunsets.flatMap((sunset) => {
    if (!sunset.repository) return sunset;
    return sunset.readAt ? forConsumer(sunset, sunset.readAt, here) : [];
  });
}

/** The producer's checklist and the other consumers are the producer's to follow up. */
function forConsumer(sunset: Sunset, readAt: Location, here: Here): Sunset {
  const ours = sunset.consumers?.filter(({ repository }) => repository && isSameRepository(repository, here.name));
  const owner = unique(ours?.flatMap((each) => each.owner ?? []) ?? []).join(' ') || here.owners(readAt.path);
  return { ...sunset, owner, consumers: undefined, checklist: [], nextStep: nextStepOf(sunset, readAt) };
}

function nextStepOf(sunset: Sunset, readAt: Location): string {
  const { kind, name, date, daysLeft, replacement, owner, repository = '' } = sunset;
  const what = kind === 'dual-publish' ? `the old side of ${code(name)}` : code(name);
  return [
    `Stop reading ${what} ${daysLeft < 0 ? 'now' : `before ${date}`}, and take it out of ${code(readAt.path)}.`,
    ...(replacement.length > 0 ? [`Read ${listed(replacement.map(code))} instead.`] : []),
    `If that takes longer, ask ${owner ? `${code(owner)} of ` : ''}${code(repository)} for a later date.`,
  ].join(' ');
}
