const MOST_DIGITS = 1000;

/** A number exactly as written: `digits` × 10^-`scale`. Doubles would make 0.3 no multiple of 0.1. */
export class Decimal {
  readonly digits: bigint;
  readonly scale: number;

  constructor(digits: bigint, scale = 0) {
    let [whole, places] = scale < 0 ? [digits * 10n ** BigInt(-scale), 0] : [digits, scale];
    for (; places > 0 && whole % 10n === 0n; places--) whole /= 10n;
    this.digits = whole;
    this.scale = places;
  }

  static parse(text: string): Decimal | undefined {
    const [, sign, whole = '', fraction = '', exponent = '0'] =
      /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
    const scale = fraction.length - Number(exponent);
    if (whole + fraction === '' || text.length + Math.abs(scale) > MOST_DIGITS) return undefined;
    return new Decimal(BigInt(sign + whole + fraction), scale);
  }

  static of(value: Numeric): Decimal {
    if (value instanceof Decimal) return value;
    return Number.isSafeInteger(value) ? new Decimal(BigInt(value)) : (Decimal.parse(String(value)) as Decimal);
  }

  compare(other: Decimal): number {
    const [a, b] = this.alignedWith(other);
    return a < b ? -1 : Number(a > b);
  }

  times(factor: bigint): Decimal {
    return new Decimal(this.digits * factor, this.scale);
  }

  isMultipleOf(step: Decimal): boolean {
    const [a, b] = this.alignedWith(step);
    return a % b === 0n;
  }

  /** How many whole steps fit, rounded down. */
  floorDivide(step: Decimal): bigint {
    const [a, b] = this.alignedWith(step);
    return a / b - (a % b < 0n ? 1n : 0n);
  }

  leastCommonMultiple(other: Decimal): Decimal {
    const [a, b] = this.alignedWith(other);
    let [divisor, rest] = [a, b];
    while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
    return new Decimal((a / divisor) * b, Math.max(this.scale, other.scale));
  }

  /** A plain number wherever that prints as the same value. */
  simplest(): Numeric {
    const double = Number(this.toString());
    return Number.isFinite(double) && Decimal.of(double).compare(this) === 0 ? double : this;
  }

  toString(): string {
    const text = String(this.digits < 0n ? -this.digits : this.digits).padStart(this.scale + 1, '0');
    const point = text.length - this.scale;
    return `${this.digits < 0n ? '-' : ''}${text.slice(0, point)}${this.scale > 0 ? '.' : ''}${text.slice(point)}`;
  }

  private alignedWith(other: Decimal): [bigint, bigint] {
    const shift = 10n ** BigInt(Math.abs(this.scale - other.scale));
    return this.scale < other.scale ? [this.digits * shift, other.digits] : [this.digits, other.digits * shift];
  }
}

export type Numeric = number | Decimal;

export function compareNumbers(a: Numeric, b: Numeric): number {
  if (typeof a === 'number' && typeof b === 'number') return Math.sign(a - b);
  return Decimal.of(a).compare(Decimal.of(b));
}
