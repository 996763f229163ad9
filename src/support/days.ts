/** A calendar day in UTC, as YYYY-MM-DD. Days order as text. */
export type Day = string;

const MILLISECONDS_A_DAY = 86_400_000;

export function dayOf(moment: Date | number): Day {
  return new Date(moment).toISOString().slice(0, 10);
}

export function isDay(text: unknown): text is Day {
  if (typeof text !== 'string' || !/^\d{4}-\d{2}-\d{2}$/.test(text)) return false;
  const moment = Date.parse(text);
  return !Number.isNaN(moment) && dayOf(moment) === text;
}

export function addDays(day: Day, days: number): Day {
  return dayOf(Date.parse(day) + days * MILLISECONDS_A_DAY);
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / MILLISECONDS_A_DAY;
}
