// The one way in which text from the repository becomes a mention.
import { unique } from '../support/collections.js';

/** GitHub notifies no more for one text. */
export const MOST_MENTIONS = 50;

/** `@user` or `@org/team`, with nothing in it that Markdown could take for emphasis. */
const HANDLE = /^(?=.{2,140}$)@[a-z\d]+(?:(?:-+|_)[a-z\d]+)*(?:\/[a-z\d]+(?:(?:-+|_)[a-z\d]+)*)?$/i;
const MOST_ASSIGNEES = 10;

/** A bare name such as `platform` is left out: it could be a stranger's login. */
export function handlesIn(owner = ''): string[] {
  return unique(owner.split(/[\s,]+/).filter((word) => HANDLE.test(word)));
}

/** Teams cannot be assigned. */
export function assigneesOf({ owner }: { owner?: string }): string[] {
  const users = handlesIn(owner).filter((handle) => !handle.includes('/'));
  return users.slice(0, MOST_ASSIGNEES).map((handle) => handle.slice(1));
}
