import { multiple, type TermOf } from '../logic/terms.js';
import { Decimal, type Numeric } from '../model/decimal.js';
import { textOf } from '../model/values.js';
import type { Judge } from './judge.js';
import { isFound, Literals, type Outcome } from './outcome.js';

interface Bound {
  limit: Decimal;
  inclusive: boolean;
}

/** How many fitting numbers are tried for one on which validators that use doubles agree. */
const TRIES = 40;

export function findNumber(literals: Literals, judge: Judge): Outcome {
  const nearest = nearestNumber(literals, judge);
  if (!isFound(nearest) || Math.abs(Number(nearest.value)) <= Number.MAX_SAFE_INTEGER) return nearest;
  // Just past a 64-bit bound, doubles see no difference. A round number shows it to every validator.
  const step = new Decimal(1n, 2 - String(Decimal.of(nearest.value as Numeric)).replace('-', '').length);
  const round = nearestNumber(new Literals([...literals.all, multiple(step)]), judge);
  return isFound(round) ? round : nearest;
}

function nearestNumber(literals: Literals, { budget }: Judge): Outcome {
  const low = tightest(literals.asserted('above'), 1);
  const high = tightest(literals.denied('above'), -1);
  const steps = literals.asserted('multiple').map(({ step }) => Decimal.of(step));
  const avoided = literals.denied('multiple').map(({ step }) => Decimal.of(step));
  const excluded = literals.denied('among');
  const order = low && high ? low.limit.compare(high.limit) : -1;
  if (order > 0 || (order === 0 && !(low?.inclusive && high?.inclusive))) return 'none';

  const onGrid = (grid: Decimal): Outcome => {
    budget.spend(1 + grid.scale);
    if (avoided.some((step) => grid.isMultipleOf(step))) return 'none';
    let first: Outcome = 'none';
    let tries = 0;
    for (const factor of factorsOf(grid, low, high)) {
      budget.spend();
      const exact = grid.times(factor);
      const value = exact.simplest();
      if (avoided.some((step) => exact.isMultipleOf(step))) continue;
      if (excluded.some(({ values }) => values.has(textOf(value)))) continue;
      if (first === 'none') first = { value };
      const divides = (step: Decimal): boolean => Number.isInteger(Number(value) / Number(step.toString()));
      if (typeof value === 'number' && steps.every(divides) && !avoided.some(divides)) return { value };
      if (++tries > TRIES) break;
    }
    return first;
  };

  if (steps.length > 0) return onGrid(steps.reduce((a, b) => a.leastCommonMultiple(b)));
  // Between two different bounds, some finer grid always has a number.
  for (let scale = 0; ; scale++) {
    for (const digits of scale === 0 ? [1n] : [5n, 1n]) {
      const outcome = onGrid(new Decimal(digits, scale));
      if (outcome !== 'none') return outcome;
    }
    if (order === 0 && scale > Math.max(low?.limit.scale ?? 0, ...avoided.map((step) => step.scale))) return 'none';
  }
}

/** `side` is 1 for lower bounds, and -1 for the denied ones, which are upper bounds. */
function tightest(terms: readonly TermOf<'above'>[], side: 1 | -1): Bound | undefined {
  return terms
    .map(({ limit, inclusive }) => ({ limit: Decimal.of(limit), inclusive: inclusive === (side === 1) }))
    .sort((a, b) => side * b.limit.compare(a.limit) || Number(a.inclusive) - Number(b.inclusive))[0];
}

/** The whole numbers that put the grid within the bounds, from the nearest to 1 outwards. */
function* factorsOf(grid: Decimal, low?: Bound, high?: Bound): Generator<bigint> {
  const isOn = ({ limit }: Bound): boolean => limit.isMultipleOf(grid);
  const first = low && low.limit.floorDivide(grid) + (isOn(low) && low.inclusive ? 0n : 1n);
  const last = high && high.limit.floorDivide(grid) - (isOn(high) && !high.inclusive ? 1n : 0n);
  const isWithin = (factor: bigint): boolean => factor >= (first ?? factor) && factor <= (last ?? factor);
  const start = [1n, first !== undefined && first > 1n ? first : last].find(
    (each) => each !== undefined && isWithin(each),
  );
  if (start === undefined) return;
  for (let [up, down] = [start, start - 1n]; isWithin(up) || isWithin(down); up++, down--) {
    if (isWithin(up)) yield up;
    if (isWithin(down)) yield down;
  }
}
