import type { CatalogSunset } from '../../../report/catalog.js';
import { groupBy } from '../../../support/collections.js';
import type { Day } from '../../../support/days.js';
import { count } from '../../../support/words.js';

const SOON = 30;

/** Months in order, with today in its place among them. */
export function timelineView(sunsets: readonly CatalogSunset[], today: Day): object {
  const { format } = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
  const monthsOf = (some: readonly CatalogSunset[]): object[] =>
    Array.from(
      groupBy(some, ({ date }) => format(Date.parse(date))),
      ([month, due]) => ({ month, entries: due.map(entryOf) }),
    );
  return {
    today,
    isEmpty: sunsets.length === 0,
    past: monthsOf(sunsets.filter(({ daysLeft }) => daysLeft < 0)),
    coming: monthsOf(sunsets.filter(({ daysLeft }) => daysLeft >= 0)),
  };
}

function entryOf(sunset: CatalogSunset): object {
  const { kind, daysLeft, consumers } = sunset;
  const days = count(Math.abs(daysLeft), 'day');
  return {
    ...sunset,
    kind: kind.replace('-', ' '),
    when: daysLeft === 0 ? 'today' : daysLeft < 0 ? `${days} ago` : `in ${days}`,
    urgency: daysLeft < 0 ? 'breaking' : daysLeft <= SOON ? 'dangerous' : 'later',
    consumersAreKnown: consumers !== undefined,
  };
}
