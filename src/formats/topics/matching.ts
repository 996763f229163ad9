// Which new topic each old one became.
import { groupBy } from '../../support/collections.js';
import { byNearness } from '../../support/paths.js';
import { nests } from './environment.js';
import type { Topic } from './topic.js';

type Fits = (old: Topic, next: Topic) => boolean;

/** From the surest sign to the weakest. */
export function matchTopics(before: readonly Topic[], after: readonly Topic[]): Map<Topic, Topic> {
  const matched = new Map<Topic, Topic>();
  const [removed, added] = [new Set(before), new Set(after)];
  const join = (old: Topic, next: Topic): void => {
    // One definition can be split in several, and each is judged against it.
    matched.set(matched.has(old) ? { ...old } : old, next);
    removed.delete(old);
    added.delete(next);
  };
  const matchBy = (keyOf: (topic: Topic) => string, fits: Fits = () => true, among: Iterable<Topic> = added): void => {
    const candidates = groupBy(among, keyOf);
    for (const old of removed) {
      const free = candidates
        .get(keyOf(old))
        ?.filter((next) => (among !== added || added.has(next)) && fits(old, next));
      const [next] = byNearness(old.path, free ?? [], pathOf);
      if (next) join(old, next);
    }
  };

  matchBy(({ name, scope, path }) => `${name}\0${scope}\0${path}`);
  matchBy(({ name, scope }) => `${name}\0${scope}`);
  // A patch that comes or goes edits the topic under it.
  for (const next of added) if (next.underlying) join(next.underlying, next);
  for (const old of removed) if (old.underlying) join(old, old.underlying);

  const [oldOnly, newOnly] = [groupBy(removed, nameOf), [...added]];
  matchBy(nameOf, isContinuedBy);
  // The files of several environments became one, or one became a file for each.
  matchBy(nameOf, (old, next) => isContinuedBy(old, next) && old.environment !== next.environment, newOnly);
  for (const next of added) {
    const shared = oldOnly
      .get(next.name)
      ?.find((old) => isContinuedBy(old, next) && old.environment !== next.environment);
    if (shared) join(shared, next);
  }

  const [oldFiles, newFiles] = [groupBy(before, pathOf), groupBy(after, pathOf)];
  const loops = [...added].filter(
    ({ nameInputs, statements }) =>
      nameInputs && statements.some(({ setting, computed }) => setting === 'condition' && computed),
  );
  matchBy(({ name, path }) => `${name}\0${path}`);
  matchBy(
    ({ path, environment, address }) => `${path}\0${environment}\0${address}`,
    (old) => old.address !== undefined,
  );
  matchBy(pathOf, (old, next) => oldFiles.get(old.path)?.length === 1 && newFiles.get(next.path)?.length === 1);
  matchBy(pathOf, isFirstInstance);
  // A name that is not known may be any name, and a loop may make many.
  matchBy(pathOf, (old, next) => !old.address && Boolean(next.nameInputs));
  matchBy(pathOf, (old) => !old.nameInputs, loops);
  return matched;
}

const pathOf = ({ path }: Topic): string => path;
const nameOf = ({ name }: Topic): string => name;

/** Each tool names clusters in its own way. */
function isContinuedBy(old: Topic, next: Topic): boolean {
  const samePlace = !old.place || !next.place || old.place === next.place || old.tool?.name !== next.tool?.name;
  return samePlace && nests(old.environment, next.environment);
}

function isFirstInstance({ isDormant, address, environment }: Topic, next: Topic): boolean {
  return Boolean(isDormant) && environment === next.environment && address === next.address?.replace(/\[.*?\]/g, '');
}
