// The schema files that RAML and OpenAPI documents use. Those documents are no contracts: they say what a schema is for.
import { posix } from 'node:path';
import { readAll, type Snapshot, type SourceFile } from '../sources/snapshot.js';
import { unique } from '../support/collections.js';
import { DOCUMENT_EXTENSIONS, extensionOf } from '../support/paths.js';
import type { Use } from '../support/vocabulary.js';
import { isOpenApi, OPENS_AS_API } from './top-keys.js';

/** A file that a document's endpoint takes or returns. */
export interface Body {
  path: string;
  document: string;
  /** A `webhook` is sent unasked, as an event is. */
  use: Use | 'webhook';
  /** False when only one of its definitions is meant. */
  isWhole: boolean;
}

const EXTENSIONS = ['.raml', ...DOCUMENT_EXTENSIONS];

const LEAVES_DOCUMENT = /\$ref["']?\s*:(?!\s*["']#)/;

const isRaml = ({ path }: SourceFile): boolean => extensionOf(path) === '.raml';

/** The bodies of the documents that are among these files or lead to one, through files that are no contracts. */
export async function bodiesAround(
  snapshot: Snapshot,
  paths: readonly string[],
  isContract: (file: SourceFile) => boolean,
  fromContracts: boolean,
): Promise<Body[]> {
  const isDocument = (file: SourceFile): boolean => isRaml(file) || isOpenApi(file);
  const seen = new Set(
    paths.filter((path) => [...EXTENSIONS, '.jsonc', '.jsonschema', ''].includes(extensionOf(path))),
  );
  // A generated document is large, changes with every schema, and refers only to its own parts.
  const own = (await readAll(snapshot, seen)).filter(
    (file) => isRaml(file) || LEAVES_DOCUMENT.test(file.text) || !OPENS_AS_API.test(file.text),
  );
  const documents = own.filter(isDocument);
  let leads = own.filter(
    (file) => !isDocument(file) && (isContract(file) ? fromContracts : file.text.includes('$ref')),
  );
  while (leads.length > 0) {
    const found = await snapshot.search(unique(leads.map(({ path }) => posix.basename(path))), EXTENSIONS);
    const files = await readAll(
      snapshot,
      found.filter((path) => !seen.has(path)),
    );
    for (const { path } of files) seen.add(path);
    documents.push(...files.filter(isDocument));
    leads = files.filter((file) => file.text.includes('$ref') && !isDocument(file) && !isContract(file));
  }
  const bodies = documents.map(async (file) =>
    isRaml(file)
      ? (await import('./http/raml.js')).bodiesIn(file)
      : (await import('./http/openapi.js')).bodiesIn(snapshot, file),
  );
  return (await Promise.all(bodies)).flat();
}
