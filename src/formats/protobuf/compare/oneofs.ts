import { groupBy } from '../../../support/collections.js';
import { DIRECTIONS, type Direction } from '../../../support/vocabulary.js';
import { code, listed } from '../../../support/words.js';
import { type ProtoField, shortName } from '../model/types.js';
import { about, COMPATIBLE, type Context, type Difference, type Sides, writerAndReader } from './difference.js';

type Pair = Sides<ProtoField>;

const oneofOf = (field: ProtoField): string | undefined => field.declaration.oneof;

/** One difference for all the fields that made the same move. `pairs` are the fields that both versions have. */
export function compareOneofs(pairs: readonly Pair[], context: Context): void {
  const moved = pairs.filter(({ before, after }) => oneofOf(before) !== oneofOf(after));
  if (moved.length === 0) return;
  const clashIn = { backward: clashFinder(pairs, 'backward'), forward: clashFinder(pairs, 'forward') };
  for (const group of groupBy(moved, ({ before, after }) => `${oneofOf(before)} ${oneofOf(after)}`).values()) {
    const [first] = group;
    const difference = moveOf(group);
    for (const direction of DIRECTIONS) {
      const other = clashIn[direction](first);
      if (!other) continue;
      difference[direction] = 'misread';
      difference.fix = 'Leave existing fields where they are, and give the oneof new fields with new numbers.';
      const fields = { before: [first.before, other.before], after: [first.after, other.after] };
      difference.evidenceFor = { ...difference.evidenceFor, [direction]: { fields } };
    }
    context.differences.push(difference);
  }
}

/** Finds a field that the writer can set together with the given one, while the reader keeps only one of the two. */
function clashFinder(pairs: readonly Pair[], direction: Direction): (pair: Pair) => Pair | undefined {
  const oneofs = (pair: Pair): (string | undefined)[] => writerAndReader(pair, direction).map(oneofOf);
  const byReaders = groupBy(pairs, (pair) => oneofs(pair)[1]);
  return (pair) => {
    const [writers, readers] = oneofs(pair);
    const others = readers === undefined ? [] : (byReaders.get(readers) ?? []);
    return others.find((other) => other !== pair && (writers === undefined || oneofs(other)[0] !== writers));
  };
}

function moveOf(group: [Pair, ...Pair[]]): Difference {
  const [{ before, after }] = group;
  const [from = '', to = ''] = [oneofOf(before), oneofOf(after)];
  const names = group.map((pair) => pair.after.name);
  const subject = `${names.length > 1 ? 'Fields' : 'Field'} ${listed(names.map(code))} in ${code(shortName(after.owner))}`;
  const move =
    from && to ? `from oneof ${code(from)} to ${code(to)}` : `${to ? 'into' : 'out of'} oneof ${code(from || to)}`;
  return {
    rule: 'oneof-changed',
    ...about(after),
    facts: { from, to, fields: names.join() },
    message: `${subject} moved ${move}.`,
    fix: "The bytes still read. Make sure that consumers' generated code can follow.",
    ...COMPATIBLE,
  };
}
