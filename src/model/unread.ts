// What looks like a contract and is not read. The gate asks about the files that changed, and `status` about all.

import type { Contract } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import { LOOKALIKE_EXTENSIONS, type Lookalike, lookalikeOf } from '../formats/lookalikes.js';
import { unreadable } from '../formats/parsed.js';
import { isRecordPath } from '../records/record.js';
import type { SourceFile } from '../sources/snapshot.js';
import { unique } from '../support/collections.js';
import { extensionOf } from '../support/paths.js';
import { code, listed } from '../support/words.js';
import { CONTRACT_EXTENSIONS } from './contract-index.js';
import { borrowedFolderOf, fixtureFolderOf, isJudged, type Scope } from './scope.js';

export interface Unread {
  path: string;
  /** A sentence. */
  reason: string;
}

export const UNREAD_EXTENSIONS = unique([...CONTRACT_EXTENSIONS, ...LOOKALIKE_EXTENSIONS]);

export const KEPT_AS_COPY = 'A record keeps it as a copy of another schema.';

const SUGGESTS_CONTRACTS = /schema|proto|avro|contract|event|asyncapi|topic/i;

/** For a file that a format claims. Undefined when it is judged. */
export function whyLeftOut(scope: Scope, path: string, problem?: string): string | undefined {
  if (isJudged(scope, path)) return problem;
  if (scope(path).ignored) return 'The policy ignores it.';
  return `It lies in a ${code(borrowedFolderOf(path) ?? '')} folder, and counts only through the contracts that use it.`;
}

/** For a file whose contracts are read, but not all their schemas. Those that were as unread `before` are no news. */
export function whyUnread(contracts: readonly Contract[], before: readonly Contract[] = []): string | undefined {
  const [first, ...others] = contracts.filter(
    ({ name, unread }) => unread && !before.some((old) => old.name === name && old.unread === unread),
  );
  const more =
    others.length > 0
      ? ` Nor ${others.length > 1 ? 'are those' : 'is that'} of ${listed(others.map(({ name }) => code(name)))}.`
      : '';
  return first && `The schema of ${code(first.name)} is not known. ${first.unread}${more}`;
}

/** For a file that no format claims: what may have kept one from doing so. */
export function obstacleIn(file: SourceFile): string | undefined {
  const { path } = file;
  const named = Object.values(recognisers).find(
    (each) => each.extensions.includes(extensionOf(path)) && each.isNamedAs(path),
  );
  return unreadable(file)?.problem.message ?? (named && `It is named like ${named.title}, and does not look like it.`);
}

/** Whether the path alone makes it worth a word that its content cannot be seen. */
export function suggestsContracts(scope: Scope, path: string): boolean {
  return SUGGESTS_CONTRACTS.test(path) && isWatched(scope, path);
}

/** Undefined when the file does not look like a contract. If it `isRead`, only a part that nothing reads can. */
export function resemblanceOf(
  scope: Scope,
  file: SourceFile,
  isRead: boolean,
): Pick<Lookalike, 'reason' | 'matter'> | undefined {
  const { path } = file;
  if (!isWatched(scope, path) || isRecordPath(path)) return undefined;
  // A row of `topicFiles` may read any part.
  if (isRead) return scope(path).layouts.length > 0 ? undefined : lookalikeOf(file, true);
  // Without an extension, what cannot be read is mostly a program.
  const reason = extensionOf(path) && suggestsContracts(scope, path) && obstacleIn(file);
  return lookalikeOf(file) ?? (reason ? { reason } : undefined);
}

/** A mere likeness is worth no word where the policy looks away, or among tests and examples. */
function isWatched(scope: Scope, path: string): boolean {
  return isJudged(scope, path) && !fixtureFolderOf(path);
}
