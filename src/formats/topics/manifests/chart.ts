// What a Helm chart holds beside a template: its values files, those of the charts around it, and named templates.
import { readAll, type Snapshot, type SourceFile } from '../../../sources/snapshot.js';
import { isObject, lazy } from '../../../support/collections.js';
import { folderOf } from '../../../support/paths.js';
import { valueAt } from '../../documents/document.js';
import { parseYaml } from '../../documents/yaml.js';
import type { LayoutsOf } from '../../layout.js';
import { listingOf, readOnce } from '../folders.js';
import { CHART_HELPERS, CHART_VALUES } from '../recogniser.js';
import { withoutSettings } from './laid-out.js';

export interface Chart {
  files: readonly string[];
  /** What each values file that sets it gives for `.Values.a.b`. The files are named apart from the chart's folder. */
  valuesAt(keys: readonly string[]): [file: string, value: unknown][];
  /** The text of each named template. */
  helpers: ReadonlyMap<string, string>;
}

/** Empty for a template outside any chart. */
export async function chartOf(path: string, snapshot: Snapshot, layoutsOf: LayoutsOf): Promise<Chart> {
  const root = /^(.*\/|)templates\//.exec(path)?.[1];
  return root === undefined
    ? { files: [], valuesAt: () => [], helpers: new Map() }
    : chartAt(root, snapshot, layoutsOf);
}

const chartAt = readOnce(readChart);

async function readChart(root: string, snapshot: Snapshot, layoutsOf: LayoutsOf): Promise<Chart> {
  const listing = await listingOf('.yaml .yml .tpl', snapshot);
  const read = (folder: string, pattern: RegExp): ReturnType<typeof readAll> =>
    readAll(snapshot, listing.get(folder)?.filter((path) => pattern.test(path)) ?? []);
  const helperFiles = await read(`${root}templates/`, CHART_HELPERS);
  const levels = await Promise.all(
    chartsAround(root).map(async ({ folder, prefix }) =>
      (await read(folder, CHART_VALUES)).map((file) => ({
        file,
        prefix,
        content: lazy(() => contentOf(file, layoutsOf)),
      })),
    ),
  );
  const values = levels.flat();
  const definitions = helperFiles.flatMap(({ text }) => text.split(/\{\{-? *define +"/).slice(1));
  return {
    files: [...helperFiles, ...values.map(({ file }) => file)].map(({ path }) => path),
    valuesAt: (keys) =>
      values.flatMap(({ file, prefix, content }): [string, unknown][] => {
        const pointer = keys[0] === 'global' ? keys : [...prefix, ...keys];
        const value = parseYaml(file).problem ? file.text : asPrinted(valueAt(content(), pointer));
        return value === undefined ? [] : [[`${prefix.length} ${file.path.slice(folderOf(file.path).length)}`, value]];
      }),
    helpers: new Map(
      definitions.map((text) => [text.slice(0, text.indexOf('"')), text.slice(0, text.lastIndexOf('end'))]),
    ),
  };
}

/** What the policy's rows read in a values file is judged there, and so is no doubt about the templates. */
function contentOf(file: SourceFile, layoutsOf: LayoutsOf): unknown {
  return withoutSettings(parseYaml(file).value?.[0]?.value, layoutsOf(file.path));
}

/** A number is often quoted, to keep Helm from printing an exponent. Only 0 then fares otherwise, in a test. */
function asPrinted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asPrinted);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asPrinted(each)]));
  return typeof value === 'string' && /^-?[1-9]\d{0,14}$/.test(value) ? Number(value) : value;
}

/** A parent sets the values of charts/NAME/ under the key NAME. */
function chartsAround(folder: string, prefix: readonly string[] = []): { folder: string; prefix: readonly string[] }[] {
  const [, parent, name = ''] = /^(.*\/|)charts\/([^/]+)\/$/.exec(folder) ?? [];
  return [{ folder, prefix }, ...(parent === undefined ? [] : chartsAround(parent, [name, ...prefix]))];
}
