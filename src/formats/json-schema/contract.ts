import { lazy, unique } from '../../support/collections.js';
import type { Contract, ContractRef } from '../format.js';
import { annotationsOf, fieldOf, fieldsOf } from './fields.js';
import type { Library } from './model/library.js';
import { nameOf } from './model/names.js';
import { ownReferrers, type Schema, targetsOf } from './model/schema.js';

export interface JsonSchemaContract extends Contract {
  library: Library;
  root: Schema;
  /** For a file of only definitions, which are then what is compared. Otherwise empty. */
  definitions: ReadonlyMap<string, Schema>;
}

/** A copy of one is no event of the repository's. */
const META_SCHEMA = /^https?:\/\/json-schema\.org\/draft/;

type Identity = Pick<JsonSchemaContract, 'name' | 'scope' | 'library' | 'root' | 'definitions' | 'release'>;

export function contractOf(identity: Identity): JsonSchemaContract {
  const { library, root, definitions } = identity;
  const { path } = root.document.file;
  const roots = [root, ...definitions.values()];
  const beyond = lazy(() => library.surveyFrom(roots));
  return {
    format: 'json-schema',
    ...identity,
    ...annotationsOf([root]),
    kind: definitions.size > 0 || META_SCHEMA.test(root.resource.uri) ? 'type' : 'message',
    isNamedByFile: !root.raw.self && root.raw.title !== identity.name,
    uri: typeof root.raw.$id === 'string' && /^\w+:./.test(root.raw.$id) ? root.raw.$id : undefined,
    path,
    files: lazy(() => unique([path, ...beyond().files])),
    unresolved: () => beyond().unresolved,
    uses: lazy(() => usedBy(roots)),
    fields: lazy(() =>
      definitions.size > 0 ? Array.from(definitions, ([name, each]) => fieldOf(name, [each], true)) : fieldsOf([root]),
    ),
    codec: async () => (await import('./codec/codec.js')).codecOf(root, library),
    structure: async () => (await import('./structure.js')).structureOf([root]),
  };
}

/** Whether or not the file also has a root of its own. */
export function definitionsIn({ library, root }: Pick<Identity, 'library' | 'root'>): Map<string, Schema> {
  return library.sourceOf(root.document).definitionsOf(root);
}

/** Borrowing one property's schema from an event does not make that event a mere type, so only whole files count. */
function usedBy(roots: readonly Schema[]): ContractRef[] {
  const targets = ownReferrers(roots).flatMap((schema) =>
    targetsOf(schema).filter(({ document, pointer }) => document !== schema.document && pointer.length === 0),
  );
  return unique(targets.map(({ document }) => document)).map((document) => ({
    path: document.file.path,
    name: nameOf(document),
  }));
}
