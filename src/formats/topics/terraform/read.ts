// The topics that a .tf file makes.
import type { Snapshot, SourceFile } from '../../../sources/snapshot.js';
import type { Parsed } from '../../parsed.js';
import { type Instance, instancesIn, type Kind } from '../../terraform/instances.js';
import { TOPIC_RESOURCE } from '../recogniser.js';
import { TERRAFORM_MODULES, TERRAFORM_TOOLS } from '../tools.js';
import type { Statement, TopicDefinition } from '../topic.js';
import { computedOf, type Resource, resourceOf } from './resources.js';

const TOOLS = new Map([...TERRAFORM_TOOLS, ...TERRAFORM_MODULES].map((tool) => [tool.id, tool]));

const TOPICS: Kind<Resource | undefined> = {
  sign: TOPIC_RESOURCE,
  readerOf(type) {
    const tool = TOOLS.get(type.replace(/^registry\.[\w.]+\//, ''));
    return tool && ((block, evaluator, names) => resourceOf(block, tool, (each) => evaluator.value(each, names)));
  },
};

export async function readTerraform(file: SourceFile, snapshot: Snapshot): Promise<Parsed<TopicDefinition[]>> {
  const { value, problem } = await instancesIn(file, snapshot, TOPICS);
  if (problem) return { problem };
  const topics = value.instances.flatMap((each) => definitionOf(each) ?? []);
  return { value: topics.map((topic) => ({ ...topic, inputFiles: value.inputFiles })) };
}

function definitionOf(made: Instance<Resource | undefined>): TopicDefinition | undefined {
  const { resource, conditions, at, underlying, owner, ...instance } = made;
  if (!resource) return undefined;
  const stated = conditions.map(
    (each): Statement => ({ setting: 'condition', computed: computedOf(each.value), locate: () => each.at }),
  );
  const { inner } = resource.tool;
  return {
    ...resource,
    ...instance,
    owner: inner ? { ...owner, address: `${owner.address}.${inner}` } : owner,
    statements: [...resource.statements, ...stated],
    path: at.path,
    locate: () => at,
    underlying: underlying && definitionOf(underlying),
  };
}
