import { among, and, not, type Term, type TermOf } from '../logic/terms.js';
import { textOf, UNBUILT, type Value } from '../model/values.js';
import type { Judge } from './judge.js';
import { firstOf, isFound, type Literals, type Search } from './outcome.js';

/** Items that fit `value` must number at least `least`, or if it is a cap, fewer. */
type Counter = TermOf<'contains'> & { isCap: boolean };

const MOST_BUILT = 20_000;

export function findArray(literals: Literals, judge: Judge): Search {
  return new ArraySearch(literals, judge).find();
}

class ArraySearch {
  private readonly counters: Counter[];
  private readonly bans: TermOf<'contains'>[];
  private readonly placed: { index: number; value: Term }[];
  private readonly least: number;
  private readonly most: number;
  /** From this index on, all positions are alike. */
  private readonly tail: number;
  private readonly repeats: boolean;
  private readonly isUnique: boolean;

  constructor(
    literals: Literals,
    private readonly judge: Judge,
  ) {
    const [present, denied] = [literals.asserted('at'), literals.denied('contains')];
    this.counters = [
      ...literals.asserted('contains').map((term) => ({ ...term, isCap: false })),
      ...denied.filter(({ least }) => least > 1).map((term) => ({ ...term, isCap: true })),
    ];
    this.bans = denied.filter(({ least }) => least === 1);
    this.placed = [...present, ...literals.denied('at').map(({ index, value }) => ({ index, value: not(value) }))];
    const { least, most } = literals.sizes();
    this.least = Math.max(least, ...present.map(({ index }) => index + 1));
    this.most = most;
    this.tail = Math.max(
      0,
      ...this.placed.map(({ index }) => index + 1),
      ...[...this.counters, ...this.bans].map(({ from }) => from),
    );
    this.repeats = literals.asserted('repeats').length > 0;
    this.isUnique = literals.denied('repeats').length > 0;
  }

  *find(): Search {
    if (this.least > this.most) return 'none';
    for (const { from, value, isCap } of this.counters) {
      // One item that cannot exist settles it, before any work goes into the others.
      if (!isCap && from >= this.tail && (yield and([this.demandAt(from), value])) === 'none') return 'none';
    }
    return yield* this.extend(
      [],
      this.counters.map(() => 0),
      this.repeats ? 2 : 0,
    );
  }

  private demandAt(index: number): Term {
    this.judge.budget.spend(1 + this.placed.length / 16);
    return and([
      ...this.placed.filter((each) => each.index === index).map(({ value }) => value),
      ...this.bans.filter(({ from }) => from <= index).map(({ value }) => not(value)),
    ]);
  }

  /** Decides, position by position, which counters an item serves. `spare` items may be added that serve none. */
  private *extend(demands: readonly Term[], counts: readonly number[], spare: number): Search {
    const index = demands.length;
    const isMet = this.counters.every(({ isCap, least }, each) => isCap || (counts[each] ?? 0) >= least);
    if (isMet && index >= this.tail && index < this.least && !this.counters.some(({ isCap }) => isCap)) {
      return yield* this.pad(demands, counts, spare);
    }
    const ended = isMet && index >= this.least ? yield* this.fill(demands) : 'none';
    if (isFound(ended) || index >= this.most || (isMet && index >= this.least && !this.repeats)) return ended;
    const self = this;
    const longer = yield* firstOf(this.rolesAt(index, counts), function* ({ terms, next }): Search {
      const isIdle =
        index >= Math.max(self.least, self.tail) &&
        self.counters.every(({ isCap }, each) => isCap || next[each] === counts[each]);
      if (isIdle && spare === 0) return 'none';
      const demand = and([self.demandAt(index), ...terms]);
      return (yield demand) === 'none'
        ? 'none'
        : yield* self.extend([...demands, demand], next, spare - Number(isIdle));
    });
    return longer === 'none' ? ended : longer;
  }

  /** Reaches the least length in one move. */
  private *pad(demands: readonly Term[], counts: readonly number[], spare: number): Search {
    const demand = this.demandAt(demands.length);
    const item = yield demand;
    if (!isFound(item)) return item;
    if (this.least <= MOST_BUILT) {
      return yield* this.extend([...demands, ...Array(this.least - demands.length).fill(demand)], counts, spare);
    }
    const start = yield* this.fill(demands);
    if (start === 'none' && !this.repeats) return start;
    return isFound(start) && !this.isUnique ? { value: UNBUILT } : 'unknown';
  }

  private rolesAt(index: number, counts: readonly number[]): { terms: Term[]; next: number[] }[] {
    let roles = [{ terms: [] as Term[], next: [...counts] }];
    for (const [each, { from, value, least, isCap }] of this.counters.entries()) {
      const count = counts[each] ?? 0;
      if (index < from || (!isCap && count >= least)) continue;
      this.judge.budget.spend(roles.length);
      roles = roles.flatMap(({ terms, next }) => {
        const counted = { terms: [...terms, value], next: next.with(each, count + 1) };
        if (!isCap) return [counted, { terms, next }];
        return [{ terms: [...terms, not(value)], next }, ...(count + 1 < least ? [counted] : [])];
      });
    }
    return roles;
  }

  private *fill(demands: readonly Term[]): Search {
    if (this.isUnique) return yield* distinctItems(demands, this.judge);
    if (!this.repeats) return yield* items(demands);
    return yield* firstOf(pairsBelow(demands.length), ([first, second]) => {
      const twin = and([demands[first] as Term, demands[second] as Term]);
      return items(demands.with(first, twin).with(second, twin));
    });
  }
}

function* pairsBelow(length: number): Generator<[number, number]> {
  for (let second = 1; second < length; second++) for (let first = 0; first < second; first++) yield [first, second];
}

function* items(demands: readonly Term[]): Search {
  const value: Value[] = [];
  for (const demand of demands) {
    const item = yield demand;
    if (!isFound(item)) return item;
    value.push(item.value);
  }
  return { value };
}

/** A matching of positions to values: one that finds no free value takes another's, which then looks again. */
function* distinctItems(demands: readonly Term[], judge: Judge): Search {
  const value: Value[] = [];
  let hasDoubt = false;
  function* place(position: number, moved: Set<string>): Search<boolean> {
    const demand = demands[position] as Term;
    judge.budget.spend(value.length / 4);
    const free = yield and([demand, not(among(value))]);
    if (isFound(free) && free.value !== UNBUILT) {
      value[position] = free.value;
      return true;
    }
    hasDoubt ||= free !== 'none';
    for (const [other, taken] of value.entries()) {
      if (demands[other]?.key === demand.key || moved.has(textOf(taken)) || !judge.holds(demand, taken)) continue;
      if (!(yield* place(other, moved.add(textOf(taken))))) continue;
      value[position] = taken;
      return true;
    }
    return false;
  }
  for (const position of demands.keys()) if (!(yield* place(position, new Set()))) return hasDoubt ? 'unknown' : 'none';
  return { value };
}
