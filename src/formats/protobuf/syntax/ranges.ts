import type { Range } from './declarations.js';

/** In order, with those that touch joined. */
export function merged(ranges: readonly Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** `ranges` must be merged. */
export function covers(ranges: readonly Range[], number: number): boolean {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const [from, to] = ranges[middle] as Range;
    if (number < from) high = middle;
    else if (number > to) low = middle + 1;
    else return true;
  }
  return false;
}

/** What is left of `ranges` without `holes`. Both must be merged. */
export function without(ranges: readonly Range[], holes: readonly Range[]): Range[] {
  const left: Range[] = [];
  let next = 0;
  for (const [first, to] of ranges) {
    let from = first;
    for (let hole = holes[next]; hole && hole[0] <= to; hole = holes[++next]) {
      if (hole[0] > from) left.push([from, hole[0] - 1]);
      from = Math.max(from, hole[1] + 1);
      if (hole[1] > to) break;
    }
    if (from <= to) left.push([from, to]);
  }
  return left;
}
