import { declaredTerm } from '../logic/declared.js';
import { termOf, typeTerm } from '../logic/meaning.js';
import { among, and, at, has, isType, not, type Term, TRUE } from '../logic/terms.js';
import { listed, type Schema } from '../model/schema.js';
import { conjunctsOf, possibleOf, propertiesOf, typesOf, unionsOf, valuesOf } from '../model/shape.js';
import { isShowable, textOf, type Value } from '../model/values.js';
import { isFound } from '../solver/outcome.js';
import { Solver } from '../solver/solver.js';

const MOST_WISHES = 400;
const LONGEST_SAMPLE = 100_000;

interface Spot {
  roots: Schema[];
  /** The schemas on the way here. Recursion is followed once. */
  above: Schema[];
  enter(term: Term): Term;
}

/** The least message, the fullest, and one for each listed value, type and branch. */
export function samplesOf(root: Schema): Value[] {
  const solver = new Solver();
  const { presences, variants } = wishesOf(root);
  const isObject = possibleOf([root]).some(({ parts }) => parts.has('properties'));
  const least = and([declaredTerm([root]), isObject ? isType('object') : TRUE]);
  const allows = (goal: Term): boolean => isFound(solver.solve(goal));
  // Some properties exclude each other, so a group that does not fit is halved.
  const fill = (goal: Term, wishes: readonly Term[]): Term => {
    if (allows(and([goal, ...wishes]))) return and([goal, ...wishes]);
    const half = wishes.length >> 1;
    return half === 0 ? goal : fill(fill(goal, wishes.slice(0, half)), wishes.slice(half));
  };
  const fullest = fill(least, presences);
  const solved = [least, fullest, ...variants.map((wish) => and([least, wish]))].map((goal) => solver.solve(goal));
  const values = solved
    .filter(isFound)
    .map(({ value }) => value)
    .filter((value) => isShowable(value, LONGEST_SAMPLE));
  return [...new Map(values.map((value) => [textOf(value), value])).values()];
}

function wishesOf(root: Schema): { presences: Term[]; variants: Term[] } {
  const presences: Term[] = [];
  const variants: Term[] = [];
  const spots: Spot[] = [{ roots: [root], above: [], enter: (term) => term }];
  for (const { roots, above, enter } of spots) {
    const [certain, all] = [conjunctsOf(roots), possibleOf(roots)];
    const types = typesOf(certain);
    presences.push(enter(not(isType('null'))));
    const wishes = [
      ...Array.from(valuesOf(certain)?.values() ?? [], (value) => among([value])),
      ...unionsOf(all).flatMap(({ branches }) => branches.map(termOf)),
      ...(certain.some(({ assertions }) => assertions.type) && types.length > 1
        ? types.map((type) => typeTerm([type]))
        : []),
    ];
    variants.push(...wishes.slice(0, MOST_WISHES - variants.length).map(enter));
    if (spots.length > MOST_WISHES || all.some((schema) => above.includes(schema))) continue;
    const within = (inner: Schema[], step: (term: Term) => Term): void => {
      if (inner.length > 0) spots.push({ roots: inner, above: [...above, ...all], enter: (term) => enter(step(term)) });
    };
    for (const [name, declarations] of propertiesOf(all)) within(declarations, (term) => has(name, term));
    within(
      all.flatMap((schema) => listed(schema, 'items')),
      (term) => at(0, term),
    );
  }
  return { presences, variants };
}
