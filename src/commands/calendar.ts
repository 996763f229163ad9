// The sunsets of a repository and of those that it links, as one list.
import type { UsageText } from '../records/consumers/consumer-groups.js';
import type { Sunset, Sunsets } from '../report/sunsets.js';
import type { Repositories } from '../sources/linked.js';
import type { Snapshot } from '../sources/snapshot.js';
import { compareText, groupBy, unique } from '../support/collections.js';
import type { Day } from '../support/days.js';
import type { Committed } from './field-sunsets.js';
import { type Overview, overviewOf } from './overview.js';
import { sunsetsIn } from './sunsets.js';

export interface CalendarOptions {
  today: Day;
  usage?: UsageText;
  committed?: Committed;
  repositories?: Repositories;
}

export async function findSunsets(snapshot: Snapshot, options: CalendarOptions): Promise<Sunsets> {
  const { today, usage, committed, repositories } = options;
  return calendarOf(await overviewOf(snapshot, usage, repositories), today, committed);
}

export async function calendarOf(overview: Overview, today: Day, committed?: Committed): Promise<Sunsets> {
  const { self, withheld } = overview;
  const parts = await overview.gather(async ({ name, ...survey }) => ({
    name,
    ...(await (name ? sunsetsIn(survey, today, undefined, self) : sunsetsIn(survey, today, committed))),
  }));
  const all = parts.flatMap(({ name, sunsets }) =>
    sunsets.map((each) => (name ? { ...each, repository: name } : each)),
  );
  const elsewhere = parts.flatMap(({ name: repository, problems }) =>
    repository ? problems.map(({ path, line, message }) => ({ repository, path, line, message })) : [],
  );
  const problems = [...(parts[0]?.problems ?? []), ...overview.unread(), ...hiddenHomes(overview)];
  return {
    sunsets: eachOnce(all).sort((a, b) => compareText(a.date, b.date) || compareText(a.key, b.key)),
    problems,
    ...(elsewhere.length > 0 && { problemsElsewhere: elsewhere }),
    ...(withheld.length > 0 && { withheld }),
  };
}

/** A mark travels with its file, so namesakes with no known home can tell one sunset twice. */
function eachOnce(sunsets: readonly Sunset[]): Sunset[] {
  return Array.from(groupBy(sunsets, ({ key }) => key).values()).flatMap((alike) =>
    Array.from(groupBy(alike, ({ date }) => date).values(), ([sunset], at) =>
      at === 0 ? sunset : { ...sunset, key: `${sunset.key}@${sunset.repository}` },
    ),
  );
}

/** Other teams' broken files are their own to mend, unless one may be the home of something that is read here. */
function hiddenHomes({ own: { contracts, repository } }: Overview): Sunsets['problems'] {
  const { unread } = repository.linked;
  return contracts.flatMap((contract) => {
    const invalid = repository.resourceOf(contract).unchecked.filter((each) => !unread.includes(each));
    if (invalid.length === 0 || repository.claims(contract)) return [];
    return unique(invalid.map(({ message }) => message)).map((message) => ({ path: contract.path, message }));
  });
}
