/** Work is counted in steps, not time, so that a verdict is the same on every machine. */
export class Budget {
  constructor(public left: number) {}

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left < 0) throw new TooCostly();
  }
}

class TooCostly extends Error {}

/** Undefined when the work ran out of budget, or nested past what the stack holds. */
export function withinLimits<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooCostly || error instanceof RangeError) return undefined;
    throw error;
  }
}
