import { lazy } from '../../support/collections.js';
import type { Prefetch } from './objects.js';
import type { GitRepository } from './repository.js';

/** Fetches commits and trees, and the content of only those files that are asked for by id. */
export const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc', '--filter=blob:none'];
/** Given to single commands and never stored, so that no other git process fetches objects one at a time. */
export const PROMISOR = ['-c', 'remote.origin.promisor=true', '-c', 'remote.origin.partialclonefilter=blob:none'];
export const NO_NEGOTIATION = ['-c', 'fetch.negotiationAlgorithm=noop'];

/** Asks a partial clone's remote for many of HEAD's files at once, where git would make a connection for each. */
export function partialClonePrefetch({ git, update }: GitRepository): Prefetch {
  const lacking = lazy(async () => {
    const settings = await git(['config', '--get-regexp', '^remote\\..*\\.promisor$']);
    const remote = /^remote\.(\w.*)\.promisor true$/m.exec(settings)?.[1];
    const listing = remote && (await git(['rev-list', '--objects', '--no-walk', '--missing=print', 'HEAD', '--']));
    return { remote, missing: new Set(listing?.match(/(?<=^\?)\w+/gm)) };
  });
  let last: Promise<unknown> = Promise.resolve();
  return async (ids) => {
    const { remote = '', missing } = await lacking();
    const wanted = ids.filter((id) => missing.delete(id));
    const command = [...NO_NEGOTIATION, ...FETCH, '--no-write-fetch-head', '--stdin', remote];
    // This only saves time. git still fetches what it lacks, and says why when it cannot.
    if (wanted.length > 0) last = last.then(() => update(command, `${wanted.join('\n')}\n`)).catch(() => undefined);
    await last;
  };
}
