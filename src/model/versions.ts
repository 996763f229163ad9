// One file per version: `v7/`, `1.2.0.yaml`, `1-0-2`, `3/0/`, `name-v3.avdl`, `name.3.avsc`, or a versioned namespace.
import type { Contract, FormatName } from '../formats/format.js';
import { formatOf, recognisers } from '../formats/index.js';
import { cached, countBelow, groupBy, unique } from '../support/collections.js';
import { withoutExtension } from '../support/paths.js';
import { simpleName } from '../support/words.js';
import type { ContractIndex } from './contract-index.js';
import type { PathScope } from './scope.js';

interface Versioned {
  /** The text with its versions blanked: alike for the whole series. */
  series: string;
  numbers: number[];
  /** As written, to name the version by. */
  label: string;
  /** The leading number of each dotted version. A bare counter has none. */
  major: string;
}

/** Numbered folders inside each other are one version, unless a year before them makes them a date. */
const IN_PATH =
  /(?<=^|[/._-])v\d+(?:[._-]\d+){0,2}(?=$|[/._-])|(?<=^|[/_-])\d+(?:\.\d+){1,2}(?=$|\/)|(?<=^|\/)\d{1,3}(?:-\d+-\d+|(?<!\d{4}\/[\d/]+)(?:\/\d{1,3}){1,2})?(?=$|\/)|(?<=[a-z]\.)\d{1,2}(?:\.\d+){0,2}$|(?<=[a-z][_-])(?:0|[1-9]\d?)(?:[_-](?:0|[1-9]\d{0,2})){2}$/gi;
const IN_NAME = /(?<=^|[._-])v\d+(?=$|[._-])|(?<=[a-z])V\d+$/g;

function versionIn(text: string, pattern: RegExp): Versioned | undefined {
  const labels = text.match(pattern);
  if (!labels) return undefined;
  const parts = labels.map((label) => label.match(/\d+/g)?.map(Number) ?? []);
  const major = parts.flatMap((numbers) => (numbers.length > 1 ? [numbers[0]] : [])).join('.');
  return { series: text.replace(pattern, '\0'), numbers: parts.flat(), label: unique(labels).join('/'), major };
}

export function versionOfPath(path: string): Versioned | undefined {
  // `OrderV2.avsc` reads as `Order-V2`.
  const stem = withoutExtension(path).replace(/(?<=[a-z])(V\d+)$/, '-$1');
  return versionIn(stem, IN_PATH);
}

export function inOneSeries(a: Contract, b: Contract): boolean {
  const series = versionOfPath(a.path)?.series;
  return series !== undefined && series === versionOfPath(b.path)?.series;
}

/** Alike for every version of an event, by its simple or its full name. */
export function familyName(name: string): string {
  return simpleName(unversionedName(name));
}

/** Orders by the version in the name. One with none is the first. */
export function compareByName(a: Contract, b: Contract): number {
  return compareNumbers(numbersInName(a), numbersInName(b));
}

function numbersInName({ name }: Contract): number[] {
  return versionIn(name, IN_NAME)?.numbers ?? [1];
}

/** The name with no version in it, so that `shop.Order`, `shop.v2.Order` and `shop.OrderV2` are alike. */
export function unversionedName(name: string): string {
  return name.replace(IN_NAME, '').replace(/[._-]+(?=[._-]|$)|^[._-]/g, '');
}

function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    if ((a[index] ?? 0) !== (b[index] ?? 0)) return (a[index] ?? 0) - (b[index] ?? 0);
  }
  return 0;
}

type Series = Map<string, (Versioned & { path: string })[]>;

/** Asked in pieces, by what their paths start with, so that the cost follows the change. */
const seriesByIndex = new WeakMap<ContractIndex, Map<string, Promise<Series>>>();
const sortedPaths = new WeakMap<readonly string[], string[]>();

/** The other files of a contract's series, each list nearest first. */
export async function seriesAround(
  index: ContractIndex,
  contract: Contract,
): Promise<{ earlier: string[]; later: string[] }> {
  const own = versionOfPath(contract.path);
  if (!own || contract.kind === 'topic') return { earlier: [], later: [] };
  const { format } = contract;
  const start = own.series.replace(/-?\0.*/s, '');
  const known = cached(seriesByIndex, index, () => new Map<string, Promise<Series>>());
  const files = (await cached(known, `${format} ${start}`, () => seriesOf(index, format, start))).get(own.series) ?? [];
  const where = (sign: number): string[] =>
    files.filter(({ numbers }) => Math.sign(compareNumbers(numbers, own.numbers)) === sign).map(({ path }) => path);
  return { earlier: where(-1).reverse(), later: where(1) };
}

async function seriesOf(index: ContractIndex, format: FormatName, start: string): Promise<Series> {
  const all = await index.snapshot.paths(recognisers[format].extensions);
  const sorted = cached(sortedPaths, all, () => all.toSorted());
  const files = sorted.slice(countBelow(sorted, start), countBelow(sorted, `${start}\uffff`)).flatMap((path) => {
    const version = versionOfPath(path);
    return version && index.isJudged(path) ? [{ ...version, path }] : [];
  });
  return groupBy(
    files.sort((a, b) => compareNumbers(a.numbers, b.numbers)),
    ({ series }) => series,
  );
}

/** What stands for `contract` among the contracts of another version's file. */
export function counterpart(contract: Contract, others: readonly Contract[], alone: boolean): Contract | undefined {
  const alike = others.filter(({ format, kind }) => format === contract.format && kind === contract.kind);
  const name = familyName(contract.name);
  return (
    alike.find((other) => other.name === contract.name) ??
    alike.find((other) => familyName(other.name) === name) ??
    (alone && others.length === 1 ? alike[0] : undefined)
  );
}

/** For contracts whose names carry a version, the one with the highest lower version, wherever its file is. */
export async function predecessorsByName(
  index: ContractIndex,
  contracts: readonly Contract[],
): Promise<Map<Contract, Contract>> {
  const keyOf = ({ format, kind, scope, name }: Contract): string =>
    [format, kind, scope, unversionedName(name)].join('\0');
  const later = contracts.filter((each) => each.kind !== 'topic' && compareNumbers(numbersInName(each), [1]) > 0);
  const words = unique(later.map(({ name }) => familyName(name)));
  const extensions = unique(later.flatMap(({ format }) => recognisers[format].extensions));
  const known = groupBy(await index.mentioning(words, extensions), keyOf);
  return new Map(
    later.flatMap((contract) => {
      const [nearest] = (known.get(keyOf(contract)) ?? [])
        .filter((other) => compareByName(other, contract) < 0)
        .sort((a, b) => compareByName(b, a));
      return nearest ? [[contract, nearest] as const] : [];
    }),
  );
}

/** Whether `next` is a new event version, which may be incompatible, rather than the next state of `previous`. */
export function isMajorStep(previous: Contract, next: Contract, versioning: PathScope['versioning']): boolean {
  if (versioning === 'sequential') return false;
  const [was, is] = [versionOfPath(previous.path), versionOfPath(next.path)];
  if (was?.major && is?.major) return was.major !== is.major;
  return versioning === 'major' || !formatOf(next).countsRevisions || previous.name !== next.name;
}
