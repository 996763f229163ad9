import { onceEach, type Repositories, type RepositoryAddress } from '../sources/linked.js';
import { lazy } from '../support/collections.js';
import { code } from '../support/words.js';

/** What `--repository` gives: folders by `owner/name`, in lower case. */
export type LocalClones = ReadonlyMap<string, string>;

export interface Use {
  /** Others read the result: it is a catalog, or in a CI log. The default is whether this runs in CI. */
  isPublished?: boolean;
  /** Is asked before each fetch, and refuses by throwing. */
  vet?(address: RepositoryAddress, unvetted: Repositories): Promise<void>;
}

export const isInCi = (): boolean => !['', 'false', '0'].includes(process.env.CI || process.env.GITHUB_ACTIONS || '');

/** Other repositories, as the CLI gets at them. */
export function cliRepositories(
  clones: LocalClones = new Map(),
  { isPublished = isInCi(), vet }: Use = {},
): Repositories {
  const home = lazy(async () => (await import('./linked/home.js')).findHome());
  const opener = lazy(async () => (await import('./linked/fetch.js')).openerFor(await home(), isPublished));
  const unvetted: Repositories = {
    self: async () => (await home()).self,
    open: onceEach(async (address, options) => {
      const folder = clones.get(address.name.toLowerCase());
      if (folder === undefined) return (await opener())(address, options);
      return (await import('./linked/clone.js')).openClone(address, folder);
    }),
  };
  return {
    ...unvetted,
    async open(address, options) {
      if (!clones.has(address.name.toLowerCase())) await vet?.(address, unvetted);
      return unvetted.open(address, options);
    },
  };
}

export function cloneAdvice({ name }: RepositoryAddress): string {
  return `${code(`--repository ${name}=DIR`)} reads a local clone.`;
}
