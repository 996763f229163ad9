import { lazy, unique } from '../support/collections.js';
import type { Comparison } from './comparison.js';
import type { Folder } from './included.js';
import { type Snapshot, sourceFile } from './snapshot.js';
import { type Entry, type GeneratedFolder, overlay, snapshotOf, type Tree } from './tree.js';

/** Repository paths and their text. */
export type Files = Readonly<Record<string, string>>;

export function memorySnapshot(files: Files): Snapshot {
  return snapshotOf(memoryTree(textsOf(files)));
}

export function memoryComparison(before: Files, after: Files): Comparison {
  const [oldTexts, newTexts] = [textsOf(before), textsOf(after)];
  const changes = new Map<string, Entry | undefined>();
  for (const path of unique([...oldTexts.keys(), ...newTexts.keys()])) {
    const text = newTexts.get(path);
    if (text !== oldTexts.get(path)) changes.set(path, text === undefined ? undefined : textEntry(path, text));
  }
  const base = memoryTree(oldTexts);
  return { base: snapshotOf(base), head: snapshotOf(overlay(base, changes)), changedPaths: [...changes.keys()] };
}

export function memoryGenerated(label: string, files: Files): GeneratedFolder {
  return { label, tree: memoryTree(textsOf(files)) };
}

export function memoryFolder(name: string, files: Files): Folder {
  const texts = textsOf(files);
  return {
    name,
    resolve: (path) => (texts.has(path) ? path : undefined),
    files: () => [...texts.keys()],
    read(path, most) {
      const text = texts.get(path) ?? '';
      return { text: text.slice(0, most), size: text.length };
    },
  };
}

function textsOf(files: Files): Map<string, string> {
  return new Map(Object.entries(files).map(([path, text]) => [path.replace(/^(\.\/)+/, ''), text]));
}

function memoryTree(texts: ReadonlyMap<string, string>): Tree {
  return { entries: lazy(async () => new Map(Array.from(texts, ([path, text]) => [path, textEntry(path, text)]))) };
}

function textEntry(path: string, text: string): Entry {
  return { isLink: false, load: lazy(async () => sourceFile(path, text)) };
}
