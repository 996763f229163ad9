/** Steps, not time, so that a verdict is the same on every machine. docs/limits.md lists them for users. */
export const STEPS = {
  /** The named types, and the fields and symbols, that one file may declare. */
  types: 10_000,
  members: 100_000,
  /** To check the defaults of one file. */
  defaults: 2_000_000,
  /** To compare two versions of one file. */
  comparison: 3_000_000,
  /** To build the witnesses or the samples of one file, or to read one message. */
  messages: 200_000,
} as const;

export class OverBudget extends Error {}

export class Budget {
  private spent = 0;

  constructor(
    private readonly steps: number,
    private readonly unit = 'steps',
  ) {}

  spend(amount = 1): void {
    this.spent += amount;
    if (this.spent > this.steps) throw new OverBudget(`the limit of ${this.steps.toLocaleString('en')} ${this.unit}`);
  }
}
