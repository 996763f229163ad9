// A schema whose own file did not change differs only through others. Those that hold them alike are compared once.
import { cached, lazy } from '../../../support/collections.js';
import { limits } from '../../../support/limits.js';
import type { Change, CompareOptions } from '../../format.js';
import type { JsonSchemaContract } from '../contract.js';
import { declaredTerm } from '../logic/declared.js';
import { identityOf } from '../model/identity.js';
import type { Library } from '../model/library.js';
import { type Assertions, connectTypeOf, isLeaf, named, type Schema, single } from '../model/schema.js';
import { withinLimits } from '../solver/budget.js';
import { isFound } from '../solver/outcome.js';
import type { Solver } from '../solver/solver.js';

/** Under these, the members of a value do not bear on each other. */
const SEPARABLE = /^(type|required|minItems|maxItems|properties|items|additionalProperties)$/;
/** Definitions that use each other many times over are not worth spelling out. */
const MOST_STEPS = limits.nesting;

const usersBetween = new WeakMap<Library, WeakMap<Library, Users>>();

/** What `compare` gives, or has given for a user that holds the changed files in the same way. */
export function onceForUsers(
  before: JsonSchemaContract,
  after: JsonSchemaContract,
  options: CompareOptions,
  solver: Solver,
  compare: () => Change[],
): Change[] {
  const isUser =
    before.root.raw === after.root.raw &&
    before.definitions.size + before.unresolved().length + after.unresolved().length === 0 &&
    !options.isStamp;
  if (!isUser) return compare();
  const byBefore = cached(usersBetween, after.library, () => new WeakMap<Library, Users>());
  const users = cached(byBefore, before.library, () => new Users(solver));
  const hold = users.holdOf(before.root, after.root, { left: MOST_STEPS });
  if (!hold) return compare();
  const key = JSON.stringify(options) + hold;
  const own = lazy(compare);
  const shared = cached(users.changes, key, () => {
    const isElsewhere = ({ at, origin, declaration }: Change): boolean =>
      at.path !== after.path && origin === declaration;
    return own().every(isElsewhere) ? own() : undefined;
  });
  // A witness is a whole message of its own schema.
  const prover =
    (index: number): Change['prove'] =>
    async (direction) =>
      own()[index]?.prove?.(direction);
  return shared?.map((change, index) => ({ ...change, prove: change.prove && prover(index) })) ?? own();
}

class Users {
  /** Undefined where the changes also name the user. */
  readonly changes = new Map<string, Change[] | undefined>();
  private readonly numbers = new Map<Schema, number>();
  private readonly satisfiable = new Map<Schema | Assertions, boolean>();

  constructor(private readonly solver: Solver) {}

  /**
   * Spells one schema of an unchanged file without the members that lead to no change. It is '' where none does, and
   * undefined where the others may have a say.
   */
  holdOf(was: Schema, is: Schema, steps: { left: number }): string | undefined {
    if (isLeaf(is)) return '';
    if (was.raw !== is.raw || steps.left-- <= 0 || !isSeparable(is)) return undefined;
    const [reference] = is.references;
    if (reference) {
      const [old, next] = [was.references[0]?.target, reference.target];
      if (!old || !next) return undefined;
      if (next.document === is.document && old.document === is.document && old.raw === next.raw)
        return this.holdOf(old, next, steps);
      const numbers = [old, next].map((target) => cached(this.numbers, target, () => this.numbers.size));
      return identityOf(old) === identityOf(next) ? '' : `$${numbers}`;
    }
    const held: string[] = [];
    const beside: [string, Schema][] = [];
    for (const keyword of ['properties', 'items'] as const) {
      for (const [name, member] of named(is, keyword)) {
        const old = named(was, keyword).get(name) as Schema;
        const hold = this.holdOf(old, member, steps) ?? (identityOf(old) === identityOf(member) ? '' : undefined);
        if (hold === undefined) return undefined;
        if (hold) held.push(`${keyword} ${JSON.stringify(name)}(${hold})`);
        else if (keyword === 'items' || is.assertions.required?.includes(name)) beside.push([name, member]);
      }
    }
    if (held.length === 0) return '';
    // A required member that nothing satisfies leaves no valid message, and so no break.
    if (!beside.every(([, member]) => this.isSatisfiable(member))) return undefined;
    const others = new Set(beside.map(([name]) => name));
    const required = is.assertions.required?.filter((name) => !others.has(name)) ?? [];
    const rest = single(is, 'additionalProperties');
    return JSON.stringify([{ ...is.assertions, required }, rest && identityOf(rest), held]);
  }

  private isSatisfiable(schema: Schema): boolean {
    return cached(this.satisfiable, isLeaf(schema) ? schema.assertions : schema, () =>
      isFound(withinLimits(() => this.solver.attempt(declaredTerm([schema]))) ?? 'unknown'),
    );
  }
}

function isSeparable(schema: Schema): boolean {
  const { assertions, parts, references, malformed, discriminator, selectedBy } = schema;
  const keywords = [...Object.keys(assertions), ...parts.keys()];
  if (malformed || discriminator || selectedBy || connectTypeOf(schema)) return false;
  if (references.length > 0) return keywords.length === 0 && references.every(({ keyword }) => keyword === '$ref');
  const rest = single(schema, 'additionalProperties');
  return keywords.every((keyword) => SEPARABLE.test(keyword)) && (!rest || isLeaf(rest));
}
