// What a change to the policy's `topicFiles` takes out of the gate.
import type { Contract } from '../formats/format.js';
import { extensionsOf, formatsDeclaring } from '../formats/index.js';
import type { Layout } from '../formats/layout.js';
import { ContractIndex } from '../model/contract-index.js';
import type { Snapshot } from '../sources/snapshot.js';
import { canonical, groupBy } from '../support/collections.js';
import type { Applied } from './applied.js';
import type { PlacedLoosening } from './differences.js';

/** The files of `snapshot` of which the new rows read fewer topics, or less of each, than the old ones. */
export async function narrowedTopicFiles(snapshot: Snapshot, base: Applied, head: Applied): Promise<PlacedLoosening[]> {
  if (base.policy.topicFiles.length === 0) return [];
  const [was, is] = [new ContractIndex(snapshot, base.scope), new ContractIndex(snapshot, head.scope)];
  const losesRow = (path: string): boolean =>
    base.scope(path).layouts.some((old) => !head.scope(path).layouts.some((next) => extendsRow(next, old)));
  // A file that is now ignored is told as that.
  const paths = (await snapshot.paths(extensionsOf(formatsDeclaring('topics')))).filter(
    (path) =>
      was.isJudged(path) &&
      !head.scope(path).ignored &&
      base.scope(path).layouts.length > 0 &&
      canonical(base.scope(path).layouts) !== canonical(head.scope(path).layouts),
  );
  const [before, after] = await Promise.all([was.inFiles(paths), is.inFiles(paths.filter(is.isJudged))]);
  const kept = new Set(after.map(nameOf));
  // A built-in tool's topics need no row.
  const isLost = (topic: Contract): boolean =>
    !kept.has(nameOf(topic)) || (losesRow(topic.path) && head.scope(topic.path).layouts.length > 0);
  const lost = [...groupBy(before.filter(isLost), ({ path }) => path).keys()];
  return lost.length > 0 ? [{ setting: 'topicFiles', from: 'read', to: 'unread', paths: lost }] : [];
}

const nameOf = ({ path, name }: Contract): string => `${path}\0${name}`;

/** It has each pointer of the other, and perhaps more. */
function extendsRow(row: Layout, other: Layout): boolean {
  return Object.entries(other).every(
    ([key, value]) => key === 'paths' || canonical(row[key as keyof Layout]) === canonical(value),
  );
}
