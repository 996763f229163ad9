import type { SchemaValidateFunction } from 'ajv';
import { Ajv2020, type ErrorObject, type Options, type ValidateFunction } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { cached } from '../../../support/collections.js';
import { formatTerm } from '../logic/formats.js';
import { identityOf } from '../model/identity.js';
import type { Library } from '../model/library.js';
import { named, type Schema } from '../model/schema.js';
import { Allowance } from '../solver/budget.js';
import { Judge } from '../solver/judge.js';
import { unitOf } from './unit.js';

export interface Verdict {
  errors: ErrorObject[];
  /** The value met something that could not be checked, and which was taken to allow it. */
  isPartial: boolean;
  /** The work that it took. */
  steps: number;
}

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  addUsedSchema: false,
  logger: false,
  allErrors: true,
  ownProperties: true,
  inlineRefs: false,
};
/** The formats that ajv lacks, and `url`, whose pattern there backtracks. */
const OWN_FORMATS = ['url', 'iri', 'iri-reference', 'idn-email'];

const validators = new WeakMap<Library, Validator>();

/**
 * ajv, made safe for schemas from a pull request: its patterns never backtrack, and its work is bounded.
 * A schema is compiled when a value first reaches it, and once for all that are alike.
 */
export class Validator {
  private readonly allowance = new Allowance({ free: 10_000, most: 300_000, reserve: 1_500_000 });
  private readonly judge = new Judge(this.allowance.budget);
  private readonly compiled = new Map<string, ValidateFunction>();
  private readonly ajv: Ajv2020;
  private isPartial = false;

  private constructor() {
    const regExp = (source: string): { test(text: string): boolean; toString(): string } => ({
      test: (text) => this.judge.patterns.test(text, source) ?? this.letPass(),
      toString: () => source,
    });
    const format = (name: string) => (text: string) => this.judge.holds(formatTerm(name), text) === true;
    this.ajv = new Ajv2020({
      ...OPTIONS,
      code: { optimize: false, regExp: Object.assign(regExp, { code: 'pattern' }) },
      formats: { ...fullFormats, ...Object.fromEntries(OWN_FORMATS.map((name) => [name, format(name)])) },
    });
    const descend: SchemaValidateFunction = (inner: () => Schema, value, _parent, context) => {
      const errors = this.errorsOf(inner(), value, context);
      descend.errors = errors;
      return errors.length === 0;
    };
    this.ajv.addKeyword({ keyword: 'inner', validate: descend });
    this.ajv.addKeyword({ keyword: 'counted', errors: false, validate: () => this.count() });
    this.ajv.addKeyword({ keyword: 'unchecked', errors: false, validate: () => this.letPass() });
  }

  static of(library: Library): Validator {
    return cached(validators, library, () => new Validator());
  }

  /** Undefined when ajv could not finish: it gives up on some valid schemas, and is stopped on costly ones. */
  check(schema: Schema, message: unknown): Verdict | undefined {
    this.isPartial = false;
    try {
      return this.allowance.grant(() => {
        const { budget } = this.judge;
        const granted = budget.left;
        const errors = this.errorsOf(schema, message);
        return { errors, isPartial: this.isPartial, steps: granted - budget.left };
      });
    } catch {
      return undefined;
    }
  }

  private errorsOf(schema: Schema, value: unknown, context?: Parameters<ValidateFunction>[1]): ErrorObject[] {
    const validate = cached(this.compiled, identityOf(schema), () => {
      const unit = unitOf(schema, this.judge.budget);
      // ajv's tracking of evaluated properties can throw, so it is on only where a schema needs it.
      this.ajv.opts.unevaluated = unit.needsTracking;
      return this.ajv.compile(unit.schema);
    });
    const errors = validate(value, context) ? [] : (validate.errors ?? []);
    this.judge.budget.spend(1 + errors.length + named(schema, 'properties').size / 8);
    return errors;
  }

  private count(): true {
    this.judge.budget.spend(10);
    return true;
  }

  private letPass(): true {
    this.isPartial = true;
    return true;
  }
}
