import { groupBy, lazy, unique } from '../../../support/collections.js';
import { among, and, isType, not, type Term, type TermOf, TRUE } from '../logic/terms.js';
import { UNBUILT, type Value } from '../model/values.js';
import type { Judge } from './judge.js';
import { firstOf, isFound, type Literals, type Outcome, type Search } from './outcome.js';

/** A member that must exist, under some name. */
type Wish = Pick<TermOf<'some'>, 'name' | 'value'>;
/** The members so far, each with what its value must be. */
type Plan = ReadonlyMap<string, Term>;

const MOST_BUILT = 300;

export function findObject(literals: Literals, judge: Judge): Search {
  return new ObjectSearch(literals, judge).find();
}

class ObjectSearch {
  private readonly declared: TermOf<'members'>[];
  private readonly required: Map<string, TermOf<'has'>[]>;
  private readonly refused: Map<string, TermOf<'has'>[]>;
  private readonly bans: TermOf<'some'>[];
  private readonly sizes: { least: number; most: number };
  /** Set when a name was given up although it might have served. */
  private hasDoubt = false;
  /** The names that some literal speaks of. All others differ only in which bans they fall under. */
  private readonly known = lazy(() =>
    unique([
      ...this.required.keys(),
      ...this.refused.keys(),
      ...this.declared.flatMap(({ members }) => [...members.keys()]),
    ]),
  );

  constructor(
    private readonly literals: Literals,
    private readonly judge: Judge,
  ) {
    this.declared = literals.asserted('members');
    this.required = groupBy(literals.asserted('has'), ({ name }) => name);
    this.refused = groupBy(literals.denied('has'), ({ name }) => name);
    this.bans = literals.denied('some');
    this.sizes = literals.sizes();
  }

  *find(): Search {
    if (this.sizes.least > this.sizes.most) return 'none';
    const plan = new Map(Array.from(this.required.keys(), (name) => [name, this.demandOn(name)]));
    for (const demand of plan.values()) if ((yield demand) === 'none') return this.failure();
    const outcome = yield* this.grant(this.literals.asserted('some'), plan);
    return outcome === 'none' ? this.failure() : outcome;
  }

  private failure(): Outcome {
    return this.hasDoubt ? 'unknown' : 'none';
  }

  private bansOn(name: string): TermOf<'some'>[] {
    return this.bans.filter((ban) => {
      const applies = this.judge.holds(ban.name, name);
      this.hasDoubt ||= applies === undefined;
      return applies !== false;
    });
  }

  private demandOn(name: string): Term {
    this.judge.budget.spend(1 + this.declared.length / 8);
    return and([
      ...this.declared.flatMap(({ members }) => members.get(name) ?? []),
      ...(this.required.get(name) ?? []).map(({ value }) => value),
      ...[...(this.refused.get(name) ?? []), ...this.bansOn(name)].map(({ value }) => not(value)),
    ]);
  }

  /** Tries each way to give the first wish a member: one that is there, a new one, or one shared with a later wish. */
  private *grant(wishes: readonly Wish[], plan: Plan): Search {
    const [wish, ...rest] = wishes;
    if (plan.size > this.sizes.most) return 'none';
    if (!wish) return yield* this.complete(plan);
    const self = this;
    function* under(name: string): Search {
      const isNamed = self.judge.holds((wish as Wish).name, name);
      if (!isNamed) return isNamed === false ? 'none' : 'unknown';
      const demand = and([plan.get(name) ?? self.demandOn(name), (wish as Wish).value]);
      return (yield demand) === 'none' ? 'none' : yield* self.grant(rest, new Map(plan).set(name, demand));
    }
    const merged = (other: Wish): Wish[] => [
      { name: and([wish.name, other.name]), value: and([wish.value, other.value]) },
      ...rest.filter((each) => each !== other),
    ];
    const fresh = yield* this.freshName(wish, plan);
    const names = unique([...plan.keys(), ...(fresh === undefined ? [] : [fresh]), ...this.known()]);
    return yield* firstOf<string | Wish>([...names, ...rest], (way) =>
      typeof way === 'string' ? under(way) : this.grant(merged(way), plan),
    );
  }

  /** A name that is neither known nor planned, and whose bans leave room for the wished value. */
  private *freshName(wish: Wish, plan: Plan): Search<string | undefined> {
    const taken = [...this.known(), ...plan.keys()];
    this.judge.budget.spend(taken.length / 4);
    const demands = [isType('string'), wish.name, not(among(taken))];
    for (;;) {
      const name = yield and(demands);
      if (!isFound(name) || typeof name.value !== 'string') {
        this.hasDoubt ||= name !== 'none';
        return undefined;
      }
      if ((yield and([this.demandOn(name.value), wish.value])) !== 'none') return name.value;
      demands.push(not(and(this.bansOn(name.value).map((ban) => ban.name))));
    }
  }

  /** Adds members up to the least size, and gives each its value. */
  private *complete(planned: Plan): Search {
    const plan = new Map(planned);
    const { least } = this.sizes;
    for (const name of plan.size < least ? this.known() : []) {
      if (plan.size >= least || plan.has(name)) continue;
      const demand = this.demandOn(name);
      const outcome = yield demand;
      if (isFound(outcome)) plan.set(name, demand);
      this.hasDoubt ||= outcome === 'unknown';
    }
    for (let added = 0; plan.size < least; added++) {
      if (added >= MOST_BUILT) return this.bans.every(isOfEveryName) ? { value: UNBUILT } : 'unknown';
      const name = yield* this.freshName({ name: TRUE, value: TRUE }, plan);
      if (name === undefined) return 'none';
      plan.set(name, this.demandOn(name));
    }
    const entries: [string, Value][] = [];
    for (const [name, demand] of plan) {
      const outcome = yield demand;
      if (!isFound(outcome)) return outcome;
      entries.push([name, outcome.value]);
    }
    return { value: Object.fromEntries(entries) };
  }
}

/** It treats all names alike but for a few listed ones, so where one more name fits, any number do. */
function isOfEveryName({ name }: TermOf<'some'>): boolean {
  return name === TRUE || (name.kind === 'not' && name.term.kind === 'among');
}
