import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { type DeprecationPlan, type DeprecationRequest, planDeprecation } from '../../commands/deprecate.js';
import { isPlainFolder, pathFrom } from '../../sources/disk.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { code } from '../../support/words.js';
import { editedBytes } from '../disk/edited-bytes.js';
import { withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { writeWhole } from '../disk/write.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle } from '../terminal.js';

export async function deprecate({
  repository: clones,
  ...request
}: DeprecationRequest & { repository?: LocalClones }): Promise<void> {
  const plan = await withWholeRepository(async (repository) => {
    const { root } = repository;
    // A shell completes a path from the current folder, and a finding gives it from the root.
    const schema =
      request.schema && existsSync(request.schema) ? pathFrom(root, resolve(request.schema)) : request.schema;
    const planned = await planDeprecation(
      await workTreeSnapshot(repository),
      { ...request, schema },
      cliRepositories(clones),
    );
    const edited = planned.preparation?.verified;
    // Both are checked before either is written. The record goes first, since it holds good without the edit.
    const files = [planned, ...(edited ? [{ path: edited.edit.path, text: edited.text, isNewFile: false }] : [])];
    for (const [file, bytes] of files.map((each) => writable(root, each))) writeWhole(file, bytes);
    return planned;
  });
  print(terminalStyle().sentence(outcomeOf(plan)));
}

function outcomeOf({ subject, path, sunset, preparation }: DeprecationPlan): string {
  const done = `Deprecated ${subject} in ${code(path)}.`;
  const next = `it can be removed on or after ${sunset}.`;
  if (!preparation) return `${done} Merge that, and ${next}`;
  const { remedy, verified } = preparation;
  return verified
    ? `${done} So that readers can do without it, ${code(verified.edit.path)} was edited to ${remedy}. Merge both and go on writing the field, and ${next}`
    : `${done} Readers cannot read a message without it, so also ${remedy}, or its removal will need a review. Merge both, and ${next}`;
}

function writable(
  root: string,
  { path, text, isNewFile }: Pick<DeprecationPlan, 'path' | 'text' | 'isNewFile'>,
): [file: string, bytes: Buffer] {
  const refuse = (cause: string, advice = ''): never => {
    throw new CouldNotCheckError(`${code(path)} ${cause}, so it was not written. ${advice}`.trim());
  };
  const [file, folder] = [join(root, path), posix.dirname(path)];
  const stats = isPlainFolder(root, folder) && lstatSync(file, { throwIfNoEntry: false });
  if (stats === false || stats?.isSymbolicLink()) refuse('is behind a link', 'Edit it by hand.');
  if (stats && isNewFile) refuse('exists and git ignores it');
  if (!stats && !(isNewFile && existsSync(dirname(file))))
    refuse('is outside the sparse checkout', `Run ${code(`git sparse-checkout add ${folder}`)} first.`);
  return [file, editedBytes(path, stats ? readFileSync(file) : Buffer.of(), text)];
}
