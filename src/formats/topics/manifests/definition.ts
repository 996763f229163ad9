// One topic of a YAML or JSON document, read by its tool's row.
import { isObject } from '../../../support/collections.js';
import { code } from '../../../support/words.js';
import { parsePointer } from '../../documents/document.js';
import type { Pointers } from '../../layout.js';
import { digestOf } from '../digest.js';
import { holdersOf, keysOf, settingsOf } from '../places.js';
import type { Mark, ObjectOwner, Statement, Tool, TopicDefinition } from '../topic.js';
import type { Node } from './node.js';

export function nodesAt(topic: Node, pointers?: Pointers): Node[] {
  return keysOf(pointers).flatMap((keys) => topic.at(...keys) ?? []);
}

/** The topics that a row's `each` leads to. */
export function membersOf(document: Node, tool: Tool): Node[] {
  return tool.each === undefined ? [document] : holdersIn(document, tool).flatMap((holder) => holder.all('*'));
}

/** The lists or maps of topics. `/` alone is the document. */
export function holdersIn(document: Node, { each = '' }: Tool): Node[] {
  return document.all(...parsePointer(each.replace(/\/$/, '')));
}

/** `otherwise` names a topic where the row's pointers lead nowhere. Undefined for one with no name, or marked as absent. */
export function definitionOf(topic: Node, tool: Tool, path: string, otherwise?: Node): TopicDefinition | undefined {
  const nameKeys = keysOf(tool.name);
  const [stated] = nodesAt(topic, tool.name);
  const written = topic.all(...(nameKeys.at(-1)?.slice(0, -1) ?? [])).flatMap((holder) => holder.unknownParts());
  const nameParts = stated ? [...nodesAt(topic, tool.namePrefix), stated] : otherwise ? [otherwise] : written;
  const name = nameParts.at(-1);
  if (!name || hasMark(topic, tool.absentBy)) return undefined;
  const owner = topic.at('kind') ?? topic.at('metadata') ?? name;
  const condition = owner.condition();
  const otherNames = nameKeys.flatMap((keys) => topic.all(...keys)).filter((node) => node.condition(owner));
  const inputs = [
    ...nameParts.flatMap((part) => part.computed()?.inputs ?? []),
    ...otherNames.map((node) => digestOf([node.condition(owner), node.computed() ?? node.value])),
  ];
  const isWorkedOut = otherNames.length === 0 && nameParts.every((part) => part.isKnown());
  const statedAt = (keys: string[], setting: Statement['setting']): Statement[] =>
    topic.all(...keys).map((node) => node.statement(setting, owner));
  const unread = holdersOf(tool)
    .flatMap((keys) => topic.all(...keys))
    .flatMap((holder) => (holder === name ? [] : holder.isOpaque() ? holder : holder.unknownParts()));
  return {
    name: nameParts.map((part) => part.text()).join('.'),
    nameInputs: inputs.length === 0 ? undefined : isWorkedOut ? '' : inputs.join(),
    nameSources: inputs.join(),
    path,
    locate: name.locate,
    statements: [
      ...settingsOf(tool, statedAt),
      ...keysOf(tool.namespace).flatMap((keys) => statedAt(keys, 'namespace')),
      ...keysOf(tool.cluster).flatMap((keys) => statedAt(keys, 'cluster')),
      ...unread.map((node) => node.statement('configuration', owner)),
      { setting: 'condition', computed: condition, locate: name.locate },
      ...switchOf(topic, tool.disabledBy),
    ],
    tool,
    isMade: condition ? undefined : true,
    owner: nodesAt(topic, tool.owner).map((node) => ownerOf(topic, tool, node, node === name))[0],
    place: [...nodesAt(topic, tool.namespace), ...nodesAt(topic, tool.cluster)].map((node) => node.text()).join('/'),
    environment: nodesAt(topic, tool.environment)[0]?.text(),
    receivers: nodesAt(topic, tool.consumers).slice(0, 1).flatMap(namesIn),
  };
}

function switchOf(topic: Node, mark?: Mark): Statement[] {
  if (!mark || !hasMark(topic, mark)) return [];
  const computed = { expression: `${parsePointer(mark.at).at(-1)}: ${mark.value}`, inputs: '' };
  return nodesAt(topic, mark.at).map(({ locate }) => ({ setting: 'condition', computed, locate }));
}

/** One name, a list of names or of entries that have one, or a map by name. */
function namesIn(node: Node): string[] {
  if (isObject(node.value)) return node.all('*').flatMap((member) => member.key()?.text() ?? []);
  return (Array.isArray(node.value) ? node.items() : [node]).map((each) => (each.at('name') ?? each).text());
}

/** How Helm, Argo CD and Flux are told to leave an object that is no longer in their sources. */
const NOT_PRUNED: readonly Mark[] = [
  { at: '/metadata/annotations/helm.sh~1resource-policy', value: 'keep' },
  { at: '/metadata/annotations/argocd.argoproj.io~1sync-options', value: 'Prune=false' },
  { at: '/metadata/annotations/kustomize.toolkit.fluxcd.io~1prune', value: 'disabled' },
];

export function ownerOf(topic: Node, { keptBy, keptUnless }: Tool, name: Node, namesTopic: boolean): ObjectOwner {
  const isSpared = [keptBy, ...NOT_PRUNED].some((mark) => hasMark(topic, mark));
  return {
    name: name.text(),
    inputs: name.isKnown() ? undefined : name.computed()?.inputs,
    isKept: isSpared || (keptUnless !== undefined && !hasMark(topic, keptUnless)),
    namesTopic,
    release: keptBy ? inWords(keptBy) : "Helm's, Argo CD's or Flux's annotation against pruning",
  };
}

/** A label does as well as an annotation. */
function hasMark(topic: Node, mark?: Mark): boolean {
  const [node] = mark ? nodesAt(topic, [mark.at, mark.at.replace('/annotations/', '/labels/')]) : [];
  return Boolean(mark && node?.isKnown() && node.text().includes(mark.value));
}

function inWords({ at, value }: Mark): string {
  const key = parsePointer(at).at(-1);
  return at.includes('/annotations/') ? `the annotation ${code(`${key}: "${value}"`)}` : code(`${key}: ${value}`);
}
