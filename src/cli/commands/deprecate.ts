import { type DeprecationPlan, type DeprecationRequest, planDeprecation } from '../../commands/deprecate.js';
import { code } from '../../support/words.js';
import { applyChanges } from '../disk/changes.js';
import { fromRoot, withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { print, terminalStyle } from '../terminal.js';

export async function deprecate(request: DeprecationRequest): Promise<void> {
  const plan = await withWholeRepository(async (repository) => {
    const schema = request.schema && fromRoot(repository, request.schema);
    const planned = await planDeprecation(await workTreeSnapshot(repository), { ...request, schema });
    applyChanges(repository.root, planned.files);
    return planned;
  });
  print(terminalStyle().sentence(outcomeOf(plan)));
}

function outcomeOf({ subject, path, sunset, preparation }: DeprecationPlan): string {
  const done = `Deprecated ${subject} in ${code(path)}.`;
  const next = `it can be removed on or after ${sunset}.`;
  if (!preparation) return `${done} Merge that, and ${next}`;
  const { remedy, path: edited } = preparation;
  return edited
    ? `${done} So that readers can do without it, ${code(edited)} was edited to ${remedy}. Merge both and go on writing the field, and ${next}`
    : `${done} Readers cannot read a message without it, so also ${remedy}, or its removal will need a review. Merge both, and ${next}`;
}
