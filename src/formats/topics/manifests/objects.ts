// The topics among Kubernetes objects, through any lists and OpenShift templates.
import { digestOf } from '../digest.js';
import { KAFKA_KEYS, keysOf } from '../places.js';
import { OBJECT_TOOLS } from '../tools.js';
import type { Setting, Statement, TopicDefinition } from '../topic.js';
import { definitionOf } from './definition.js';
import type { Node } from './node.js';

export function objectTopicsIn(documents: readonly Node[], path: string): TopicDefinition[] {
  const resources = documents.flatMap((document) => resourcesIn(document));
  const configMaps = new Map(
    resources.filter(({ kind }) => kind === 'ConfigMap').map(({ node }) => [node.at('metadata', 'name')?.text(), node]),
  );
  return resources.flatMap(({ node, kind, group = '' }) => {
    const tool = OBJECT_TOOLS.find((each) => each.kind === kind && each.groups.includes(group));
    const topic = tool && definitionOf(node, tool, path);
    if (!topic) return [];
    const references = keysOf(tool.configMaps).flatMap((keys) => node.all(...keys).flatMap((list) => list.items()));
    return {
      ...topic,
      statements: [...topic.statements, ...references.flatMap((each) => fromConfigMap(each, configMaps))],
    };
  });
}

interface Resource {
  node: Node;
  kind?: string;
  group?: string;
}

/** The items of a typed list may leave their kind and version out. */
function resourcesIn(node: Node, list?: Resource): Resource[] {
  const version = node.at('apiVersion');
  const byLabel = version?.computed() && node.at('metadata', 'labels', 'strimzi.io/cluster') && 'kafka.strimzi.io';
  const kind = node.at('kind')?.text() ?? list?.kind?.replace(/List$/, '');
  const resource = { node, kind, group: byLabel || (version?.text().split('/')[0] ?? list?.group) };
  const holder = kind === 'Template' ? 'objects' : kind?.endsWith('List') && 'items';
  if (!holder) return [resource];
  return node.all(holder).flatMap((items) => items.items().flatMap((item) => resourcesIn(item, resource)));
}

/** Jikkou shares settings through the ConfigMaps of the same file. */
function fromConfigMap(reference: Node, configMaps: Map<string | undefined, Node>): Statement[] {
  const data = configMaps.get(reference.text())?.at('data');
  const statement = (setting: Setting, read: readonly (Node | undefined)[]): Statement => {
    const inputs = digestOf(read.map((node) => node?.computed() ?? node?.text()));
    return { setting, computed: { expression: reference.text(), inputs }, locate: reference.locate };
  };
  // Tombstones are told apart, since they count only on a topic that compacts.
  const general = KAFKA_KEYS.filter(([setting]) => setting !== 'tombstoneRetention').map(([, key]) => data?.at(key));
  const tombstones = data?.at('delete.retention.ms');
  return [
    statement('configuration', [...general, ...(data?.unknownParts() ?? [])]),
    ...(tombstones ? [statement('tombstoneRetention', [tombstones])] : []),
  ];
}
