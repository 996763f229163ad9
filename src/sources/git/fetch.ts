// A CI checkout is shallow or partial. This reads it, and fetches what it lacks into a scratch repository beside it.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import pRetry from 'p-retry';
import { compareNaturally, unique } from '../../support/collections.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { query } from './commands.js';
import { withBlobsAhead } from './fetch-blobs.js';
import { FETCH, NO_NEGOTIATION, PROMISOR } from './partial-clone.js';
import { type GitRepository, withRepository } from './repository.js';
import { configuration, REFUSED, stallSettings, tokenSettings } from './settings.js';

export interface Remote {
  /** Such as `https://github.com`. The token goes nowhere else. */
  serverUrl: string;
  /** `owner/name`. */
  name: string;
  /** Any of its commits. The id's length tells which hash the repository uses. */
  commit: string;
  token?: string;
  /** Milliseconds before the first retry. */
  retryDelay: number;
}

export interface FetchingRepository extends GitRepository {
  /** Fetches commits and trees, and no file's content. */
  fetch(wanted: readonly string[], depth: 'tip' | 'history'): Promise<void>;
  /** The ids that the remote has for these full names. An annotated tag gives its commit's. */
  remoteIds(refs: readonly string[]): Promise<(string | undefined)[]>;
  /** Runs git with leave to fetch files by itself, which it does well only in a merge. */
  gitFetching: GitRepository['git'];
}

interface Checkout {
  /** Absent when it has nothing to lend. */
  gitFolder?: string;
  origin?: string;
}

const STALL_SECONDS = 120;
const RETRIES = 2;
const SHA_1_LENGTH = 40;
/** The first git that fetches a list of objects from standard input. */
const OLDEST_GIT = '2.29';

