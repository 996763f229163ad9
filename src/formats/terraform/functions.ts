// The operators and functions that topics and schemas commonly use. What any other gives is not known.
import { digestOf } from '../topics/digest.js';
import { entriesOf, isScalar, memberOf, type Scalar, through, unknownOf, type Value } from './value.js';

const LONGEST_TEXT = 10_000;

const ON_SCALARS = new Map<string, (a: Scalar, b?: Scalar, c?: Scalar) => Scalar | undefined>([
  ['+', (a, b) => Number(a) + Number(b)],
  ['-', (a, b) => (b === undefined ? -Number(a) : Number(a) - Number(b))],
  ['*', (a, b) => Number(a) * Number(b)],
  ['/', (a, b) => Number(a) / Number(b)],
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
  ['>', (a, b) => Number(a) > Number(b)],
  ['<', (a, b) => Number(a) < Number(b)],
  ['&&', (a, b) => isTrue(a) && isTrue(b)],
  ['||', (a, b) => isTrue(a) || isTrue(b)],
  ['!', (a) => !isTrue(a)],
  ['tostring', (a) => (a === null ? null : String(a))],
  ['tonumber', (a) => (a === null ? null : Number(a))],
  ['lower', (a) => String(a).toLowerCase()],
]);

export function isTrue(data: unknown): boolean {
  return data === true || data === 'true';
}

/** Undefined when Terraform would fail, as on a missing key. */
export function apply(name: string, args: readonly Value[]): Value | undefined {
  const [first = {}, second = {}, third] = args;
  const via = args.find((each) => each.via)?.via;
  switch (name) {
    case '[,]':
      return { data: args };
    case '{=}':
      return objectOf(args);
    case '""':
      return args.length === 1 ? first : through(via, textOf(args));
    case '[]':
    case 'lookup': {
      if (!isScalar(second.data)) break;
      const member = memberOf(first, second.data);
      if (member?.unknown && third) return unknownOf(name, [member, third]);
      return member ? through(second.via, member) : third && through(via, third);
    }
    case '?:':
      if (!isScalar(first.data) || !third) break;
      return through(first.via, isTrue(first.data) ? second : third);
    case 'coalesce': {
      const chosen = args.find(({ data }) => data !== null && data !== '');
      if (chosen?.data === undefined) break;
      return through(via, chosen);
    }
    case 'merge':
      return merged(args);
    case 'concat':
      if (!args.every(entriesOf)) break;
      return { data: args.flatMap((list) => entriesOf(list) ?? []).map(([, value]) => value) };
    case 'toset': {
      const members = entriesOf(first)?.flatMap(([, member]) => [member, member]);
      return members ? { ...objectOf(members), via } : first;
    }
    case 'length': {
      const members = entriesOf(first);
      if (!members) break;
      return { data: members.length, via };
    }
    case 'tolist':
    case 'tomap':
      return first;
  }
  const scalars = args.map(({ data }) => data);
  const data = scalars.every(isScalar) ? ON_SCALARS.get(name)?.(...(scalars as [Scalar])) : undefined;
  return data === undefined || Number.isNaN(data) ? unknownOf(name, args) : { data, via };
}

/** From keys and values in turn. */
function objectOf(args: readonly Value[]): Value {
  const data = new Map<string, Value>();
  const unnamed: Value[] = [];
  for (let index = 0; index < args.length; index += 2) {
    const [key = {}, value = {}] = args.slice(index, index + 2);
    if (isScalar(key.data)) data.set(String(key.data), value);
    else unnamed.push(key, value);
  }
  return unnamed.length > 0 ? { ...unknownOf('{=}', unnamed), data } : { data };
}

function merged(maps: readonly Value[]): Value {
  const entries = maps.flatMap((map) => entriesOf({ ...map, unknown: undefined }) ?? []);
  const open = maps.filter(({ unknown }) => unknown);
  return {
    data: new Map(entries.map(([key, value]) => [String(key), value])),
    unknown: open.length > 0 ? digestOf(open.map(({ unknown }) => unknown)) : undefined,
    text: open
      .map(({ text }) => text)
      .join(', ')
      .slice(0, LONGEST_TEXT),
  };
}

function textOf(parts: readonly Value[]): Value {
  const open = parts.filter(({ data }) => !isScalar(data));
  const text = parts.map(({ data, text }) => (isScalar(data) ? String(data) : text)).join('');
  if (text.length > LONGEST_TEXT) return unknownOf('""', parts);
  return open.length > 0 ? { ...unknownOf('""', parts), text } : { data: text };
}
