// The part of a linked repository that bears on some events and topics.
import { longestLiteralIn } from '../../formats/addresses.js';
import type { Contract, Problem } from '../../formats/format.js';
import { extensionsOf, formatOf, formatsDeclaring } from '../../formats/index.js';
import { spellingOf } from '../../records/consumers/spelling.js';
import { isRecordPath } from '../../records/record.js';
import { RecordIndex } from '../../records/record-index.js';
import type { Reference } from '../../records/references.js';
import { readAll, type SourceFile } from '../../sources/snapshot.js';
import { cached, unique } from '../../support/collections.js';
import { stemOf } from '../../support/paths.js';
import { anyOf, simpleName } from '../../support/words.js';
import { CONTRACT_EXTENSIONS, type ContractIndex } from '../contract-index.js';
import { archivesIn, copiesIn } from '../copies.js';
import { isFixtureFile } from '../fixtures.js';
import { Repository } from '../repository.js';
import { schemaAt, schemaOf } from '../schemas.js';
import { withUsers } from '../users.js';
import type { Wanted } from './linked.js';
import { isSchema, wordsFor } from './namesakes.js';

/** Past this many, reading every file costs less than searching. */
const MOST_WORDS = 200;

/** What is wanted, as text to look for. */
export interface Search {
  events: readonly string[];
  topics: readonly string[];
  extensions: readonly string[];
}

export interface Excerpt {
  repository: Repository;
  /** Ignored and vendored ones too: that is where copies are often kept. */
  contracts: Contract[];
  /** The schemas that its consumer records are pinned to. */
  pins: Map<Reference, Contract>;
  /** The schemas and records that may be among the wanted, and are invalid. */
  invalid: { file: SourceFile; problem: Problem; mayReadTopics: boolean }[];
}

export function searchFor({ contracts, names }: Wanted): Search {
  const schemas = contracts.filter(isSchema);
  const events = names.flatMap(({ of, name }) => (of === 'topic' ? [] : simpleName(name)));
  const own = new Set(schemas.flatMap(wordsFor));
  const formats = [...schemas.map((each) => formatOf(schemaOf(each))), ...formatsDeclaring('application')];
  const topics = unique(names.flatMap(({ of, name }) => (of === 'event' ? [] : name)));
  return {
    events: unique([...own, ...events]),
    topics,
    // A name that no contract here has may be of any format.
    extensions:
      events.every((name) => own.has(name)) && topics.length === 0 ? extensionsOf(formats) : CONTRACT_EXTENSIONS,
  };
}

export async function excerptOf(index: ContractIndex, search: Search): Promise<Excerpt> {
  const { events, topics } = search;
  const files = await filesFor(index, search);
  const isWhole = events.length > MOST_WORDS;
  const isAboutEvent = anyOf(isWhole ? [] : events);
  // A topic's name is often a common word, so schemas that hold only that are not loaded.
  const sources = files.flatMap((file) =>
    index
      .sourcesOf(file)
      .filter(
        (source) =>
          formatOf(source).declares !== 'schemas' ||
          (events.length > 0 && isAboutEvent.test(file.text)) ||
          isNamedAfter(file.path, events),
      ),
  );
  const real = (
    await Promise.all(sources.map(async (source) => ((await isFixtureFile(index, source)) ? [] : [source])))
  ).flat();
  const loaded = await index.load(real);
  const found = loaded.flatMap(({ contracts }) => contracts);
  const [users, parts] = await Promise.all([
    isWhole ? [] : withUsers(index, unique(found.filter(isSchema).map(({ path }) => path))),
    index.inFiles(unique(found.map((each) => each.files())).flat()),
  ]);
  const near = unique([...found, ...users, ...parts]);

  const recordFiles = await new RecordIndex(index.snapshot, index.isJudged).mentioning(
    unique([...events, ...topics, ...near.filter(isSchema).map(({ name }) => simpleName(name))]),
  );
  const records = recordFiles.flatMap((file) => file.records);
  const kept = new Set([...(await copiesIn(index, records)), ...archivesIn(records)]);
  index.setAside(kept);
  const contracts = near.filter(({ path }) => !kept.has(path));
  const repository = await Repository.open(index, { contracts, records, references: [], topics });
  const pins = repository.references.map(async (reference): Promise<[Reference, Contract][]> => {
    const { role, schema, name } = reference;
    const pin = role === 'reads' && schema && (await schemaAt(index, schema, name));
    return pin ? [[reference, pin]] : [];
  });
  const byPath = new Map(files.map((file) => [file.path, file]));
  return {
    repository,
    contracts,
    pins: new Map((await Promise.all(pins)).flat()),
    invalid: [
      ...real.flatMap((source, at) => {
        const problem = loaded[at]?.problems[0];
        const file = problem && byPath.get(problem.path);
        return file ? [{ file, problem, mayReadTopics: formatOf(source).declares === 'application' }] : [];
      }),
      ...recordFiles.flatMap(({ file, problems: [problem] }) =>
        problem ? [{ file, problem, mayReadTopics: true }] : [],
      ),
    ],
  };
}

async function filesFor(index: ContractIndex, { events, topics, extensions }: Search): Promise<SourceFile[]> {
  const { snapshot } = index;
  const words = [...events, ...topics.map(longestLiteralIn)].filter(Boolean);
  const all = await snapshot.paths(extensions);
  const found = words.length > MOST_WORDS ? all : await snapshot.search(words, extensions);
  const paths = await index.withHosts([...found, ...all.filter((path) => isNamedAfter(path, events))]);
  return unique(await readAll(snapshot, paths)).filter(({ path }) => !isRecordPath(path));
}

const spellings = new WeakMap<readonly string[], Set<string>>();

/** By its stem or its folder, however that is spelt. A broken or unnamed schema shows in no other way. */
export function isNamedAfter(path: string, names: readonly string[]): boolean {
  const wanted = cached(spellings, names, () => new Set(names.map(spellingOf)));
  const stem = stemOf(path).replace(/\.schema$/i, '');
  const isVersion = /^(v?\d[\d._-]*|current|latest|index|schema)$/i.test(stem);
  return (isVersion ? path.split('/').slice(-4, -1) : [stem]).some((part) => wanted.has(spellingOf(part)));
}
