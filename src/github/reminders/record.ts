// What is kept between runs, hidden at the top of a reminder's issue. docs/internals/stored-formats.md describes the format.
import { type Day, isDay } from '../../support/days.js';

export interface ReminderRecord {
  /** The date that the issue gives. */
  date: Day;
  /** How far off it was at the last reminder. */
  daysLeft: number;
  /** How many comments have been posted. */
  comments: number;
  /** A digest of what the issue says. */
  facts: string;
  /** A digest that finds the sunset again when a namesake has changed its key. */
  alias: string;
  /** Where the date and the contract were last seen, or in a consumer's issue, where it was read. */
  files: string[];
  /** The owners that were offered the issue, whether or not they could be assigned. */
  owners: string[];
  finished: boolean;
  /** The id of the repository whose sunset it is. */
  home?: string;
  /** `OWNER/NAME` of the linked repository that set the date, in a consumer's issue. */
  producer?: string;
  /** A digest of each line of text that the action wrote. */
  lines?: string[];
}

export interface Stored {
  id: string;
  /** Absent when it is damaged. */
  record?: ReminderRecord;
  /** A later release wrote it, so this one leaves the issue alone. */
  isNewer?: boolean;
}

const FORMAT = 1;
const HEADING = /^<!-- evolvent:sunset ([0-9a-f]{24}) -->(?:\r?\n<!-- evolvent:record (\{.*\}) -->)?/m;

/** The first two lines of the issue. */
export function writeRecord(id: string, record: ReminderRecord): string {
  // Encoded, a path cannot end the comment.
  const json = JSON.stringify({ format: FORMAT, ...record, files: record.files.map(encodeURIComponent) });
  return `<!-- evolvent:sunset ${id} -->\n<!-- evolvent:record ${json} -->\n`;
}

export function withRecord(body: string, id: string, record: ReminderRecord): string {
  return body.replace(HEADING, () => writeRecord(id, record).trimEnd());
}

export function aroundRecord(body: string): { above: string; below: string } {
  const { index = 0, 0: heading = '' } = HEADING.exec(body) ?? {};
  return { above: body.slice(0, index), below: body.slice(index + heading.length) };
}

/** Undefined when the text is no reminder. */
export function readRecord(body: string): Stored | undefined {
  const [, id, json = ''] = HEADING.exec(body) ?? [];
  if (!id) return undefined;
  try {
    const stored = JSON.parse(json);
    const { format, date, daysLeft, comments, facts, alias, files: paths = [], owners, finished, home } = stored;
    if (format > FORMAT) return { id, isNewer: true };
    const isWhole = isDay(date) && [daysLeft, comments].every(Number.isInteger) && Array.isArray(owners);
    const files = paths.map(decodeURIComponent);
    const lines = Array.isArray(stored.lines) ? stored.lines : undefined;
    const producer = typeof stored.producer === 'string' ? stored.producer : undefined;
    const record = { date, daysLeft, comments, facts, alias, files, owners, finished, home, producer, lines };
    return isWhole ? { id, record } : { id };
  } catch {
    return { id };
  }
}

/** The first line of a comment. A run that repeats an interrupted one makes the same, and so finds the comment. */
export function commentMarker(number: number, occasion: string): string {
  return `<!-- evolvent:reminder ${FORMAT} ${number} ${occasion} -->`;
}
