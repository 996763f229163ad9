// A reminder's issue and its comments. Every part has a cap, so that the whole fits GitHub's limit.
import type { Sunset } from '../../report/sunsets.js';
import { unique } from '../../support/collections.js';
import type { Day } from '../../support/days.js';
import { code } from '../../support/words.js';
import type { LinkTo } from '../markdown/finding.js';
import { render } from '../markdown/template.js';
import { handlesIn, MOST_MENTIONS } from '../mentions.js';
import page from './reminder.hbs';
import { lagOf, replacementOf, titleOf, whenOf } from './wording.js';

export interface Setting {
  linkTo: LinkTo;
  /** Whether some files could not be read. */
  isPartial: boolean;
}

export const FINISHED =
  'The default branch no longer has this date: the work is done, or the plan was withdrawn. Should it come back, this issue reopens.';

const MOST_CONSUMERS = 40;
const MOST_REASON_CHARACTERS = 2000;

export function issueTitle(sunset: Sunset): string {
  return `${titleOf(sunset)} on ${sunset.date}`;
}

/** It counts no days, so it stays true until the records change. */
export function renderIssue(sunset: Sunset, setting: Setting): string {
  const { reason, location, checklist } = sunset;
  return render(page, {
    ...viewOf(sunset, setting),
    headline: `${issueTitle(sunset)}.`,
    details: {
      reason: reason?.slice(0, MOST_REASON_CHARACTERS),
      replacement: replacementOf(sunset),
      path: code(location.path),
      url: setting.linkTo(location.path, location.line),
    },
    checklist,
  });
}

/** `announced` is the date that the issue gave until now. */
export function renderComment(sunset: Sunset, announced: Day, setting: Setting): string {
  const { date } = sunset;
  const headline =
    announced === date
      ? `${titleOf(sunset)} on ${date}: ${whenOf(sunset)}.`
      : `The date moved from ${announced} to ${date}: ${whenOf(sunset)}.`;
  return render(page, { ...viewOf(sunset, setting), headline });
}

function viewOf({ owner, consumers, nextStep }: Sunset, { isPartial }: Setting): object {
  const owners = handlesIn(owner).slice(0, MOST_MENTIONS);
  const others = unique((consumers ?? []).flatMap((each) => handlesIn(each.owner)));
  const mentioned = others.filter((handle) => !owners.includes(handle)).slice(0, MOST_MENTIONS - owners.length);
  return {
    nextStep,
    isPartial,
    owners: owners.join(' '),
    ownerAsWritten: owner && code(owner),
    isKnown: consumers !== undefined,
    consumers: consumers
      ?.slice(0, MOST_CONSUMERS)
      .map((each) => ({ name: code(each.name), owner: each.owner && code(each.owner), lag: lagOf(each) })),
    moreConsumers: Math.max(0, (consumers?.length ?? 0) - MOST_CONSUMERS),
    consumerOwners: mentioned.join(' '),
  };
}
