// Confluent compares keyword by keyword, so it refuses some edits that change nothing, and takes some that break.
import { cached, unique } from '../../../support/collections.js';
import { code, fromTo } from '../../../support/words.js';
import type { Refusal, RegistryQuestion } from '../../format.js';
import type { JsonSchemaContract } from '../contract.js';
import { compareNumbers, Decimal } from '../model/decimal.js';
import { type Applicator, listed, named, type Schema, single } from '../model/schema.js';
import { textOf } from '../model/values.js';
import { Patterns } from '../patterns/pattern.js';
import { Budget, withinLimits } from '../solver/budget.js';
import { type Rest, restOf, type Term, termOf } from './terms.js';

const BOUNDS = {
  string: ['minLength', 'maxLength'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  object: ['minProperties', 'maxProperties'],
  array: ['minItems', 'maxItems', 'minContains', 'maxContains'],
} as const;
const STEPS = 2_000_000;

/** With the way to it from where the comparison stands. */
type Fault = { rule: Refusal['rule']; path: string[]; edit: string } | undefined;

export function refusal(
  before: JsonSchemaContract,
  after: JsonSchemaContract,
  { direction, isLenient }: RegistryQuestion,
): Refusal | undefined {
  const isBackward = direction === 'backward';
  const [writer, reader] = isBackward ? [before, after] : [after, before];
  const tooLarge: Fault = { rule: 'change-undecided', path: [], edit: 'is too large to be sure of that' };
  const [fault] = withinLimits(() => [new Rules(isBackward, isLenient).schemas(writer.root, reader.root)]) ?? [
    tooLarge,
  ];
  if (!fault) return undefined;
  const field = fault.path.join('.') || undefined;
  return { rule: fault.rule, field, message: `${field ? `Property ${code(field)}` : 'The schema'} ${fault.edit}.` };
}

function firstOf<Item>(items: Iterable<Item>, faultOf: (item: Item) => Fault): Fault {
  for (const item of items) {
    const fault = faultOf(item);
    if (fault) return fault;
  }
  return undefined;
}

const changed = (keyword: string): Fault => ({
  rule: 'constraint-changed',
  path: [],
  edit: `changed its ${code(keyword)}`,
});
const kindOf = ({ kind }: Term): string => (kind === 'integer' ? 'number' : kind);
const hasDefault = ({ raw }: Schema): boolean => Object.hasOwn(raw, 'default');

/** Each method takes the writer's side first, and gives the first reason to refuse the reader's. */
class Rules {
  private readonly known = new Map<Term, Map<Term, Fault>>();
  private readonly budget = new Budget(STEPS);
  private readonly patterns = new Patterns(this.budget);

  constructor(
    private readonly isBackward: boolean,
    private readonly isLenient: boolean,
  ) {}

  schemas(written: Schema, read: Schema): Fault {
    return this.terms(termOf(written), termOf(read));
  }

  private terms(written: Term, read: Term): Fault {
    const known = cached(this.known, written, () => new Map<Term, Fault>());
    if (known.has(read)) return known.get(read);
    this.budget.spend();
    // A pair that leads back to itself adds no fault.
    known.set(read, undefined);
    const fault = this.fitsAMember(written, read) ? undefined : this.byKind(written, read);
    known.set(read, fault);
    return fault;
  }

  private fitsAMember(written: Term, read: Term): boolean {
    const [ours, theirs] = [written.members, read.members];
    if (theirs && !ours)
      return (theirs.length === 1 || read.kind !== 'allOf') && theirs.some((each) => !this.terms(written, each));
    if (ours && !theirs)
      return (ours.length === 1 || written.kind === 'allOf') && ours.some((each) => !this.terms(each, read));
    return false;
  }

  private byKind(writer: Term, reader: Term): Fault {
    if (writer.members && reader.members) return this.combinations(writer, reader);
    const [written, read, kind] = [writer.schema, reader.schema, kindOf(writer)];
    if (kind !== kindOf(reader) || (writer.kind === 'number' && reader.kind === 'integer')) {
      const areBytes = [written, read].every(({ raw }) => raw['connect.type'] === 'bytes');
      if (kind === 'nothing' || reader.kind === 'anything' || areBytes) return undefined;
      const [from, to] = this.isBackward ? [writer, reader] : [reader, writer];
      return { rule: 'type-changed', path: [], edit: `changed ${fromTo(from.kind, to.kind)}` };
    }
    const [was, is] = [written.assertions, read.assertions];
    switch (kind) {
      case 'enum':
      case 'const': {
        const taken = new Set(is.enum?.map(textOf));
        return was.enum?.some((value) => !taken.has(textOf(value))) ? changed(kind) : undefined;
      }
      case 'not': {
        const [ours, theirs] = [single(written, 'not'), single(read, 'not')];
        return ours && theirs && this.schemas(theirs, ours) && changed('not');
      }
      case 'string':
        return is.pattern !== undefined && is.pattern !== was.pattern
          ? changed('pattern')
          : bounds(kind, written, read);
      case 'number': {
        const [step, next] = [was.multipleOf, is.multipleOf];
        const divides = !next || (step && Decimal.of(step).isMultipleOf(Decimal.of(next)));
        return divides ? bounds(kind, written, read) : changed('multipleOf');
      }
      case 'object':
        return this.objects(written, read) ?? bounds(kind, written, read);
      case 'array':
        return this.arrays(written, read) ?? bounds(kind, written, read);
      default:
        return undefined;
    }
  }

  private combinations(written: Term, read: Term): Fault {
    const [ours, theirs] = [distinctMembersOf(written), distinctMembersOf(read)];
    const widens =
      written.kind === read.kind ||
      read.kind === 'anyOf' ||
      (ours.length === 1 && (theirs.length === 1 || read.kind === 'oneOf')) ||
      (theirs.length === 1 && written.kind === 'allOf');
    const asksMore = ours.length < theirs.length ? read.kind === 'allOf' : written.kind !== 'allOf';
    const whole: Fault = { rule: 'alternatives-changed', path: [], edit: 'changed its alternatives or their keywords' };
    if (!widens || (ours.length !== theirs.length && asksMore)) return whole;
    // Each member of the shorter list needs a partner of its own.
    const partners = new Map<Term, Term>();
    const place = (member: Term, tried: Set<Term>): boolean =>
      theirs.some((other) => {
        if (tried.has(other) || this.terms(member, other)) return false;
        tried.add(other);
        const rival = partners.get(other);
        return (!rival || place(rival, tried)) && Boolean(partners.set(other, member));
      });
    const [left] = ours.filter((member) => !place(member, new Set()));
    if (!left || partners.size === theirs.length) return undefined;
    const alike = theirs.find((other) => !partners.has(other) && kindOf(other) === kindOf(left));
    return (alike && this.terms(left, alike)) ?? whole;
  }

  private objects(written: Schema, read: Schema): Fault {
    const names = unique([...named(written, 'properties').keys(), ...named(read, 'properties').keys()]);
    const needs = new Map(Object.entries(written.assertions.dependentRequired ?? {}));
    return (
      firstOf(names, (name) => {
        const fault = this.property(name, written, read);
        return fault && { ...fault, path: [name, ...fault.path] };
      }) ??
      firstOf(Object.entries(read.assertions.dependentRequired ?? {}), ([name, others]) =>
        others.every((other) => needs.get(name)?.includes(other)) ? undefined : changed('dependencies'),
      ) ??
      firstOf(named(read, 'dependentSchemas'), ([name, schema]) => {
        const old = named(written, 'dependentSchemas').get(name);
        return old ? this.schemas(old, schema) : changed('dependencies');
      }) ??
      firstOf(['additionalProperties', 'unevaluatedProperties'] as const, (keyword) =>
        this.rests(keyword, written, read, this.isLenient),
      )
    );
  }

  private property(name: string, written: Schema, read: Schema): Fault {
    const [ours, theirs] = [written, read].map((schema) => named(schema, 'properties').get(name));
    const isDemanded = theirs && read.assertions.required?.includes(name) && !hasDefault(theirs);
    if (ours && theirs) {
      const isNewDemand = isDemanded && !written.assertions.required?.includes(name);
      if (!isNewDemand) return this.schemas(ours, theirs);
      return this.isBackward
        ? { rule: 'field-made-required', path: [], edit: 'became required' }
        : { rule: 'field-made-optional', path: [], edit: 'became optional' };
    }
    const oneSided = (isAdded: boolean, object: string): Fault =>
      isAdded
        ? { rule: 'field-added', path: [], edit: `was added to ${object}` }
        : { rule: 'field-removed', path: [], edit: `was removed from ${object}` };
    if (ours) {
      const rest = this.restFor(name, read);
      if (typeof rest !== 'string') return this.schemas(ours, rest);
      const isFree = rest === 'open' || this.isLenient || termOf(ours).kind === 'nothing';
      return isFree ? undefined : oneSided(!this.isBackward, 'a closed object');
    }
    const rest = this.restFor(name, written);
    if (!theirs || (rest === 'open' && termOf(theirs).kind === 'anything')) return undefined;
    if (isDemanded) return oneSided(this.isBackward, 'the required ones');
    if (typeof rest !== 'string') return this.schemas(rest, theirs);
    return rest === 'open' && !this.isLenient ? oneSided(this.isBackward, 'an open object') : undefined;
  }

  /** Any `patternProperties` close an object to the names that they do not match. */
  private restFor(name: string, schema: Schema): Rest {
    const patterns = named(schema, 'patternProperties');
    for (const [pattern, rest] of patterns) if (this.patterns.test(name, pattern) !== false) return rest;
    const rest = restIn(schema, 'additionalProperties', 'unevaluatedProperties');
    return rest === 'open' && patterns.size > 0 ? 'closed' : rest;
  }

  private arrays(written: Schema, read: Schema): Fault {
    const [ours, theirs] = [listed(written, 'prefixItems'), listed(read, 'prefixItems')];
    const itemAt = (index: number, schema: Schema): Rest =>
      (schema === written ? ours : theirs)[index] ?? restIn(schema, 'items', 'unevaluatedItems');
    return (
      firstOf((ours.length > theirs.length ? ours : theirs).keys(), (index) => {
        const [old, next] = [itemAt(index, written), itemAt(index, read)];
        if (typeof old !== 'string' && typeof next !== 'string') return this.schemas(old, next);
        const isFree = (item: Rest, rest: Rest, kind: string): boolean =>
          typeof item === 'string' ? item === rest : termOf(item).kind === kind;
        return isFree(old, 'closed', 'nothing') || isFree(next, 'open', 'anything') ? undefined : changed('items');
      }) ??
      firstOf(['items', 'unevaluatedItems'] as const, (keyword) => this.rests(keyword, written, read, false)) ??
      (read.assertions.uniqueItems && !written.assertions.uniqueItems ? changed('uniqueItems') : undefined)
    );
  }

  private rests(keyword: Applicator, written: Schema, read: Schema, mayNarrow: boolean): Fault {
    const [ours, theirs] = [restOf(written, keyword), restOf(read, keyword)];
    if (typeof ours !== 'string' && typeof theirs !== 'string') return this.schemas(ours, theirs);
    return ours === 'closed' || theirs === 'open' || mayNarrow ? undefined : changed(keyword);
  }
}

function distinctMembersOf({ members = [] }: Term): Term[] {
  return [
    ...new Map(members.map((member) => [`${member.kind} ${JSON.stringify(member.schema.raw)}`, member])).values(),
  ];
}

function restIn(schema: Schema, keyword: Applicator, fallback: Applicator): Rest {
  const rest = restOf(schema, keyword);
  return rest === 'open' ? restOf(schema, fallback) : rest;
}

function bounds(kind: keyof typeof BOUNDS, written: Schema, read: Schema): Fault {
  return firstOf(BOUNDS[kind], (keyword) => {
    const [old, next] = [written.assertions[keyword], read.assertions[keyword]];
    if (next === undefined) return undefined;
    const isTighter = old === undefined || compareNumbers(next, old) === (/min/i.test(keyword) ? 1 : -1);
    return isTighter ? changed(keyword) : undefined;
  });
}
