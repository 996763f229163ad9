import type { Contract } from '../formats/format.js';
import type { RegisteredVersion } from '../snapshots/registry.js';
import { unique } from '../support/collections.js';
import { matcherOf } from '../support/globs.js';

/** The tags of the field at a dotted path. */
export type Tags = (path: string, origin?: string) => string[];

/** The registry's wildcards are a glob's, with dots for slashes. */
export function tagsIn({ tags }: RegisteredVersion, { name }: Contract): Tags {
  const asPath = (dotted: string): string => dotted.replaceAll('.', '/');
  const entries = Object.entries(tags).map(([pattern, own]) => ({ matches: matcherOf([asPath(pattern)]), own }));
  return (path, origin = path) => {
    const names = [path, origin, `${name}.${path}`].map(asPath);
    return unique(entries.flatMap(({ matches, own }) => (names.some((each) => matches(each)) ? own : [])));
  };
}
