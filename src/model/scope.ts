import type { CompareOptions, FormatName } from '../formats/format.js';
import type { Layout } from '../formats/layout.js';
import { INCLUDED } from '../sources/snapshot.js';
import type { Day } from '../support/days.js';
import type { Direction, Role } from '../support/vocabulary.js';

/** What to look at for a path, and how. The policy supplies it; nothing here judges. */
export interface PathScope {
  ignored: boolean;
  format?: FormatName;
  /** The extensions that the globs which force `format` spell out. */
  forcedExtensions: readonly string[];
  /** The rows of `topicFiles` that it is read by. */
  layouts: readonly Layout[];
  /** Absent where it is to be inferred. */
  role?: Role;
  versioning?: 'sequential' | 'major';
  options: CompareOptions;
  /** The directions that must hold. */
  directions: readonly Direction[];
  /** They must also hold against versions before the base's. */
  transitive: boolean;
  /** Versions that were replaced before this day are left out. */
  since?: Day;
  deprecation: { required: boolean; minimumNoticeDays: number };
  recordsRequired: boolean;
  longestDualPublish: number;
}

export type Scope = (path: string) => PathScope;

const ALWAYS_BORROWED = /^(node_modules|third[_-]party|\.terraform|\(included\))$/;
const OFTEN_BORROWED = /^(vendor|build|target|dist)$/;
const HOME_OF_CONTRACTS = /^(src|protos?|protobuf|avro|schemas?|jsonschema|events?|contracts?|topics)$/i;
const TESTS =
  /^(__)?((unit|integration|e2e|functional|acceptance)[_-]?)?(tests?|testing|fixtures?|test[_-]?(data|fixtures?|resources|files|protos?|schemas|suites?|utils?))(__)?$/i;
/** With .NET's test projects, such as `Shop.UnitTests`. */
const OTHER_TESTS = /^(e2e|__mocks__|__snapshots__|.+\.\w*Tests)$/;
/** What Maven and Gradle keep beside `src/main` and `src/test`. */
const TEST_SOURCE_SETS = /^(it|jmh|[a-z]\w*Test)$/;
const SOURCES = /^(resources|avro|proto|java|kotlin|scala)$/;
const DOCS = /^(docs?|documentation)$/i;
const EXAMPLES = /^(examples?|samples?)$/i;
const HOME_OF_SERVICES = /^((micro-?)?services|svcs?|apps|applications|domains|modules|packages|components|teams)$/i;

/** The vendored or build folder that a file lies in. In `events/build/` and `vendor/src/` the word is a subject. */
export function borrowedFolderOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const isSubject = (at: number): boolean =>
    /^(v\d|src$)/.test(folders[at + 1] ?? '') ||
    HOME_OF_SERVICES.test(folders[at - 1] ?? '') ||
    folders.slice(0, at).some((folder) => HOME_OF_CONTRACTS.test(folder));
  return folders.find((folder, at) => ALWAYS_BORROWED.test(folder) || (OFTEN_BORROWED.test(folder) && !isSubject(at)));
}

/** What is not judged still serves references. */
export function isJudged(scope: Scope, path: string): boolean {
  const { ignored, format, layouts } = scope(path);
  return !ignored && (format || layouts.length > 0 ? !path.startsWith(INCLUDED) : !borrowedFolderOf(path));
}

/** What passes at `path` would pass at `original` too. */
export function isGuardedAlike(scope: Scope, path: string, original: string): boolean {
  return isJudged(scope, path) && scope(path) === scope(original) && mayStandFor(path, original);
}

/** A test's copy cannot take the place of the real file. */
export function mayStandFor(path: string, original: string): boolean {
  return isInFixtureFolder(original) || !isInFixtureFolder(path);
}

export function isInFixtureFolder(path: string): boolean {
  return fixtureFolderOf(path) !== undefined;
}

/** The test, example or documentation folder that a file lies in. In `com/example/` and `docs/v1/` the word is a subject. */
export function fixtureFolderOf(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const isSubject = (at: number): boolean =>
    /^(com|org|io|net)$/.test(folders[at - 1] ?? '') ||
    HOME_OF_SERVICES.test(folders[at - 1] ?? '') ||
    (!TESTS.test(folders[at] ?? '') && /^v\d/.test(folders[at + 1] ?? '')) ||
    `/${folders.slice(0, at).join('/')}/`.includes('/src/main/');
  const isSourceSet = (name: string, at: number): boolean =>
    folders[at - 1] === 'src' && TEST_SOURCE_SETS.test(name) && SOURCES.test(folders[at + 1] ?? '');
  const at = folders.findIndex(
    (name, at) =>
      ([TESTS, OTHER_TESTS, DOCS, EXAMPLES].some((kind) => kind.test(name)) || isSourceSet(name, at)) && !isSubject(at),
  );
  return at < 0 ? undefined : `${folders.slice(0, at + 1).join('/')}/`;
}

/** An API's own description is at home among its documentation. */
export function isInDocumentation(path: string): boolean {
  const folder = fixtureFolderOf(path) ?? '';
  return DOCS.test(folder.split('/').at(-2) ?? '') && !fixtureFolderOf(path.slice(folder.length));
}
