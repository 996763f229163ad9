import { groupBy } from '../../support/collections.js';
import { foldersAbove } from '../../support/paths.js';
import { code, listed } from '../../support/words.js';
import type { Style } from './style.js';

/** A sentence, or lines to copy. */
export type Line = string | { block: string };

/** With nothing in it, it is left out. */
export type Section = readonly [] | readonly [title: string, ...lines: Line[]];

export function renderSections(sections: readonly Section[], style: Style): string {
  return sections
    .flatMap(([title, ...lines]) => {
      const shown = lines.map((line) =>
        typeof line === 'string' ? `  ${style.sentence(line, 4)}` : style.block(line.block, 4),
      );
      return title ? [style.paint('bold', title), ...shown].join('\n') : [];
    })
    .join('\n\n');
}

/** The first lines, and how many more there are. */
export function atMost(most: number, lines: readonly string[]): string[] {
  return lines.length > most ? [...lines.slice(0, most - 1), `And ${lines.length - most + 1} more.`] : [...lines];
}

/** The items by the deepest folders that hold them all in a few, or else by the top folders. The fullest is first. */
export function byFolder<Item extends { path: string }>(items: readonly Item[], most: number): [string, Item[]][] {
  const at = (depth: number): Map<string, Item[]> =>
    groupBy(items, ({ path }) => foldersAbove(path).reverse()[depth] ?? path);
  const deepest = items.reduce((depth, { path }) => Math.max(depth, path.split('/').length), 1);
  let depth = 1;
  while (depth < deepest && at(depth + 1).size <= most) depth++;
  return [...at(depth)].sort(([, a], [, b]) => b.length - a.length);
}

/** A few files, or the folders that hold many. */
export function whereAre(items: readonly { path: string }[], most = 3): string {
  return listed(
    byFolder(items, most).map(([place]) => code(place)),
    most + 1,
  );
}
