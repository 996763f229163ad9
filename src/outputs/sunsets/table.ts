import type { Sunset } from '../../report/sunsets.js';
import { fileAndLine } from '../../support/words.js';
import { oneLine } from '../plain.js';
import type { Style } from '../text/style.js';
import { consumersOf, NO_SUNSETS, subjectOf, whenOf } from './wording.js';

const HEADINGS = ['Date', 'Due', 'What ends', 'Owner', 'Consumers left'];
const WITH_HOMES = [...HEADINGS, 'Repository'];

/** For a terminal: one line for each sunset. */
export function renderTable(sunsets: readonly Sunset[], style: Style): string {
  if (sunsets.length === 0) return NO_SUNSETS;
  const headings = sunsets.some(({ repository }) => repository) ? WITH_HOMES : HEADINGS;
  const rows = sunsets.map((sunset) =>
    [sunset.date, whenOf(sunset), subjectOf(sunset), sunset.owner ?? '-', consumersOf(sunset), homeOf(sunset)]
      .slice(0, headings.length)
      .map((cell) => oneLine(cell.replaceAll('`', ''))),
  );
  const widths = headings.map((heading, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), heading.length),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  const lines = rows
    .map(line)
    .map((text, index) => ((sunsets[index] as Sunset).daysLeft < 0 ? style.paint('red', text) : text));
  return [style.paint('bold', line(headings)), ...lines].join('\n');
}

function homeOf({ repository, readAt }: Sunset): string {
  if (!repository) return 'this one';
  return readAt ? `${repository}, read here in ${fileAndLine(readAt)}` : repository;
}
