import validate from 'validator:policy';
import { locate } from '../formats/documents/document.js';
import { problemsOf, withoutNulls } from '../formats/documents/validation.js';
import { parseYaml } from '../formats/documents/yaml.js';
import type { Problem } from '../formats/format.js';
import { isSameRepository } from '../sources/linked.js';
import type { Snapshot, SourceFile } from '../sources/snapshot.js';
import { isObject } from '../support/collections.js';
import { MODES } from '../support/modes.js';
import { resolvePath } from '../support/paths.js';
import type { Location } from '../support/vocabulary.js';
import { code, listed, nearest } from '../support/words.js';
import { POLICY_PATHS, type Policy } from './policy.js';
import { defaultPolicy, type Layer, layered, presets } from './presets.js';
import {
  asUnread,
  type Extended,
  isSameAddress,
  nameOf,
  openShared,
  type PolicySource,
  type SharedAddress,
  UnreadPolicy,
} from './shared.js';

export interface ParsedPolicy {
  /** The defaults, when there are problems. */
  policy: Policy;
  /** The policy file and those of this repository that it extends. */
  files: SourceFile[];
  /** The policies of other repositories that it extends, the nearest first. */
  shared: Extended[];
  /** Those of the extended policies that have `locked: true`, the nearest first. */
  locks: Lock[];
  problems: Problem[];
}

export interface Lock {
  /** With all that it extends. */
  policy: Policy;
  name: string;
  /** The other repository that holds it. */
  repository?: string;
  confidential?: boolean;
}

/** Where a file of the chain lies, and how it was reached. */
interface Place {
  snapshot: Snapshot;
  source: PolicySource;
  /** The files of the same repository that extend it. */
  extenders: readonly SourceFile[];
  /** The shared policies on the way. The last is in the same repository. */
  via: readonly Extended[];
  confidential?: boolean;
}

const MOST_SHARED = 8;
const NOTHING_EXTENDED = { policy: defaultPolicy, shared: [], locks: [], problems: [] };

/** It throws `UnreadPolicy` when a shared policy cannot be read or is invalid, which no edit here could repair. */
export function parsePolicy(snapshot: Snapshot, file: SourceFile, source: PolicySource): Promise<ParsedPolicy> {
  return parseAt({ snapshot, source, extenders: [], via: [] }, file);
}

async function parseAt(place: Place, file: SourceFile): Promise<ParsedPolicy> {
  const files = [...place.extenders, file];
  const invalid = (...problems: Problem[]): ParsedPolicy => ({ ...NOTHING_EXTENDED, files, problems });
  const { value: documents, problem } = parseYaml(file);
  if (problem) return invalid(problem);
  const [document, second] = documents;
  if (!document) return { ...NOTHING_EXTENDED, files };
  if (second)
    return invalid({ ...locate(second, []), message: 'A policy is one YAML document, and this is a second.' });

  const value = withoutNulls(document.value);
  for (const [holder, pointer] of holdersIn(value)) {
    const { compatibility } = holder;
    if (isObject(compatibility) && typeof compatibility.schema === 'string')
      compatibility.schema = modeOf(compatibility.schema);
    if (typeof compatibility === 'string' && MODES.some((mode) => mode === modeOf(compatibility))) {
      const meant = code(`compatibility: { schema: ${modeOf(compatibility)} }`);
      const message = `The mode belongs under \`schema\`. Write ${meant}.`;
      return invalid({ ...locate(document, [...pointer, 'compatibility']), message });
    }
  }
  const problems = problemsOf(document, validate, value);
  if (problems.length > 0) return invalid(...problems);

  const { extends: target = 'stable', locked, ...own } = value as Layer;
  const parent = await parentOf({ ...place, extenders: files }, file, target, () => locate(document, ['extends']));
  if (parent.problems.length > 0) return parent;
  const policy = layered(parent.policy, own);
  const isExtended = place.extenders.length + place.via.length > 0;
  return {
    ...parent,
    policy,
    locks: locked && isExtended ? [lockOf(place, file, policy), ...parent.locks] : parent.locks,
  };
}

function lockOf({ via, confidential }: Place, { path }: SourceFile, policy: Policy): Lock {
  const address = via.at(-1)?.address;
  return { policy, name: address ? nameOf(address) : path, repository: address?.name, confidential };
}

