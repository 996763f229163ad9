import type { Sunset, Sunsets } from '../../report/sunsets.js';
import { groupBy } from '../../support/collections.js';
import { code } from '../../support/words.js';
import { allot, type Slot, sizeOf } from '../markdown/budget.js';
import type { LinkTo } from '../markdown/finding.js';
import { render } from '../markdown/template.js';
import page from './timeline.hbs';
import row from './timeline-row.hbs';
import { consumersOf, NO_SUNSETS, subjectOf, whenOf } from './wording.js';

export interface IssueCell {
  /** Absent until it is opened. */
  number?: number;
  url: string;
  deed?: string;
}

interface TimelineOptions {
  /** Sentences on what the run did. */
  notes: readonly string[];
  /** By a sunset's key. */
  issues: ReadonlyMap<string, IssueCell>;
  linkTo: LinkTo;
  maxBytes: number;
}

/** A taller chart cannot be taken in. */
const MOST_CHARTED = 40;
const MOST_LABEL_CHARACTERS = 70;
const MOST_PROBLEMS = 20;
const MOST_SENTENCE_CHARACTERS = 1000;

/** The job summary: a chart of the soonest dates, and a table of all that fit. */
export function renderTimeline({ sunsets, problems }: Sunsets, options: TimelineOptions): string {
  const slots: Slot[] = sunsets.map((sunset) => ({ short: () => rowOf(sunset, options) }));
  const view = {
    notes: sunsets.length > 0 ? options.notes : [NO_SUNSETS, ...options.notes],
    problems: problems
      .slice(0, MOST_PROBLEMS)
      .map(({ path, message }) => `${code(path)}: ${message.slice(0, MOST_SENTENCE_CHARACTERS)}`),
    moreProblems: Math.max(0, problems.length - MOST_PROBLEMS),
    chart: sunsets.length > 0 && chartOf(sunsets.slice(0, MOST_CHARTED)),
    charted: sunsets.length > MOST_CHARTED && MOST_CHARTED,
  };
  allot([slots], options.maxBytes - sizeOf(render(page, { ...view, leftOut: sunsets.length })));
  const rows = slots.flatMap(({ shown }) => shown?.text ?? []);
  return render(page, { ...view, rows: rows.join('\n'), leftOut: sunsets.length - rows.length });
}

function rowOf(sunset: Sunset, { issues, linkTo }: TimelineOptions): string {
  const { key, date, owner, location, repository, readAt } = sunset;
  const place = repository ? readAt : location;
  return render(row, {
    date,
    when: whenOf(sunset),
    subject: subjectOf(sunset) + (repository ? ` of ${code(repository)}` : ''),
    url: place && linkTo(place.path, place.line),
    owner: owner && code(owner),
    consumers: consumersOf(sunset),
    issue: issues.get(key),
  });
}

function chartOf(sunsets: readonly Sunset[]): string {
  const sections = groupBy(sunsets, ({ daysLeft }) => (daysLeft < 0 ? 'Overdue' : 'Ahead'));
  const lines = [...sections].flatMap(([name, members]) => [`section ${name}`, ...members.map(milestoneOf)]);
  return ['gantt', 'dateFormat YYYY-MM-DD', 'axisFormat %Y-%m-%d', ...lines].join('\n  ');
}

/** Mermaid's gantt has no quoting. A label keeps only harmless characters, and its first word is ours, so no keyword. */
function milestoneOf(sunset: Sunset): string {
  const words = subjectOf(sunset).match(/[\p{L}\p{N}._/-]+/gu) ?? [];
  const label = [...words.join(' ')].slice(0, MOST_LABEL_CHARACTERS).join('');
  return `${label} :milestone, ${sunset.daysLeft < 0 ? 'crit, ' : ''}${sunset.date}, 0d`;
}
