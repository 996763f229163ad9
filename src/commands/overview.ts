// A repository with those that it links, each surveyed whole: what `status`, `sunsets` and `catalog` show.
import type { Problem } from '../formats/format.js';
import { type Event, eventsIn } from '../model/events.js';
import { readPolicy } from '../policy/read.js';
import type { UsageText } from '../records/consumers/consumer-groups.js';
import type { Repositories } from '../sources/linked.js';
import type { Snapshot } from '../sources/snapshot.js';
import { lazy } from '../support/collections.js';
import { contentsOf, type Survey, surveyOf } from './survey.js';

export interface Member extends Survey {
  /** `OWNER/NAME` of a linked repository. Absent for the one being looked at. */
  name?: string;
  /** Without those that another repository is the home of. */
  events(): Event[];
}

export interface Overview {
  own: Member;
  /** The name by which linked repositories know this one as a consumer. */
  self?: string;
  /** What `work` gives for this repository, and then for each linked one that can be read and shown. */
  gather<Value>(work: (member: Member) => Promise<Value>): Promise<Value[]>;
  /** The linked repositories that could not be read so far, as problems of the policy. */
  unread(): Problem[];
  /** Those that are private, where the result is public. */
  withheld: string[];
}

export async function overviewOf(
  snapshot: Snapshot,
  usage?: UsageText,
  repositories?: Repositories,
): Promise<Overview> {
  const policy = await readPolicy(snapshot, undefined, repositories);
  if (policy.links.length > 0)
    return (await import('./linked-overview.js')).linkedOverview(snapshot, policy, usage, await repositories?.self());
  const survey = await surveyOf(await contentsOf(snapshot, policy), usage);
  const own = { ...survey, events: lazy(() => eventsIn(survey.repository)) };
  return { own, gather: async (work) => [await work(own)], unread: () => [], withheld: [] };
}
