// Where the checkout came from, which is where the repositories that it names are.
import { resolve } from 'node:path';
import { query } from '../../sources/git/commands.js';
import type { Setting } from '../../sources/git/settings.js';

export interface Home {
  /** `OWNER/NAME`. */
  self?: string;
  /** Absent with no remote and no `GITHUB_SERVER_URL`: a name alone could be a stranger's, on another server. */
  server?: Server;
  /** What tells git how to sign in here. Another repository would not see those that are this checkout's own. */
  settings: Setting[];
}

export interface Server {
  /** As git takes it. */
  urlOf(name: string): string;
  /** The same over HTTP with no credentials, up to `OWNER/NAME`. Absent for a folder. */
  web?: string;
}

const WANTED = String.raw`^(remote\.(origin|upstream)\.url$|credential\.|http\.|url\.|core\.sshcommand$)`;
/** Their values add up, and an empty one clears those before it. */
const LISTS = /\.(helper|extraheader)$/;
const REMOTE = /^(?<start>.*[/\\:])(?<owner>[^/\\:]+)[/\\](?<name>[^/\\:]+?)(?<end>\.git)?[/\\]?$/;
const SSH = /^(?:ssh:\/\/(?:[^@/]*@)?(?<host>[^:/]+)(?::\d+)?\/|(?:[^@/]*@)?(?<short>[^:/]{2,}):(?!\/\/))(?<path>.*)$/;

export async function findHome(): Promise<Home> {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
  const rows = (await query('.', process.env, ['config', '-z', '--get-regexp', WANTED])).split('\0').filter(Boolean);
  const all = rows.map((row) => row.split(/\n(.*)/s)).map(([key = '', value = 'true']): Setting => [key, value]);
  const own = all.filter(([key]) => !key.startsWith('remote.'));
  const values = new Map(all);
  // In a fork's clone, `upstream` is the repository that a policy would name.
  const url = values.get('remote.upstream.url') ?? values.get('remote.origin.url') ?? '';
  const { start, owner, name, end = '' } = REMOTE.exec(url)?.groups ?? {};
  const named = GITHUB_SERVER_URL?.replace(/\/?$/, '/');
  const remote = start === undefined ? undefined : serverAt(start, end);
  return {
    // A folder's last two names are only a guess at it.
    self: (!remote?.web && GITHUB_REPOSITORY) || (name && `${owner}/${name}`),
    server: GITHUB_SERVER_URL && named ? serverAt(named, '') : remote,
    settings: [...own.flatMap(([key]): Setting[] => (LISTS.test(key) ? [[key, '']] : [])), ...own],
  };
}

function serverAt(start: string, end: string): Server {
  const urlOf = (name: string): string => start + name + end;
  if (/^https?:\/\//i.test(start)) return { urlOf, web: start.replace(/(?<=\/\/)[^/]*@/, '') };
  const { host, short, path } = SSH.exec(start)?.groups ?? {};
  if (path !== undefined) return { urlOf, web: `https://${host ?? short}/${path}` };
  return { urlOf: (name) => (start.includes('://') ? urlOf(name) : resolve(urlOf(name))) };
}
