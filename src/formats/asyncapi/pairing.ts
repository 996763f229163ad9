import { groupBy } from '../../support/collections.js';

/** Keeps the work linear when thousands of items share a sign. One that is left unpaired counts as removed. */
const MOST_CANDIDATES = 100;

type Choice<Item> = (old: Item, free: Item[]) => Item | undefined;

/** Pairs old items with new ones, by one sign after another. */
export class Pairing<Item> {
  readonly pairs = new Map<Item, Item>();
  private readonly open: Set<Item>;
  private readonly free: Set<Item>;

  constructor(
    before: readonly Item[],
    after: readonly Item[],
    private readonly allows = (_old: Item, _next: Item): boolean => true,
  ) {
    this.open = new Set(before);
    this.free = new Set(after);
  }

  /** Pairs those that are left and have the same sign; `choose` picks one of the candidates, or none. */
  by(signOf: (item: Item) => string | undefined, choose: Choice<Item> = (_old, [first]) => first): this {
    if (this.open.size === 0 || this.free.size === 0) return this;
    const groups = new Map(Array.from(groupBy(this.free, signOf), ([sign, items]) => [sign, new Set(items)]));
    groups.delete(undefined);
    for (const old of this.open) {
      const alike = groups.get(signOf(old)) ?? new Set();
      const next = choose(old, this.candidatesFor(old, alike));
      if (next === undefined) continue;
      alike.delete(next);
      this.add(old, next);
    }
    return this;
  }

  add(old: Item, next: Item): void {
    this.pairs.set(old, next);
    this.open.delete(old);
    this.free.delete(next);
  }

  private candidatesFor(old: Item, alike: ReadonlySet<Item>): Item[] {
    const candidates: Item[] = [];
    for (const item of alike) if (this.allows(old, item) && candidates.push(item) === MOST_CANDIDATES) break;
    return candidates;
  }
}

/** The candidate that shares the largest part of its words with `old`, if that part is more than `least`. */
export function mostAlike<Item>(
  old: Item,
  free: readonly Item[],
  wordsOf: (item: Item) => string[],
  least: number,
): Item | undefined {
  const own = new Set(wordsOf(old));
  let best: { item?: Item; share: number } = { share: least };
  for (const item of free) {
    const theirs = wordsOf(item);
    const share = theirs.filter((word) => own.has(word)).length / Math.max(own.size, theirs.length);
    if (share > best.share) best = { item, share };
  }
  return best.item;
}
