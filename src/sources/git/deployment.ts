import { lazy } from '../../support/collections.js';
import { CouldNotCheckError } from '../../support/errors.js';
import type { Course, Deployment } from '../deployment.js';
import { gitComparison } from './comparison.js';
import { commitsOf, tipOf } from './refs.js';
import type { GitRepository } from './repository.js';

/** From the user's own refs. With no `head`, the work tree goes out. */
export async function localDeployment(
  repository: GitRepository,
  running: string,
  head?: string,
  leftOut?: readonly string[],
): Promise<Deployment> {
  const [base = '', tip] = await Promise.all([
    tipOf(repository, running),
    head ? tipOf(repository, head) : commitsOf(repository, ['HEAD']).then(([commit]) => commit),
  ]);
  if (!tip) throw new CouldNotCheckError('This branch has no commits yet.');
  return {
    ...(await gitComparison(repository, base, head && tip, leftOut)),
    running,
    course: lazy(() => courseBetween(repository, base, tip)),
  };
}

export async function courseBetween({ git }: GitRepository, running: string, head: string): Promise<Course> {
  const fork = running === head ? running : (await git(['merge-base', running, head])).trim();
  if (!fork) return { kind: 'unknown' };
  if (fork === running) return { kind: 'release' };
  if (fork === head) return { kind: 'rollback' };
  const paths = await git(['diff-tree', '-r', '-z', '--name-only', '--no-renames', fork, running]);
  return { kind: 'release', takenBack: new Set(paths.split('\0')) };
}
