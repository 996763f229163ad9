/** A calendar day in UTC, as YYYY-MM-DD. Days order as text. */
export type Day = string;
export declare function dayOf(moment: Date | number): Day;
export declare function isDay(text: unknown): text is Day;
export declare function addDays(day: Day, days: number): Day;
export declare function daysBetween(from: Day, to: Day): number;
