import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { cached } from '../../../support/collections.js';
import { formatTerm, isKnownFormat } from '../logic/formats.js';
import { Decimal } from '../model/decimal.js';
import { identityOf } from '../model/identity.js';
import { LISTED, NAMED, type Schema } from '../model/schema.js';
import { isComposite, type Value } from '../model/values.js';
import { Budget, withinLimits } from '../solver/budget.js';
import { Judge } from '../solver/judge.js';

export interface Verdict {
  errors: ErrorObject[];
  /** The value met something that could not be checked, and which was taken to allow it. */
  isPartial: boolean;
}

const STEPS_A_MESSAGE = 500_000;

/** ajv, made safe for schemas from a pull request: its patterns never backtrack, and its work is bounded. */
export class Validator {
  private readonly judge = new Judge(new Budget(0));
  private readonly validate?: ValidateFunction;
  private isPartial = false;

  constructor(root: Schema) {
    const test = (source: string, text: string): boolean => {
      const matches = this.judge.patterns.test(text, source);
      this.isPartial ||= matches === undefined;
      return matches ?? true;
    };
    const regExp = (source: string): { test(text: string): boolean; toString(): string } => ({
      test: (text) => test(source, text),
      toString: () => source,
    });
    const ajv = new Ajv2020({
      strict: false,
      meta: false,
      validateSchema: false,
      logger: false,
      allErrors: true,
      ownProperties: true,
      inlineRefs: false,
      verbose: true,
      code: { optimize: false, regExp: Object.assign(regExp, { code: 'pattern' }) },
      formats: this.formats(),
    });
    ajv.addKeyword({ keyword: 'counted', errors: false, validate: () => this.judge.budget.spend() === undefined });
    ajv.addKeyword({ keyword: 'unchecked', errors: false, validate: () => (this.isPartial = true) });
    this.validate = withinLimits(() => ajv.compile(bundle(root)));
  }

  /** Undefined when it was too costly. */
  check(message: unknown): Verdict | undefined {
    const { validate } = this;
    this.judge.budget.left = STEPS_A_MESSAGE;
    this.isPartial = false;
    const errors = validate && withinLimits(() => (validate(message) ? [] : (validate.errors ?? [])));
    return errors && { errors, isPartial: this.isPartial };
  }

  /** ajv's own, but for those that it lacks, and `url`, whose pattern backtracks. */
  private formats(): NonNullable<ConstructorParameters<typeof Ajv2020>[0]>['formats'] {
    const own = ['url', 'iri', 'iri-reference', 'idn-email'].filter(isKnownFormat);
    const check = (name: string) => (text: string) => this.judge.holds(formatTerm(name), text) === true;
    return { ...fullFormats, ...Object.fromEntries(own.map((name) => [name, check(name)])) };
  }
}

const validators = new WeakMap<Schema, Validator>();

export function validatorOf(root: Schema): Validator {
  return cached(validators, root, () => new Validator(root));
}

/** One self-contained draft 2020-12 schema, whatever drafts and files it came from. */
function bundle(root: Schema): object {
  const targets = new Map<string, { name: string; schema: Schema }>();
  const referenceTo = (schema: Schema): object => {
    const { name } = cached(targets, identityOf(schema), () => ({ name: `d${targets.size}`, schema }));
    return { $ref: `#/$defs/${name}` };
  };
  const written = ({ assertions, parts, references, malformed }: Schema): object | boolean => {
    if (assertions.type?.length === 0 || assertions.enum?.length === 0) return false;
    const result: Record<string, unknown> = { ...(asDoubles(assertions as Value) as object), default: undefined };
    for (const [keyword, part] of parts) {
      const entries = Array.from(part, ([key, schema]) => [key, written(schema)] as const);
      const schemas = entries.map(([, schema]) => schema);
      if ((NAMED as readonly string[]).includes(keyword)) result[keyword] = Object.fromEntries(entries);
      else result[keyword] = (LISTED as readonly string[]).includes(keyword) ? schemas : schemas[0];
    }
    const referred = references.map(({ target }) => (target ? referenceTo(target) : { unchecked: true }));
    if (referred.length > 0) result.allOf = [...referred, ...((result.allOf as object[] | undefined) ?? [])];
    return malformed ? { ...result, unchecked: true } : result;
  };
  const top = written(root);
  const $defs: Record<string, object> = {};
  for (const { name, schema } of targets.values()) $defs[name] = { counted: true, allOf: [written(schema)] };
  return { allOf: [top], $defs };
}

function asDoubles(value: Value): unknown {
  if (value instanceof Decimal) return Number(value.toString());
  if (!isComposite(value)) return value;
  if (Array.isArray(value)) return value.map(asDoubles);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, asDoubles(member)]));
}
