import { Repository } from '../support/repository.js';

/** A repository on a branch of `main`, with `after` in its work tree. */
export function branchWith(before, after) {
  const repository = new Repository();
  repository.commit(before);
  repository.git('switch', '-q', '-c', 'change');
  repository.write(after);
  return repository;
}
