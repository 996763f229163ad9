import { bitOf, type Term, type TermOf } from '../logic/terms.js';
import { compareNumbers, Decimal, type Numeric } from '../model/decimal.js';
import { type Members, textOf, typeOf, UNBUILT, type Value } from '../model/values.js';
import { Patterns } from '../patterns/pattern.js';
import type { Budget } from './budget.js';

/** Undefined where it cannot be told. */
type Truth = boolean | undefined;

/** Says whether terms hold for values. */
export class Judge {
  readonly patterns: Patterns;
  /** Shared definitions are often asked about the same value many times over. */
  private readonly latest = new WeakMap<Term, { value: Value; truth: Truth }>();

  constructor(readonly budget: Budget) {
    this.patterns = new Patterns(budget);
  }

  holds(term: Term, value: Value): Truth {
    this.budget.spend(0.25);
    if (value === UNBUILT) return term.kind === 'and' && term.parts.length === 0 ? true : undefined;
    const bit = bitOf(typeOf(value));
    if (term.must & bit || !(term.may & bit)) return (term.must & bit) !== 0;
    switch (term.kind) {
      case 'and':
        return every(term.parts, (part) => this.holds(part, value));
      case 'not':
        return negate(this.holds(term.term, value));
      case 'deferred':
        return this.holdsDeferred(term, value);
      case 'among':
        return term.values.has(textOf(value));
      case 'above':
        return compareNumbers(value as Numeric, term.limit) >= (term.inclusive ? 0 : 1);
      case 'multiple':
        return Decimal.of(value as Numeric).isMultipleOf(Decimal.of(term.step));
      case 'size':
        return this.sizeOf(value) >= term.least;
      case 'matches':
        return this.patterns.test(value as string, term.source, term.ignoreCase);
      case 'opaque':
        return undefined;
      default:
        return Array.isArray(value) ? this.holdsForArray(term, value) : this.holdsForObject(term, value as Members);
    }
  }

  private sizeOf(value: Value): number {
    const { length } = typeof value === 'string' ? [...value] : Object.keys(value as object);
    this.budget.spend(length / 64);
    return length;
  }

  private holdsDeferred(term: TermOf<'deferred'>, value: Value): Truth {
    const latest = this.latest.get(term);
    if (latest && latest.value === value) return latest.truth;
    // A schema that includes itself, as a subtype includes the parent that lists it, adds nothing the second time.
    this.latest.set(term, { value, truth: true });
    let truth: Truth;
    try {
      truth = this.holds(term.unfold(), value);
    } finally {
      this.latest.delete(term);
    }
    this.latest.set(term, { value, truth });
    return truth;
  }

  private holdsForObject(term: Term, object: Members): Truth {
    if (term.kind === 'has')
      return Object.hasOwn(object, term.name) && this.holds(term.value, object[term.name] as Value);
    const entries = Object.entries(object);
    this.budget.spend(entries.length / 8);
    if (term.kind === 'members') {
      return every(entries, ([name, value]) => {
        const wanted = term.members.get(name);
        return !wanted || this.holds(wanted, value);
      });
    }
    const { name: names, value: values } = term as TermOf<'some'>;
    const fits = ([name, value]: [string, Value]): Truth => {
      const isNamed = this.holds(names, name);
      return isNamed === false ? false : both(isNamed, this.holds(values, value));
    };
    return negate(every(entries, (entry) => negate(fits(entry))));
  }

  private holdsForArray(term: Term, items: readonly Value[]): Truth {
    if (term.kind === 'at') return term.index < items.length && this.holds(term.value, items[term.index] as Value);
    this.budget.spend(items.length / 8);
    if (term.kind !== 'contains')
      return items.includes(UNBUILT) ? undefined : new Set(items.map(textOf)).size < items.length;
    const truths = items.slice(term.from).map((item) => this.holds(term.value, item));
    if (truths.filter((truth) => truth).length >= term.least) return true;
    return truths.filter((truth) => truth !== false).length >= term.least ? undefined : false;
  }
}

function negate(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function both(a: Truth, b: Truth): Truth {
  return a === false || b === false ? false : a && b;
}

function every<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
  let truth: Truth = true;
  for (let index = 0; index < items.length && truth !== false; index++) truth = both(truth, test(items[index] as Item));
  return truth;
}
