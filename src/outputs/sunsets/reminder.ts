// A reminder's issue and its comments. Every part has a cap, so that the whole fits GitHub's limit.
import type { Sunset } from '../../report/sunsets.js';
import { unique } from '../../support/collections.js';
import type { Day } from '../../support/days.js';
import { code } from '../../support/words.js';
import { codeSpan } from '../markdown/escape.js';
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

const MOST_CONSUMERS = 40;
const MOST_REASON_CHARACTERS = 2000;

/** `producer` is the linked repository that set the date, in a consumer's issue. */
export function finishedText(producer?: string): string {
  const cause = producer
    ? `The default branch no longer reads this, or ${codeSpan(producer)} has removed it or withdrawn the date.`
    : 'The default branch no longer has this date: the work is done, or the plan was withdrawn.';
  return `${cause} Should it come back, this issue reopens.`;
}

export function issueTitle(sunset: Sunset): string {
  return `${titleOf(sunset)} on ${sunset.date}`;
}

/** It counts no days, so it stays true until the records change. */
export function renderIssue(sunset: Sunset, setting: Setting): string {
  const { reason, location, checklist, repository, readAt } = sunset;
  const { path, line } = readAt ?? location;
  return render(page, {
    ...viewOf(sunset, setting),
    headline: `${issueTitle(sunset)}.`,
    details: {
      reason: reason?.slice(0, MOST_REASON_CHARACTERS),
      replacement: replacementOf(sunset),
      setThere: repository && `${code(location.path)} of ${code(repository)}`,
      path: code(path),
      url: setting.linkTo(path, line),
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

function viewOf({ owner, consumers, nextStep, repository }: Sunset, { isPartial }: Setting): object {
  const owners = handlesIn(owner).slice(0, MOST_MENTIONS);
  const others = unique((consumers ?? []).flatMap((each) => handlesIn(each.owner)));
  const mentioned = others.filter((handle) => !owners.includes(handle)).slice(0, MOST_MENTIONS - owners.length);
  return {
    nextStep,
    isPartial,
    owners: owners.join(' '),
    ownerAsWritten: owner && code(owner),
    isKnown: consumers !== undefined,
    isOwn: !repository,
    consumers: consumers
      ?.slice(0, MOST_CONSUMERS)
      .map((each) => ({ name: code(each.name), owner: each.owner && code(each.owner), lag: lagOf(each) })),
    moreConsumers: Math.max(0, (consumers?.length ?? 0) - MOST_CONSUMERS),
    consumerOwners: mentioned.join(' '),
  };
}
