import type { Snapshot, SourceFile } from '../../sources/snapshot.js';
import { folderOf } from '../../support/paths.js';
import type { Format } from '../format.js';
import type { LayoutsOf } from '../layout.js';
import { type Parsed, parsedOnce } from '../parsed.js';
import { SCHEMA_TYPES, TERRAFORM_CODE, TERRAFORM_INPUTS, TERRAFORM_VARIABLES } from '../terraform/signs.js';
import { compareTopics } from './compare.js';
import { matchTopics } from './matching.js';
import { CHART_VALUES, isChartInput, OBJECT_WORDS, sourceOf, TERRAFORM_WORDS, topic } from './recogniser.js';
import { rootsOf } from './terraform/roots.js';
import { type Topic, type TopicDefinition, topicOf } from './topic.js';

/** How a manifest that a named template writes begins. */
const WHOLE_INCLUDES = ['{{ include', '{{- include', '{{ template', '{{- template'];

export const topicEngine: Format<Topic> = {
  async load(snapshot, files, layoutsOf = () => []) {
    const read = await Promise.all(files.map((file) => definitionsIn(file, snapshot, layoutsOf)));
    const definitions = read.flatMap(({ value }) => value ?? []);
    const roots = definitions.some(({ tool }) => tool) ? await rootsOf(snapshot) : undefined;
    const hasStacks = definitions.some(({ owner }) => owner && 'template' in owner);
    const templates = hasStacks ? await snapshot.paths(topic.extensions) : undefined;
    return {
      contracts: await Promise.all(definitions.map((definition) => topicOf({ ...definition, roots, templates }))),
      problems: read.flatMap(({ problem }) => problem ?? []),
    };
  },
  mentions,
  match: matchTopics,
  compare: compareTopics,
};

function mentions(file: SourceFile): string[] {
  const name = file.path.slice(folderOf(file.path).length);
  if (isChartInput(file.path)) return [...OBJECT_WORDS, ...WHOLE_INCLUDES];
  switch (sourceOf(file)) {
    case 'manifests':
      // A kustomization names its patches.
      return [name];
    case 'kustomization':
      return OBJECT_WORDS;
    case 'terraform': {
      // Inputs feed the topics, schemas and calls of their module. A topic alone matters only to the callers of its folder.
      const isInput = TERRAFORM_VARIABLES.test(name) || TERRAFORM_INPUTS.test(file.text);
      return isInput
        ? [...TERRAFORM_WORDS, ...SCHEMA_TYPES, '"./', '"../']
        : [`/${file.path.split('/').at(-2) ?? '..'}`];
    }
    default:
      return [];
  }
}

async function definitionsIn(
  file: SourceFile,
  snapshot: Snapshot,
  layoutsOf: LayoutsOf,
): Promise<Parsed<TopicDefinition[]>> {
  const source = sourceOf(file);
  const isLaidOut =
    layoutsOf(file.path).length > 0 && (source ? CHART_VALUES.test(file.path) : !TERRAFORM_CODE.test(file.path));
  switch (isLaidOut ? 'manifests' : source) {
    case 'records':
      return (await import('./records.js')).readRecords(file, snapshot);
    case 'manifests':
      return (await import('./manifests/read.js')).readManifests(file, snapshot, layoutsOf);
    case 'kustomization':
      return (await import('./manifests/kustomize.js')).readKustomization(file, snapshot);
    case 'terraform':
      return (await import('./terraform/read.js')).readTerraform(file, snapshot);
    case 'chart-inputs':
      return { value: [] };
    default:
      return noLongerTopics(file);
  }
}

/** A file that had topics and now shows none, as when it was saved as UTF-16, is refused by its cause. */
const noLongerTopics = parsedOnce((): Parsed<TopicDefinition[]> => ({ value: [] }));
