import { resolve } from 'node:path';
import { simpleGit } from 'simple-git';
import { CouldNotCheckError, messageOf } from '../../support/errors.js';
import { ObjectReader, type Prefetch } from './objects.js';

export interface Repository {
  /** The work tree's top folder, or the repository itself when it is bare. */
  root: string;
  bare: boolean;
  objects: ObjectReader;
  /** Runs git and gives its output. A quiet "no", such as a search with no match, gives an empty string. */
  git(args: readonly string[], input?: string): Promise<string>;
}

export interface RepositoryOptions {
  /** Added to the environment of every git process. */
  environment?: Readonly<Record<string, string>>;
  prefetch?: Prefetch;
}

/** Opens the repository that holds `folder` for the length of `work`. */
export async function withRepository<Result>(
  folder: string,
  work: (repository: Repository) => Promise<Result>,
  options: RepositoryOptions = {},
): Promise<Result> {
  const environment = { ...process.env, ...options.environment, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
  const [bare, up = ''] = (
    await runGit(folder, environment, ['rev-parse', '--is-bare-repository', '--show-cdup'])
  ).split('\n');
  const root = resolve(folder, up);
  const objects = new ObjectReader(root, environment, options.prefetch);
  try {
    return await work({
      root,
      bare: bare === 'true',
      objects,
      git: (args, input) => runGit(root, environment, args, input),
    });
  } finally {
    objects.close();
  }
}

async function runGit(
  baseDir: string,
  environment: NodeJS.ProcessEnv,
  args: readonly string[],
  input?: string,
): Promise<string> {
  try {
    // The environment is the user's own: hooks and CI set GIT_INDEX_FILE, safe.directory and credentials through it.
    const git = simpleGit({
      baseDir,
      input: () => input,
      completion: { onClose: true, onExit: false },
      allowEnvironment: Object.keys(environment),
      allowConfig: ['*'],
      unsafe: { allowUnsafeConfigEnvCount: true },
    });
    return await git.env(environment).raw([...args]);
  } catch (error) {
    throw new CouldNotCheckError(explain(args, messageOf(error)));
  }
}

function explain(args: readonly string[], output: string): string {
  if (output.includes('spawn git ENOENT')) return 'git is not installed, or is not on the PATH.';
  if (output.includes('not a git repository')) {
    return 'This folder is not in a git repository. To compare two files or folders, use `evolvent diff OLD NEW`.';
  }
  return `git ${args[0]} failed: ${output.trim().replace(/^fatal: /, '')}`;
}
