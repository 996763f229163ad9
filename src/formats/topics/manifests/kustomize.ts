// A patch is no topic. The kustomization that applies it declares the patched topic, over the one that it starts from.
import { posix } from 'node:path';
import { readAll, type Snapshot, type SourceFile, sourceFile } from '../../../sources/snapshot.js';
import { cached } from '../../../support/collections.js';
import { limits } from '../../../support/limits.js';
import { resolvePath } from '../../../support/paths.js';
import type { Location } from '../../../support/vocabulary.js';
import { type Document, locate, type Pointer, valueAt } from '../../documents/document.js';
import { parseYaml } from '../../documents/yaml.js';
import type { Parsed } from '../../parsed.js';
import { KUSTOMIZATION, TOPIC_KIND, TOPIC_KINDS } from '../recogniser.js';
import type { TopicDefinition } from '../topic.js';
import { Node } from './node.js';
import { objectTopicsIn } from './objects.js';
import { assigned, assignmentsOf } from './patches.js';

interface Resource {
  value: unknown;
  locate(pointer: Pointer): Location;
}

interface Patch {
  target: unknown;
  value: unknown;
  locate(pointer: Pointer): Location;
}

function entriesOf(kustomization: Document | undefined, ...keys: string[]): { entry: unknown; pointer: Pointer }[] {
  return keys.flatMap((key) =>
    [valueAt(kustomization?.value, [key]) ?? []].flat().map((entry, index) => ({ entry, pointer: [key, index] })),
  );
}

/** Each is a file, or text that stands in the kustomization. */
export function patchEntriesOf(file: SourceFile): { path?: string; text: string; target: unknown; at(): Location }[] {
  const [document] = parseYaml(file).value ?? [];
  return entriesOf(document, 'patchesStrategicMerge', 'patches', 'patchesJson6902').map(({ entry, pointer }) => {
    const text = String(valueAt(entry, ['path']) ?? valueAt(entry, ['patch']) ?? entry);
    const path = /[\n:]/.test(text) ? undefined : resolvePath(file.path, text);
    return { path, text, target: valueAt(entry, ['target']), at: () => locate(document as Document, pointer) };
  });
}

async function kustomizationIn(folder: string, snapshot: Snapshot): Promise<SourceFile | undefined> {
  return (
    await readAll(
      snapshot,
      ['yaml', 'yml'].map((extension) => posix.join(folder, `kustomization.${extension}`)),
    )
  )[0];
}

const patchPaths = new WeakMap<SourceFile, Set<string | undefined>>();

/** Whether a kustomization beside or above the file applies it as a patch, to a topic that can be found. */
export async function isPatch({ path }: SourceFile, snapshot: Snapshot): Promise<boolean> {
  const folders = path.split('/').map((_, index, parts) => parts.slice(0, index).join('/'));
  for (const file of await Promise.all(folders.map((folder) => kustomizationIn(folder, snapshot)))) {
    const paths = file && cached(patchPaths, file, () => new Set(patchEntriesOf(file).map((entry) => entry.path)));
    if (file && paths?.has(path)) return (await baseOf(file, snapshot, new Set([file.path]))).length > 0;
  }
  return false;
}

export async function readKustomization(file: SourceFile, snapshot: Snapshot): Promise<Parsed<TopicDefinition[]>> {
  const { path } = file;
  const { problem } = parseYaml(file);
  if (problem) return TOPIC_KIND.test(file.text) ? { problem } : { value: [] };
  const patches = await patchesOf(file, snapshot);
  if (patches.length === 0) return { value: [] };
  const inputFiles = patchEntriesOf(file).flatMap((entry) => entry.path ?? []);
  const topicOf = (resource: Resource): TopicDefinition | undefined =>
    objectTopicsIn([new Node(resource.value, resource)], path)[0];
  const topics = (await baseOf(file, snapshot, new Set([path]))).flatMap((resource) => {
    const result = patched(resource, patches);
    const [underlying, topic] = [topicOf(resource), topicOf(result)];
    if (result === resource || !underlying || !topic) return [];
    const deletion = { expression: '$patch: delete', inputs: '' };
    const isDeleted = valueAt(result.value, ['$patch']) === 'delete';
    const condition = {
      setting: 'condition',
      computed: isDeleted ? deletion : undefined,
      locate: () => result.locate(['$patch']),
    } as const;
    return [{ ...topic, statements: [...topic.statements, condition], isMade: !isDeleted, inputFiles, underlying }];
  });
  return { value: topics };
}