/** `file` is the last of the place's extenders. */
async function parentOf(
  place: Place,
  file: SourceFile,
  target: NonNullable<Layer['extends']>,
  at: () => Location,
): Promise<ParsedPolicy> {
  const { snapshot, source, via } = place;
  const files = [...place.extenders];
  const invalid = (message: string): ParsedPolicy => ({ ...NOTHING_EXTENDED, files, problems: [{ ...at(), message }] });
  const inFile = (parent: SourceFile): Promise<ParsedPolicy> | ParsedPolicy =>
    files.includes(parent) ? invalid(`Extending ${code(parent.path)} goes round in a loop.`) : parseAt(place, parent);

  if (typeof target === 'string') {
    if (presets.has(target)) return { ...NOTHING_EXTENDED, policy: preset(target), files };
    const parent = await extendedFile(snapshot, file, target);
    return parent
      ? inFile(parent)
      : invalid(`${code(target)} is neither a preset nor a file in the repository. ${hintFor(target)}`);
  }
  const { repository: name, ref, path: typed = POLICY_PATHS[0] } = target;
  const address: SharedAddress = { name, ref, path: fromRoot(typed) ?? typed };
  // The repository that holds the shared policy can use the same lines as the others, and has its edits judged.
  if (via.length === 0 && ref === undefined && isSameRepository(name, await source.self())) {
    const parent = await snapshot.read(address.path);
    return parent ? inFile(parent) : invalid(`${code(typed)} is not a file in the repository.`);
  }
  if (via.some((each) => isSameAddress(each.address, address)))
    return invalid(`Extending ${code(nameOf(address))} goes round in a loop.`);
  if (via.length >= MOST_SHARED) return invalid(`A chain holds at most ${MOST_SHARED} shared policies.`);
  return { ...(await inOtherRepository(place, { address, at: via[0]?.at ?? at() })), files };
}

async function inOtherRepository({ source, via }: Place, extended: Extended): Promise<Omit<ParsedPolicy, 'files'>> {
  if (source.mayRead?.(extended.address) === false) return { ...NOTHING_EXTENDED, shared: [extended] };
  const { snapshot, file, confidential } = await openShared(source, extended);
  const place = { snapshot, source, confidential, extenders: [], via: [...via, extended] };
  const parsed = await parseAt(place, file).catch(asUnread(extended));
  const [problem] = parsed.problems;
  if (!problem) return { ...parsed, shared: [extended, ...parsed.shared] };
  const detail = confidential
    ? 'It is private and this repository is public, so the fault is not shown here.'
    : `${code(`${problem.path}:${problem.line ?? 1}`)}: ${problem.message}`;
  throw new UnreadPolicy(
    extended,
    'invalid',
    `is invalid. ${detail} Have it repaired there, or set \`ref\` to a valid version.`,
  );
}

function hintFor(target: string): string {
  const meant = nearest(target, presets.keys());
  if (meant) return `Did you mean ${code(meant)}?`;
  if (/^[\w-]+\/[\w-]+(@|:|$)/.test(target))
    return 'For a file in another repository, write `extends: { repository: OWNER/NAME, path: FILE }`.';
  return `The presets are ${listed([...presets.keys()].map(code))}.`;
}

function preset(name: string): Policy {
  const { extends: parent, ...own } = presets.get(name) ?? {};
  return typeof parent === 'string' ? layered(preset(parent), own) : defaultPolicy;
}

function fromRoot(path: string): string | undefined {
  return resolvePath('', path.replace(/^\//, ''));
}

/** `./` and `../` start beside the policy; any other path is tried from the root first. */
async function extendedFile(snapshot: Snapshot, from: SourceFile, target: string): Promise<SourceFile | undefined> {
  const paths = [fromRoot(target), resolvePath(from.path, target)];
  for (const path of /^\.\.?\//.test(target) ? paths.reverse() : paths) {
    const file = path && (await snapshot.read(path));
    if (file) return file;
  }
  return undefined;
}

/** The maps that can hold `compatibility`, each with the way to it. */
function holdersIn(policy: unknown): [Record<string, unknown>, (string | number)[]][] {
  if (!isObject(policy)) return [];
  const entries: unknown[] = Array.isArray(policy.contracts) ? policy.contracts : [];
  const holders: ReturnType<typeof holdersIn> = [[policy, []]];
  for (const [index, entry] of entries.entries()) if (isObject(entry)) holders.push([entry, ['contracts', index]]);
  return holders;
}

/** Registries write `BACKWARD_TRANSITIVE`. */
function modeOf(text: string): string {
  return text.toLowerCase().replaceAll('_', '-');
}
