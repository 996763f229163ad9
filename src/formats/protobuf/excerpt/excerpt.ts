// What an earlier state says of the numbers and names that a change touches. Only declarations on the way are parsed.
import type { SourceFile } from '../../../sources/snapshot.js';
import { cached } from '../../../support/collections.js';
import { simpleName } from '../../../support/words.js';
import type { CompareOptions, Excerpter } from '../../format.js';
import { type Graph, graphFor } from '../compare/graph.js';
import type { ProtoContract } from '../contract.js';
import { SCALARS } from '../model/types.js';
import { fullNamesFor } from '../model/unit.js';
import { type FieldDeclaration, type Numbered, ownMembersOf, type TypeDeclaration } from '../syntax/declarations.js';
import { covers, merged } from '../syntax/ranges.js';
import { declarationIn, headerOf, type Slice, Slicer, within } from './slices.js';
import { filesOnWay, spelled, type Way, wayBetween } from './ways.js';

type Member = Numbered & Partial<FieldDeclaration>;

/** A type to read: the full names that it may have, and the way that it is on. With none, all of it matters. */
interface Wanted {
  names: string[];
  way?: Way;
  found?: Map<SourceFile, Reading | undefined>;
}

/** What one earlier declaration says. */
interface Reading {
  name: string;
  text: string;
  /** It has something that the change could conflict with. */
  isAtStake: boolean;
  next: Wanted[];
}

/** By the way, or for a whole declaration by the graph. A declaration stays the same through most states of its file. */
const bySlice = new WeakMap<Way | Graph, Map<Slice, Reading | undefined>>();
const slicers = new WeakMap<Graph, Slicer>();

export function excerpterFor(
  { root: before }: ProtoContract,
  { root: after }: ProtoContract,
  options: CompareOptions,
): Excerpter | undefined {
  if (before.kind === 'service' || after.kind === 'service') return undefined;
  const json = options.protobuf === 'json';
  const graph = graphFor({ before, after }, json);
  const root = wayBetween(before, after, graph);

  const slicer = cached(slicers, graph, () => new Slicer());
  const readIn = (file: SourceFile, name: string, way?: Way): Reading | undefined => {
    const slice = slicer.sliceOf(file, name);
    if (!slice) return undefined;
    const known = cached(bySlice, way ?? graph, () => new Map<Slice, Reading | undefined>());
    return cached(known, slice, () => {
      const old = declarationIn(slice);
      return old && (way && !way.isWhole ? readingOnWay(old, slice, way, json) : wholeReading(old, slice));
    });
  };
  /** A wanted type is looked for in a file once, and the earliest of its names wins. */
  const read = (wanted: Wanted, files: readonly SourceFile[]): Reading | undefined => {
    const { names, way } = wanted;
    wanted.found ??= new Map();
    let best: Reading | undefined;
    for (const file of files) {
      const reading = cached(wanted.found, file, () =>
        names.reduce<Reading | undefined>((first, name) => first ?? readIn(file, name, way), undefined),
      );
      if (reading && (!best || names.indexOf(reading.name) < names.indexOf(best.name))) best = reading;
    }
    return best;
  };

  return {
    filesOf: (contract) => filesOnWay((contract as ProtoContract).root, root),
    async excerpt(files, name) {
      const readings = new Set<Reading>();
      const own = files.slice(0, 1);
      const queue: Wanted[] = [{ names: own.map((file) => headerOf(file)?.prefix + simpleName(name)), way: root }];
      const replaced: Wanted[] = [];
      const readAll = (wanted: Wanted[]): boolean => {
        for (const each of wanted) {
          const reading = read(each, each === queue[0] ? own : files);
          if (!reading) return false;
          if (readings.size < readings.add(reading).size) wanted.push(...reading.next);
          if (each.way && each !== queue[0] && reading.name !== each.way.type.name)
            replaced.push({ names: [reading.name] });
        }
        return true;
      };
      if (!readAll(queue)) return undefined;
      if (![...readings].some(({ isAtStake }) => isAtStake)) return '';
      // All the differences between a type and another that took its place are told as one.
      return readAll(replaced) ? Array.from(readings, ({ text }) => text).join('\n') : undefined;
    },
  };
}

/** Google's own types never change. */
function typeOf({ type }: Member, scope: string, way?: Way): Wanted[] {
  const isFixed = type === undefined || SCALARS.has(type) || /^\.?google\.protobuf\./.test(type);
  return isFixed ? [] : [{ names: fullNamesFor(type, scope), way }];
}

function wholeReading(old: TypeDeclaration, { name, syntax }: Slice): Reading {
  const nested = old.kind === 'enum' ? [] : old.types.map((type) => ({ names: [`${name}.${type.name}`] }));
  const next = [...ownMembersOf(old).flatMap((member) => typeOf(member, name)), ...nested];
  return { name, text: spelled([name, syntax, old]), isAtStake: true, next };
}

function readingOnWay(old: TypeDeclaration, slice: Slice, way: Way, json: boolean): Reading {
  const { name, syntax } = slice;
  const keys = new Set(way.touched.flatMap(({ name, number }) => [name, number]));
  const isTouched = ({ name, number }: Member): boolean => keys.has(name) || keys.has(number);
  const members = ownMembersOf(old);
  const [hits, now] = [members.filter(isTouched), ownMembersOf(way.type.declaration).filter(isTouched)];
  const names = new Set(Array.from(way.onward.values(), ({ field }) => field.name));
  const leading = members.filter(({ name, number }) => way.onward.has(number) || names.has(name));
  // A map's entry is one more level than a field has.
  const isUnlike = ({ number, key }: Member): boolean => key !== way.onward.get(number)?.field.declaration.key;
  // Whether fields may share a oneof depends on all the others.
  const isInOneof = hits.length > 0 && [...hits, ...now].some(({ oneof }) => oneof);
  if (old.kind !== way.type.kind || leading.some(isUnlike)) return wholeReading(old, slice);

  const ranges = merged(old.reservedNumbers);
  const reserved = way.touched.filter(({ name, number }) => covers(ranges, number) || old.reservedNames.includes(name));
  const hasMoved = ({ name, number }: Member): boolean =>
    now.some((each) => each.name === name && each.number !== number);
  const nested = way.nested.map((inner) => ({ path: inner.type.name.slice(way.type.name.length + 1), inner }));
  const told = isInOneof ? members : [...hits, ...leading, ...(old.kind === 'enum' ? members.slice(0, 1) : [])];
  // A member that is only new can still fail: a required field, or a value for readers that drop what they do not know.
  const isDemanding = old.kind === 'enum' ? json || syntax !== 'proto3' : now.some(({ label }) => label === 'required');
  return {
    name,
    text: spelled([name, syntax, old.options, told, reserved.length > 0 && [ranges, old.reservedNames]]),
    isAtStake: hits.length + reserved.length > 0 || isDemanding,
    next: [
      ...leading.flatMap((field) =>
        way.onward.has(field.number) ? typeOf(field, name, way.onward.get(field.number)?.way) : [],
      ),
      ...hits.flatMap((hit) => (way.retyped.has(hit.number) && !hasMoved(hit) ? typeOf(hit, name) : [])),
      ...nested.flatMap(({ path, inner }) => (within(old, path) ? [{ names: [`${name}.${path}`], way: inner }] : [])),
    ],
  };
}
