import { Repository, scratchFolder } from '../support/repository.js';

/** A folder outside any repository, with the files of a patch. */
export function folderWith(patch) {
  const folder = new Repository(scratchFolder());
  folder.write(patch);
  return folder.dir;
}

/** A repository with one commit for each patch. */
export function repositoryWith(...patches) {
  const repository = new Repository();
  for (const patch of patches) repository.commit(patch);
  return repository;
}
