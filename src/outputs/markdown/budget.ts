/** Something to show, in a short form and perhaps a long one. `shown` is what it was given room for. */
export interface Slot {
  short(): string;
  long?(): string;
  shown?: { text: string; isLong: boolean };
}

export const sizeOf = (text: string): number => Buffer.byteLength(text);

/** What stands between two slots. */
const GAP = 2;
/** Of the first few that block, and of each other section, so that no section is crowded out. */
const LEADING = 10;

/** Shares `room` bytes among sections, the most pressing first: every short form comes before most long ones. */
export function allot(sections: readonly (readonly Slot[])[], room: number): void {
  let left = room;
  const give = (slot: Slot, isLong: boolean): boolean => {
    if (slot.shown && (slot.shown.isLong || !isLong)) return true;
    const text = isLong ? slot.long?.() : slot.short();
    if (text === undefined) return true;
    const cost = sizeOf(text) - (slot.shown ? sizeOf(slot.shown.text) : -GAP);
    if (cost > left) return false;
    left -= cost;
    slot.shown = { text, isLong };
    return true;
  };
  const leading = sections.map((slots) => slots.slice(0, LEADING));
  for (const slot of sections.flat()) slot.shown = undefined;
  for (const slot of leading[0] ?? []) give(slot, true) || give(slot, false);
  for (const slots of [...leading, ...sections]) slots.every((slot) => give(slot, false));
  for (const slots of sections) slots.every((slot) => slot.shown && give(slot, true));
}
