// A version stamp repeats its file's own version, as the `1.1.0` in `JobDone/1.1.0.json` does.
import type { CompareOptions, Contract } from '../formats/format.js';
import { versionOfPath } from '../model/versions.js';

const VERSION = /\d+(?:[._-]\d+)*/g;

const numbersOf = (text: string): number[] => text.match(/\d+/g)?.map(Number) ?? [];

/** Each version in its path, and the one that folders spell together, as in `1/4/`. */
function versionsOf({ path, release }: Contract): number[][] {
  const parts = (release ?? versionOfPath(path)?.label ?? '').split('/').map(numbersOf);
  const folders = path.split('/').filter((part) => /^v?\d+$/.test(part));
  return [...parts, folders.flatMap(numbersOf)].filter(({ length }) => length > 0);
}

/** `1.4` spells 1.4.2, and `1.4.0` spells 1.4. */
function spells(text: string, versions: readonly number[][]): boolean {
  return versions.some((version) => numbersOf(text).every((number, at) => number === (version[at] ?? 0)));
}

/** Absent unless the two are of different versions. */
export function stampsBetween(before: Contract, after: Contract): CompareOptions['isStamp'] {
  if (before.path === after.path && before.release === after.release) return undefined;
  const [was, is] = [versionsOf(before), versionsOf(after)];
  if (was.length === 0 || is.length === 0 || was.join(' ') === is.join(' ')) return undefined;
  return (from, to) => {
    const [olds, news] = [from.match(VERSION) ?? [], to.match(VERSION) ?? []];
    return (
      from !== to &&
      from.replace(VERSION, '\0') === to.replace(VERSION, '\0') &&
      olds.every((old: string, at) => old === news[at] || (spells(old, was) && spells(news[at] ?? '', is)))
    );
  };
}
