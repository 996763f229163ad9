// Values that look as a field's name or type suggests. They carry no meaning.
import type { Structure } from '../../formats/structure.js';
import { cached } from '../../support/collections.js';

const TIME = '2025-01-15T09:30:00Z';
const UUID = '3f2b8c1e-7a4d-4e9b-a6c5-0d1e2f3a4b5c';
const HEX = [32, 16].map((length) => UUID.replaceAll('-', '').slice(0, length));

/** The first that fits the type's format, else the last words of the name, counts. */
const TEXTS: readonly [RegExp, string][] = [
  [/ (date time|timestamp|datetime|at|time)$/, TIME],
  [/ (date|day|birthday)$/, '2025-01-15'],
  [/ duration$/, 'PT90S'],
  [/ (uuid|guid)$/, UUID],
  [/ e?mail( address)?$/, 'ada@example.com'],
  [/ (ur[il]|iri|link|href)( reference)?$/, 'https://example.com/42'],
  [/ (ip|ipv4|ip address)$/, '192.0.2.1'],
  [/ ipv6$/, '2001:db8::1'],
  [/ (host|hostname|domain)$/, 'example.com'],
  [/ currency( code)?$/, 'EUR'],
  [/ country( code)?$/, 'NL'],
  [/ (locale|language)( code)?$/, 'en'],
  [/ version$/, '1.0.0'],
];

const NUMBERS: readonly [RegExp, number][] = [
  [/ (timestamp|time|at) (ms|millis)$/, Date.parse(TIME)],
  [/ (timestamp|time|at|ts|received)$/, Date.parse(TIME) / 1000],
  [/ (id|ids)$/, 1042],
  [/ (cents|amount|price|total)$/, 2599],
  [/ year$/, 2025],
  [/ (version|index|page)$/, 1],
];

const known = new Map<string, unknown[]>();

/** The likeliest first. */
export function plausibleValues(structure: Structure, name: string): unknown[] {
  return cached(known, `${structure.kind} ${structure.type} ${name}`, () => valuesFor(structure, name));
}

function valuesFor({ kind, type }: Structure, name: string): unknown[] {
  const words = wordsOf(name);
  const fitting = <Value>(table: readonly [RegExp, Value][], text: string): Value[] =>
    (table.find(([pattern]) => pattern.test(text))?.slice(1) as Value[]) ?? [];
  if (kind === 'boolean') return [true, false];
  if (kind === 'integer') return [...fitting(NUMBERS, words), 3, 1];
  if (kind === 'float' || kind === 'decimal') return [...fitting(NUMBERS, words), 12.5, 0.5];
  if (kind === 'bytes') return ['ZXhhbXBsZQ=='];
  const format = wordsOf(/\((.*)\)/.exec(type)?.[1] ?? '');
  const plain = words.trim().replaceAll(' ', '-') || 'text';
  const text = / id$/.test(words) ? `${plain.replace(/-id$/, '')}-1042` : plain;
  return [...fitting(TEXTS, format), ...fitting(TEXTS, words), text, UUID, ...HEX, '09:30:00Z', 3];
}

/** `placedAt` gives ` placed at`. */
function wordsOf(name: string): string {
  const parted = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[^\p{L}\d]+/gu, ' ');
  return ` ${parted.trim().toLowerCase()}`;
}
