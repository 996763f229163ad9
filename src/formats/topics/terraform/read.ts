// The topics that a .tf file makes.
import type { Snapshot, SourceFile } from '../../../sources/snapshot.js';
import type { Parsed } from '../../parsed.js';
import { type Instance, instancesIn, type Kind } from '../../terraform/instances.js';
import { TOPIC_RESOURCE } from '../recogniser.js';
import type { Statement, TopicDefinition } from '../topic.js';
import { computedOf, PROVIDERS, type Resource, resourceOf } from './resources.js';

const TOPICS: Kind<Resource> = {
  sign: TOPIC_RESOURCE,
  readerOf(type) {
    const provider = PROVIDERS.find(({ name }) => name === type);
    return (
      provider && ((block, evaluator, names) => resourceOf(block, provider, (each) => evaluator.value(each, names)))
    );
  },
};

export async function readTerraform(file: SourceFile, snapshot: Snapshot): Promise<Parsed<TopicDefinition[]>> {
  const { value, problem } = await instancesIn(file, snapshot, TOPICS);
  if (problem) return { problem };
  return { value: value.instances.map((each) => ({ ...definitionOf(each), inputFiles: value.inputFiles })) };
}

function definitionOf({ resource, conditions, at, underlying, ...instance }: Instance<Resource>): TopicDefinition {
  const stated = conditions.map(
    (each): Statement => ({ setting: 'condition', computed: computedOf(each.value), locate: () => each.at }),
  );
  return {
    ...resource,
    ...instance,
    statements: [...resource.statements, ...stated],
    path: at.path,
    locate: () => at,
    underlying: underlying && definitionOf(underlying),
  };
}
