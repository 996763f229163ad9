import type { Scope } from '../model/scope.js';
import type { Comparison } from '../sources/comparison.js';
import type { Included } from '../sources/included.js';
import type { Generated } from '../sources/tree.js';
import type { WithGenerated } from './generated.js';

/** What the user's own build supplies from outside git. */
export interface FolderInputs {
  generated?: Generated;
  included?: Included;
}

export async function withFolders(
  committed: Comparison,
  { generated, included }: FolderInputs,
  scope: Scope,
): Promise<WithGenerated> {
  const built: WithGenerated = generated
    ? await (await import('./generated.js')).withGenerated(committed, generated, scope)
    : { comparison: committed, isBuilt: () => false };
  return included ? { ...built, comparison: included.serveAll(built.comparison) } : built;
}
