// The operators and functions that topics and schemas commonly use. What any other gives is not known.
import { posix } from 'node:path';
import { unique } from '../../support/collections.js';
import { digestOf } from '../topics/digest.js';
import { entriesOf, filesOf, isScalar, memberOf, type Scalar, through, unknownOf, type Value } from './value.js';

const LONGEST_TEXT = 10_000;
/** A schema in a heredoc is far longer than any name. */
const LONGEST_TEMPLATE = 200_000;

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
  ['upper', (a) => String(a).toUpperCase()],
  ['basename', (a) => posix.basename(String(a))],
  ['trimspace', (a) => String(a).trim()],
  ['chomp', (a) => String(a).replace(/[\r\n]+$/, '')],
  ['trimprefix', (a, b) => (String(a).startsWith(String(b)) ? String(a).slice(String(b).length) : a)],
  ['trimsuffix', (a, b) => (b !== '' && String(a).endsWith(String(b)) ? String(a).slice(0, -String(b).length) : a)],
  ['replace', replaced],
]);

/** A part between slashes is a regular expression. */
function replaced(text: Scalar, part?: Scalar, by?: Scalar): string | undefined {
  const isTooLong = String(text).length * String(by).length > 10 * LONGEST_TEMPLATE;
  return isTooLong || /^\/.+\/$/.test(String(part)) ? undefined : String(text).split(String(part)).join(String(by));
}

/** It changes nothing in a schema but white space. */
function onlyTidies(name: string, [, part, by]: readonly Value[]): boolean {
  const isBlank = (value?: Value): boolean => typeof value?.data === 'string' && /^[\r\n\t]*$/.test(value.data);
  return name === 'trimspace' || name === 'chomp' || (name === 'replace' && isBlank(part) && isBlank(by));
}

export function isTrue(data: unknown): boolean {
  return data === true || data === 'true';
}

/** Undefined when Terraform would fail, as on a missing key. */
export function apply(name: string, args: readonly Value[]): Value | undefined {
  const [first = {}, second = {}, third] = args;
  const via = args.find((each) => each.via)?.via;
  if ((first.file || first.encodes || first.holes) && onlyTidies(name, args)) return first;
  switch (name) {
    case 'jsonencode':
      return {
        ...unknownOf(name, args),
        ...(first.file && !first.variables ? { file: first.file } : { encodes: first }),
      };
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
  return data === undefined || Number.isNaN(data)
    ? unknownOf(name, args)
    : { data, via, at: onlyTidies(name, args) ? first.at : undefined };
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
    reads: unique(open.flatMap(filesOf)),
    text: open
      .map(({ text }) => text)
      .join(', ')
      .slice(0, LONGEST_TEXT),
  };
}

function textOf(parts: readonly Value[]): Value {
  const open = parts.filter(({ data }) => !isScalar(data));
  const text = parts.map(({ data, text }) => (isScalar(data) ? String(data) : text)).join('');
  if (text.length > LONGEST_TEMPLATE) return unknownOf('""', parts);
  return open.length > 0
    ? { ...unknownOf('""', parts), text, holes: open.flatMap((each) => each.holes ?? each) }
    : { data: text };
}
