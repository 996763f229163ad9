// The topics of a CloudFormation or SAM template, also as the `resources` of a serverless.yml.
import { CLOUDFORMATION_TOOLS } from '../tools.js';
import type { TopicDefinition } from '../topic.js';
import { definitionOf, nodesAt, ownerOf } from './definition.js';
import type { Node } from './node.js';

export function stackTopicsIn(document: Node, path: string): TopicDefinition[] {
  return [...document.all('Resources', '*'), ...document.all('resources', 'Resources', '*')].flatMap((resource) => {
    const [type, logicalId] = [resource.at('Type')?.value, resource.key()];
    const tool = CLOUDFORMATION_TOOLS.find(({ id }) => id === type);
    const topic = tool && logicalId && definitionOf(resource, tool, path, logicalId);
    if (!topic) return [];
    const isUnnamed = nodesAt(resource, tool.name).length === 0;
    const stated = resource.at('Condition');
    const condition = stated?.instead({ Condition: stated.value }).computed();
    const owner = ownerOf(resource, tool, logicalId, false);
    return {
      ...topic,
      statements: [
        ...topic.statements,
        { setting: 'condition', computed: condition, locate: (stated ?? resource).locate },
      ],
      isMade: condition ? undefined : topic.isMade,
      isUnnamed,
      address: logicalId.text(),
      // A name that is generated, or made of the stack's own, is another in each template.
      home: isUnnamed || topic.nameInputs ? path : undefined,
      // A resource under a new logical ID gets a new generated name, even if the old one is retained.
      owner: { ...owner, isKept: owner.isKept && !isUnnamed, template: path },
    };
  });
}
