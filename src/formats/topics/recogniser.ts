import type { SourceFile } from '../../sources/snapshot.js';
import { DOCUMENT_EXTENSIONS, extensionOf } from '../../support/paths.js';
import type { Recogniser } from '../format.js';
import { LOCAL_MODULE, TERRAFORM_INPUTS } from '../terraform/signs.js';
import { topKeysOf } from '../top-keys.js';

export const TOPIC_RESOURCE = /\bresource\s+"?(confluent_|aiven_)?kafka_topic\b/;
export const TOPIC_KIND = /\bkind["']?\s*:\s*["']?(Kafka)?Topic(List)?\b/;
const TOPIC_API = /\bapiVersion["']?\s*:\s*["']?kafka\.(strimzi|jikkou|nais)\.io\/|\bstrimzi\.io\/cluster\b/;
/** A named template that writes a whole manifest, which may be a topic. */
const WHOLE_INCLUDE = /^\{\{-? *(include|template) "/m;
export const KUSTOMIZATION = /(^|\/)kustomization\.ya?ml$/;
export const CHART_VALUES = /(^|\/)values([._-][^/]*)?\.ya?ml$/;
export const CHART_HELPERS = /(^|\/)templates\/_[^/]*\.tpl$/;

/** A chart's inputs, and most Terraform and kustomizations, declare no topic. They lead to the topics that they feed. */
export type Source = 'records' | 'manifests' | 'kustomization' | 'chart-inputs' | 'terraform';

export function sourceOf({ path, text }: SourceFile): Source | undefined {
  const extension = extensionOf(path);
  if (extension === '.tfvars') return 'terraform';
  if (extension === '.tf') {
    return [TOPIC_RESOURCE, TERRAFORM_INPUTS, LOCAL_MODULE].some((sign) => text.search(sign) >= 0)
      ? 'terraform'
      : undefined;
  }
  if (/\.contract\.ya?ml$/i.test(path)) return /\btopic["']?\s*:/.test(text) ? 'records' : undefined;
  if (KUSTOMIZATION.test(path)) return 'kustomization';
  if (TOPIC_KIND.test(text) && TOPIC_API.test(text) && !isRecording(text)) return 'manifests';
  if (isChartInput(path)) return 'chart-inputs';
  return /(^|\/)templates\//.test(path) && WHOLE_INCLUDE.test(text) ? 'manifests' : undefined;
}

/** JSON that only holds manifests somewhere inside, as a recorded exchange with a cluster does. */
function isRecording(text: string): boolean {
  return /^\s*\{\s*"/.test(text) && !['kind', 'apiVersion'].some((key) => topKeysOf(text).has(key));
}

export function isChartInput(path: string): boolean {
  return CHART_VALUES.test(path) || CHART_HELPERS.test(path);
}

export const topic: Recogniser = {
  name: 'topic',
  title: 'Kafka topics',
  extensions: [...DOCUMENT_EXTENSIONS, '.tf', '.tfvars', '.tpl', '.gotmpl', '.j2', '.hbs'],
  isNamedAs: () => false,
  recognises: (file) => sourceOf(file) !== undefined,
  declares: 'topics',
  refersTo: (other) => other?.declares !== 'application',
  hasQualifiedNames: true,
  declaresSeveral: true,
  declaration: null,
  hasDecimals: false,
  callWords: [],
  countsRevisions: false,
  registry: undefined,
  engine: async () => (await import('./engine.js')).topicEngine,
};
