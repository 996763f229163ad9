// The topics of a CloudFormation or SAM template, also as the `resources` of a serverless.yml.
import { isObject } from '../../../support/collections.js';
import { CLOUDFORMATION_TOOLS } from '../tools.js';
import type { TopicDefinition } from '../topic.js';
import { definitionOf, nodesAt, ownerOf } from './definition.js';
import type { Node } from './node.js';

interface Declared {
  logicalId?: Node;
  resource: Node;
  /** The list of a loop around it, where that is not known. */
  repeatedOver?: Node;
}

/** `Fn::ForEach::Name: [variable, list, resources]` stands for those resources, once for each item. */
function declaredIn(resources: Node, times = 1): Declared[] {
  return resources.all('*').flatMap((resource): Declared[] => {
    const logicalId = resource.key();
    const [variable, list, body] = logicalId?.text().startsWith('Fn::ForEach::') ? resource.items() : [];
    if (!variable || !list || !body) return [{ logicalId, resource }];
    const items = list.items();
    const isWritten =
      Array.isArray(list.value) && times * items.length <= MOST_ITEMS && items.every((item) => !item.computed());
    if (!isWritten)
      return declaredIn(body, times).map((each) => ({
        ...each,
        repeatedOver: list.instead({ 'Fn::ForEach': list.value }),
      }));
    return items.flatMap((item) =>
      declaredIn(body.instead(bound(body.value, variable.text(), item.text())), times * items.length),
    );
  });
}

/** CloudFormation's own limit on a stack's resources. */
const MOST_ITEMS = 500;

function bound(value: unknown, variable: string, item: string): unknown {
  if (typeof value === 'string')
    return value
      .replaceAll(`\${${variable}}`, () => item)
      .replaceAll(`&{${variable}}`, () => item.replace(/[^a-z\d]/gi, ''));
  if (Array.isArray(value)) return value.map((each) => bound(each, variable, item));
  if (!isObject(value)) return value;
  return value.Ref === variable
    ? item
    : Object.fromEntries(bound(Object.entries(value), variable, item) as [string, unknown][]);
}

export function stackTopicsIn(document: Node, path: string): TopicDefinition[] {
  const declared = [...document.all('Resources'), ...document.all('resources', 'Resources')].flatMap((each) =>
    declaredIn(each),
  );
  return declared.flatMap(({ logicalId, resource, repeatedOver }) => {
    const type = resource.at('Type')?.value;
    const tool = CLOUDFORMATION_TOOLS.find(({ id }) => id === type);
    const topic = tool && logicalId && definitionOf(resource, tool, path, logicalId);
    if (!topic) return [];
    const isUnnamed = nodesAt(resource, tool.name).length === 0;
    const stated = resource.all('Condition').map((node) => node.instead({ Condition: node.value }));
    const conditions = [...stated, ...(repeatedOver ? [repeatedOver] : [])].map((node) =>
      node.statement('condition', node),
    );
    const owner = ownerOf(resource, tool, logicalId, false);
    return {
      ...topic,
      statements: [...topic.statements, ...conditions],
      isMade: conditions.length > 0 ? undefined : topic.isMade,
      isUnnamed,
      address: logicalId.text(),
      // A name that is generated, or made of the stack's own, is another in each template.
      home: isUnnamed || topic.nameInputs ? path : undefined,
      // A resource under a new logical ID gets a new generated name, even if the old one is retained.
      owner: { ...owner, isKept: owner.isKept && !isUnnamed, template: path },
    };
  });
}
