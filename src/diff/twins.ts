// A change that is judged again with a few edits loads every contract afresh. Those that no edit reaches are known for
// what they were, so that nothing is worked out twice about them.
import type { Contract } from '../formats/format.js';
import { cached } from '../support/collections.js';
import type { AffectedFile } from './affected.js';
import type { FileChanges } from './files.js';

/** An earlier judging of the same change, and the files of its head that have been edited since. */
export interface Earlier {
  files: FileChanges;
  edited: ReadonlySet<string>;
  /** Earlier versions are not compared again. */
  isAgainstBaseAlone?: boolean;
}

const originals = new WeakMap<Contract, Contract>();

/** The contract as it was first loaded. */
function originalOf(contract: Contract): Contract {
  return originals.get(contract) ?? contract;
}

export function findTwins({ affected, repairs }: FileChanges, { files, edited }: Earlier): void {
  const keyOf = ({ format, path }: AffectedFile): string => `${format} ${path}`;
  const known = new Map(files.affected.map((file) => [keyOf(file), file]));
  // Whether the base has a broken file or its last valid state depends on the head.
  const restored = [...repairs, ...files.repairs].flatMap((repair) => repair.restored.map(({ path }) => path));
  for (const [side, differing] of [
    ['before', new Set(restored)],
    ['after', edited],
  ] as const) {
    const differs = new Map<readonly string[], boolean>();
    // The contracts of a file mostly share one list.
    const isReached = (contract: Contract): boolean =>
      cached(differs, contract.files(), () => contract.files().some((path) => differing.has(path)));
    for (const file of affected.filter(({ path }) => !differing.has(path))) {
      const [now, then] = [file[side].contracts, known.get(keyOf(file))?.[side].contracts ?? []];
      if (now.length !== then.length || [...now, ...then].some(isReached)) continue;
      for (const [index, contract] of now.entries()) originals.set(contract, originalOf(then[index] as Contract));
    }
  }
}

/** Answers to questions about two contracts, which their twins share. */
export class Remembered<Answer> {
  private readonly answers = new WeakMap<Contract, WeakMap<Contract, Map<string, Answer>>>();

  about(first: Contract, second: Contract): Map<string, Answer> {
    const ofFirst = cached(this.answers, originalOf(first), () => new WeakMap<Contract, Map<string, Answer>>());
    return cached(ofFirst, originalOf(second), () => new Map());
  }
}
