import { keyOf, type LinkedRepository, type Repositories, UnreadRepository } from '../sources/linked.js';
import { cached, lazy } from '../support/collections.js';

/** What `--repository` gives: folders by `owner/name`, in lower case. */
export type LocalClones = ReadonlyMap<string, string>;

/** Other repositories, as the CLI gets at them. */
export function cliRepositories(clones: LocalClones = new Map()): Repositories {
  const opened = new Map<string, Promise<LinkedRepository>>();
  const reader = lazy(() => import('./disk/linked.js'));
  return {
    self: lazy(async () => (await reader()).ownName()),
    open: (address) =>
      cached(opened, keyOf(address), async () => {
        const folder = clones.get(address.name.toLowerCase());
        if (folder !== undefined) return (await reader()).openClone(address, folder);
        throw new UnreadRepository(address, 'not-given', 'it was not fetched', 'Name a clone with `--repository`.');
      }),
  };
}
