import { resolve } from 'node:path';
import { query, update } from './commands.js';
import { ObjectReader, type Prefetch } from './objects.js';

export interface GitRepository {
  /** The work tree's top folder, or the repository itself when it is bare. */
  root: string;
  bare: boolean;
  objects: ObjectReader;
  /** Asks git and gives its output. A quiet "no", such as a search with no match, gives an empty string. */
  git(args: readonly string[], input?: string): Promise<string>;
  /** Runs a command that writes to the repository or reaches its remote. */
  update(args: readonly string[], input?: string): Promise<string>;
}

export interface RepositoryOptions {
  /** Added to the environment of every git process. */
  environment?: Readonly<Record<string, string>>;
  prefetch?: Prefetch;
}

/** Opens the repository that holds `folder` for the length of `work`. */
export async function withRepository<Result>(
  folder: string,
  work: (repository: GitRepository) => Promise<Result>,
  options: RepositoryOptions = {},
): Promise<Result> {
  const repository = await openRepository(folder, options);
  try {
    return await work(repository);
  } finally {
    repository.objects.close();
  }
}

/** For a repository with no end to its use. Its reader keeps no process while it is idle. */
export async function openIdling(folder: string, options: RepositoryOptions = {}): Promise<GitRepository> {
  const repository = await openRepository(folder, options);
  repository.objects.close();
  return repository;
}

async function openRepository(folder: string, options: RepositoryOptions): Promise<GitRepository> {
  // Windows looks for `git` in the working folder first, where a pull request could have put one.
  process.env.NoDefaultCurrentDirectoryInExePath = '1';
  const environment = { ...process.env, ...options.environment, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
  const [bare, up = ''] = (
    await query(folder, environment, ['rev-parse', '--is-bare-repository', '--show-cdup'])
  ).split('\n');
  const root = resolve(folder, up);
  return {
    root,
    bare: bare === 'true',
    objects: new ObjectReader(root, environment, options.prefetch),
    git: (args, input) => query(root, environment, args, input),
    update: (args, input) => update(root, environment, args, input),
  };
}
