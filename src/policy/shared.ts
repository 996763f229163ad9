// A policy file in another repository.
import { keyOf, labelOf, type Repositories, type RepositoryAddress, UnreadRepository } from '../sources/linked.js';
import type { Snapshot, SourceFile } from '../sources/snapshot.js';
import { CouldNotCheckError } from '../support/errors.js';
import type { Location } from '../support/vocabulary.js';
import { code } from '../support/words.js';

export interface SharedAddress extends RepositoryAddress {
  path: string;
}

/** Where shared policies come from. */
export interface PolicySource extends Repositories {
  /** One that it refuses is not fetched, and the defaults stand in for it. Absent where all may be read. */
  mayRead?(address: SharedAddress): boolean;
}

export interface Extended {
  address: SharedAddress;
  /** The `extends` in the repository's own files that leads to it. */
  at: Location;
}

export class UnreadPolicy extends CouldNotCheckError {
  constructor(
    readonly extended: Extended,
    /** `misnamed`: the repository was read, and lacks that ref or file. */
    readonly trouble: 'unreachable' | 'misnamed' | 'invalid',
    sentences: string,
  ) {
    super(`The shared policy ${code(nameOf(extended.address))} ${sentences}`);
  }
}

export interface SharedFile {
  snapshot: Snapshot;
  file: SourceFile;
  confidential: boolean;
}

export async function openShared(source: PolicySource, extended: Extended): Promise<SharedFile> {
  const { path, ...address } = extended.address;
  const { snapshot, confidential } = await source.open(address).catch(asUnread(extended));
  const file = await snapshot.read(path).catch(asUnread(extended));
  if (file) return { snapshot, file, confidential };
  throw new UnreadPolicy(
    extended,
    'misnamed',
    'could not be read: there is no such file. Correct `path` under `extends`.',
  );
}

export function asUnread(extended: Extended): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof UnreadRepository)) throw error;
    const trouble = error.reason === 'no-such-ref' ? 'misnamed' : 'unreachable';
    throw new UnreadPolicy(extended, trouble, `could not be read: ${error.why}. ${error.fix}`);
  };
}

export function nameOf(address: SharedAddress): string {
  return `${labelOf(address)}:${address.path}`;
}

export function isSameAddress(one?: SharedAddress, other?: SharedAddress): boolean {
  return one && other ? keyOf(one) === keyOf(other) && one.path === other.path : one === other;
}

/** At whatever ref. */
export function isSameFile(one: SharedAddress, other: SharedAddress): boolean {
  return isSameAddress({ ...one, ref: undefined }, { ...other, ref: undefined });
}
