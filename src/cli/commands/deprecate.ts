import { type DeprecationPlan, type DeprecationRequest, planDeprecation } from '../../commands/deprecate.js';
import { code, listed } from '../../support/words.js';
import { applyChanges } from '../disk/changes.js';
import { fromRoot, withWholeRepository, workTreeSnapshot } from '../disk/work-tree.js';
import { cliRepositories, type LocalClones } from '../repositories.js';
import { print, terminalStyle } from '../terminal.js';

const MOST_NAMES = 25;

export async function deprecate({
  repository: clones,
  ...request
}: DeprecationRequest & { repository?: LocalClones }): Promise<void> {
  const plan = await withWholeRepository(async (repository) => {
    const schema = request.schema && fromRoot(repository, request.schema);
    const planned = await planDeprecation(
      await workTreeSnapshot(repository),
      { ...request, schema },
      cliRepositories(clones),
    );
    applyChanges(repository.root, planned.files);
    return planned;
  });
  print(terminalStyle().sentence([outcomeOf(plan), ...audienceOf(plan)].join(' ')));
}

function audienceOf({ readers, unchecked }: DeprecationPlan): string[] {
  return [
    ...(readers.length > 0 ? [`It is read by ${listed(readers.map(code), MOST_NAMES)}.`] : []),
    ...(unchecked.length > 0 ? [`Consumers in ${listed(unchecked.map(code))} could not be looked for.`] : []),
  ];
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