/** Those that can apply to a topic. */
async function patchesOf(file: SourceFile, snapshot: Snapshot): Promise<Patch[]> {
  const read = patchEntriesOf(file).map(async ({ path, text, target, at }) => {
    const source = path === undefined ? sourceFile(file.path, text) : await snapshot.read(path);
    return (source ? (parseYaml(source).value ?? []) : []).map((document) => ({
      value: document.value,
      target: target ?? {
        kind: valueAt(document.value, ['kind']),
        name: valueAt(document.value, ['metadata', 'name']),
      },
      locate: (pointer: Pointer) => (path === undefined ? at() : locate(document, pointer)),
    }));
  });
  return (await Promise.all(read)).flat().filter(({ target }) => TOPIC_KINDS.some((kind) => selectsKind(target, kind)));
}

/** The topics that a kustomization starts from, as the kustomizations under it leave them. */
async function baseOf(file: SourceFile, snapshot: Snapshot, seen: Set<string>): Promise<Resource[]> {
  const entries = entriesOf(parseYaml(file).value?.[0], 'resources', 'bases');
  const paths = entries.flatMap(({ entry }) => resolvePath(file.path, String(entry)) ?? []);
  const sources = await Promise.all(
    paths.map(async (path) => (await snapshot.read(path)) ?? kustomizationIn(path, snapshot)),
  );
  const resources: Resource[][] = [];
  for (const source of sources) {
    if (!source || seen.has(source.path)) continue;
    seen.add(source.path);
    if (KUSTOMIZATION.test(source.path)) {
      const [base, patches] = await Promise.all([baseOf(source, snapshot, seen), patchesOf(source, snapshot)]);
      resources.push(base.map((resource) => patched(resource, patches)));
    } else if (TOPIC_KIND.test(source.text)) {
      const documents = parseYaml(source).value ?? [];
      resources.push(
        documents.map((document) => ({ value: document.value, locate: (pointer) => locate(document, pointer) })),
      );
    }
  }
  return resources.flat();
}

function patched(resource: Resource, patches: readonly Patch[]): Resource {
  const assignments = patches
    .filter(({ target }) => selectsKind(target, valueAt(resource.value, ['kind'])) && selects(target, resource.value))
    .flatMap((patch) => assignmentsOf(patch.value).map((each) => ({ ...each, patch })))
    .filter(({ pointer }) => pointer.length <= limits.nesting);
  if (assignments.length === 0) return resource;
  return {
    value: assignments.reduce((value, each) => assigned(value, each.pointer, each.value), resource.value),
    locate(pointer) {
      const last = assignments.findLast((each) => each.pointer.every((key, index) => key === pointer[index]));
      return last ? last.patch.locate(last.source) : resource.locate(pointer);
    },
  };
}

function selectsKind(target: unknown, kind: unknown): boolean {
  const wanted = String(valueAt(target, ['kind']) ?? '*');
  return wanted.includes('*') || wanted.split(/\W+/).includes(String(kind));
}

/** A selector that is more than `a=b` terms, or a name that is more than `.*` and `|`, is taken to match. */
function selects(target: unknown, resource: unknown): boolean {
  const [name = '.*', labels = ''] = ['name', 'labelSelector'].map((key) => valueAt(target, [key])?.toString());
  const own = String(valueAt(resource, ['metadata', 'name']));
  const fits = (pattern: string): boolean => {
    const [start = '', ...rest] = pattern.split('.*');
    return rest.length === 0 ? own === start : own.startsWith(start) && own.endsWith(rest.at(-1) ?? '');
  };
  const hasLabel = (term: string): boolean => {
    const [, key, value] = /^([\w./-]+)==?([\w.-]+)$/.exec(term.trim()) ?? [];
    return key === undefined || String(valueAt(resource, ['metadata', 'labels', key])) === value;
  };
  return (
    (/[^\w.|-]/.test(name.replaceAll('.*', '')) || name.split('|').some(fits)) && labels.split(',').every(hasLabel)
  );
}
