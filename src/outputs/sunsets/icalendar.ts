// RFC 5545.
import type { Sunset } from '../../report/sunsets.js';
import type { Day } from '../../support/days.js';
import { oneLine } from '../plain.js';
import { consumersOf, idOf, replacementOf, titleOf } from './wording.js';

const MOST_LINE_BYTES = 75;

/** A calendar must hold at least one component, and this one shows nothing. */
const FILLER = component('VTIMEZONE', [
  'TZID:UTC',
  ...component('STANDARD', ['DTSTART:19700101T000000', 'TZOFFSETFROM:+0000', 'TZOFFSETTO:+0000']),
]);

/** One all-day entry for each sunset. Every line ends in CRLF, the last one too. */
export function renderICalendar(sunsets: readonly Sunset[], today: Day): string {
  const entries = sunsets.flatMap((sunset) => entryOf(sunset, today));
  const heading = ['VERSION:2.0', 'PRODID:-//Evolvent//Sunsets//EN', 'X-WR-CALNAME:Sunsets'];
  return component('VCALENDAR', [...heading, ...(entries.length > 0 ? entries : FILLER)])
    .map((line) => `${folded(line)}\r\n`)
    .join('');
}

function entryOf(sunset: Sunset, today: Day): string[] {
  const { date, reason, owner, nextStep, location, repository, readAt } = sunset;
  const description = [
    reason && `Reason: ${reason}`,
    `Replacement: ${replacementOf(sunset)}`,
    owner && `Owner: ${owner}`,
    `Consumers left: ${consumersOf(sunset)}`,
    `Next step: ${nextStep}`,
    `Set in: ${location.path}${repository ? ` of ${repository}` : ''}`,
    readAt && `Read here in: ${readAt.path}`,
  ];
  return component('VEVENT', [
    `UID:${idOf(sunset)}@evolvent`,
    `DTSTAMP:${today.replaceAll('-', '')}T000000Z`,
    `DTSTART;VALUE=DATE:${date.replaceAll('-', '')}`,
    'DURATION:P1D',
    `SUMMARY:${escaped(titleOf(sunset))}`,
    `DESCRIPTION:${description.flatMap((line) => (line ? escaped(line) : [])).join('\\n')}`,
    'TRANSP:TRANSPARENT',
  ]);
}

function component(name: string, lines: readonly string[]): string[] {
  return [`BEGIN:${name}`, ...lines, `END:${name}`];
}

function escaped(sentence: string): string {
  return oneLine(sentence.replaceAll('`', '').trim()).replace(/[\\;,]/g, '\\$&');
}

/** The limit counts bytes, and a fold must not split a character. */
function folded(line: string): string {
  let [text, used] = ['', 0];
  for (const character of line) {
    const size = Buffer.byteLength(character);
    if (used + size > MOST_LINE_BYTES) [text, used] = [`${text}\r\n `, 1];
    text += character;
    used += size;
  }
  return text;
}