/** The checkout in `folder` is left as it was, and there need not be one. `temp` takes the scratch repository. */
export async function withFetchingRepository<Result>(
  { folder, temp }: { folder: string; temp: string },
  remote: Remote,
  work: (repository: FetchingRepository) => Promise<Result>,
): Promise<Result> {
  const checkout = await inspect(folder);
  const scratch = createScratch(temp, checkout, remote);
  let opened: FetchingRepository & Pick<Fetcher, 'prefetch'>;
  try {
    return await withRepository(
      scratch,
      (repository) => {
        const fetcher = fetcherOf(repository, join(scratch, '.git', 'shallow'), remote.retryDelay);
        opened = { ...repository, ...fetcher, git: withBlobsAhead(repository.git, fetcher.prefetch) };
        return work(opened);
      },
      {
        environment: { ...environmentOf(remote, checkout), GIT_DIR: join(scratch, '.git') },
        prefetch: (ids) => opened.prefetch(ids),
      },
    );
  } finally {
    // Windows holds the folder until git has ended, and what is left in `temp` must not cost the verdict.
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}

async function inspect(folder: string): Promise<Checkout> {
  if (!existsSync(join(folder, '.git'))) return {};
  // In a container the checkout belongs to another user. git refuses to find such a folder, but reads one that it is given.
  const git = (...args: string[]): Promise<string> => query(folder, process.env, ['--git-dir=.git', ...args]);
  const [gitFolder, settings] = await Promise.all([
    git('rev-parse', '--git-common-dir'),
    git('config', '--get-regexp', '^remote\\.origin\\.'),
  ]);
  const origin = /^remote\.origin\.url (.+)$/m.exec(settings)?.[1];
  // git would take a commit whose trees are missing for one that needs no fetch.
  const lacksTrees = /^remote\.origin\.partialclonefilter (?!blob:)/m.test(settings);
  return { origin, gitFolder: lacksTrees ? undefined : resolve(folder, gitFolder.trim()) };
}

/** The least that git takes for a repository, borrowing the checkout's objects. */
function createScratch(temp: string, { gitFolder }: Checkout, { commit }: Remote): string {
  const scratch = mkdtempSync(join(temp, 'evolvent-git-'));
  const inside = (...parts: string[]): string => join(scratch, '.git', ...parts);
  for (const folder of [inside('objects', 'info'), inside('refs')]) mkdirSync(folder, { recursive: true });
  writeFileSync(inside('HEAD'), 'ref: refs/heads/none\n');
  if (commit.length > SHA_1_LENGTH)
    writeFileSync(inside('config'), '[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n');
  if (!gitFolder) return scratch;
  writeFileSync(inside('objects', 'info', 'alternates'), `${join(gitFolder, 'objects')}\n`);
  if (existsSync(join(gitFolder, 'shallow'))) copyFileSync(join(gitFolder, 'shallow'), inside('shallow'));
  return scratch;
}

function environmentOf({ serverUrl, name, token }: Remote, { origin = '' }: Checkout): Record<string, string> {
  const server = `${serverUrl.replace(/\/$/, '')}/`;
  const isMirror = /^(https?:|file:|\/)/.test(origin) && !origin.startsWith(server);
  const url = isMirror ? origin : server + name;
  return configuration([['remote.origin.url', url], ...stallSettings(STALL_SECONDS), ...tokenSettings(server, token)]);
}

async function fetchFailure(git: GitRepository['git'], { message }: Error): Promise<CouldNotCheckError> {
  const version = /\d+\.\d+[.\d]*/.exec(await git(['version']))?.[0] ?? OLDEST_GIT;
  if (compareNaturally(version, OLDEST_GIT) < 0)
    return new CouldNotCheckError(`Fetching takes git ${OLDEST_GIT} or later, and this job has git ${version}.`);
  const cause = message.replace(/^git \S+ failed: /, '').split('\n')[0];
  const advice = REFUSED.test(message) ? ' The token needs `contents: read`.' : '';
  return new CouldNotCheckError(`git could not fetch (${cause}).${advice}`);
}

interface Fetcher extends Pick<FetchingRepository, 'fetch' | 'remoteIds' | 'gitFetching'> {
  prefetch(ids: readonly string[]): Promise<void>;
}

function fetcherOf({ git, update }: GitRepository, shallowFile: string, retryDelay: number): Fetcher {
  const gitFetching: GitRepository['git'] = (args, input) => update([...PROMISOR, ...args], input);
  const retried = (ask: () => Promise<string>): Promise<string> =>
    pRetry(ask, { retries: RETRIES, minTimeout: retryDelay }).catch(async (error: Error) => {
      throw await fetchFailure(git, error);
    });
  const fetch = (before: string[], options: string[], wanted: readonly string[]): Promise<string> =>
    retried(() => gitFetching([...before, ...FETCH, ...options, '--stdin', 'origin'], `${wanted.join('\n')}\n`));
  // Two fetches at once would contend for git's locks, and could ask for the same objects.
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = async (task: () => Promise<unknown>): Promise<void> => {
    last = last.then(task, task);
    await last;
  };
  const present = new Set<string>();
  return {
    gitFetching,
    fetch: (wanted, depth) =>
      inTurn(() => fetch([], depth === 'tip' ? ['--depth=1'] : existsSync(shallowFile) ? ['--unshallow'] : [], wanted)),
    async remoteIds(refs) {
      const listing = await retried(() =>
        update(['ls-remote', 'origin', ...refs.flatMap((ref) => [ref, `${ref}^{}`])]),
      );
      const ids = new Map(Array.from(listing.matchAll(/^(\w+)\t(.+)$/gm), ([, id, ref]) => [ref, id]));
      return refs.map((ref) => ids.get(`${ref}^{}`) ?? ids.get(ref));
    },
    prefetch: (ids) =>
      inTurn(async () => {
        const unknown = unique(ids).filter((id) => !present.has(id));
        if (unknown.length === 0) return;
        const listing = await git(['cat-file', '--batch-check=%(objectname)'], `${unknown.join('\n')}\n`);
        const missing = listing.match(/^\w+(?= missing$)/gm);
        if (missing) await fetch(NO_NEGOTIATION, [], missing);
        for (const id of unknown) present.add(id);
      }),
  };
}
