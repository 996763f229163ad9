// A mention is a comment of its own, since one that is edited into the report may notify nobody, or again on each run.
import { MOST_MENTIONS } from '../../outputs/mentions.js';
import { ownersHitBy, renderNotice } from '../../outputs/override/notice.js';
import type { OverrideStatus } from '../../outputs/override/status.js';
import { unique } from '../../support/collections.js';
import type { GitHub } from '../client.js';
import { ownComments, saveComment } from '../comments.js';
import { GitHubError } from '../failures.js';

/** The rest of the line lists who was told, with no `@`. */
const MARKER = '<!-- evolvent:notice ';

/** Mentions each affected owner once on a pull request. Gives what kept it from that, which the next run makes up for. */
export async function tellOwners(
  github: GitHub,
  issue: number,
  { granted, reason }: OverrideStatus,
): Promise<GitHubError | undefined> {
  try {
    for (const grant of granted.filter(({ kind }) => kind === 'override')) {
      const owners = unique(grant.findings.flatMap(ownersHitBy));
      if (owners.length === 0) continue;
      const earlier = await ownComments(github, issue, MARKER);
      const told = new Set(earlier.flatMap(({ body }) => body.slice(MARKER.length, body.indexOf(' -->')).split(' ')));
      const untold = owners.filter((owner) => !told.has(owner.slice(1))).slice(0, MOST_MENTIONS);
      if (untold.length === 0) continue;
      const marker = `${MARKER}${untold.map((owner) => owner.slice(1)).join(' ')} -->`;
      const body = `${marker}\n${renderNotice(grant, untold, reason)}`;
      await saveComment(github, { issue, marker, seen: [], lookAgain: false, body });
    }
    return undefined;
  } catch (error) {
    if (error instanceof GitHubError) return error;
    throw error;
  }
}
