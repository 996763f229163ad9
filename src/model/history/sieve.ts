// A change can only conflict with the past of what it touches, so states that say the same of that are compared once.
import type { Contract, Excerpter } from '../../formats/format.js';
import type { Revision } from '../../sources/comparison.js';
import { readAll, type Snapshot } from '../../sources/snapshot.js';
import type { Entry } from '../../sources/tree.js';
import { unique } from '../../support/collections.js';

/** Tells, for one change, which earlier states need no comparison. */
export class Sieve {
  private constructor(
    private readonly excerpter: Excerpter,
    private readonly compared: Set<string | undefined>,
  ) {}

  /** The base's own state has been compared. */
  static async open(excerpter: Excerpter, before: Contract, base: Snapshot): Promise<Sieve> {
    const sieve = new Sieve(excerpter, new Set(['']));
    sieve.note(await sieve.excerptOf(before, base));
    return sieve;
  }

  isCompared(excerpt: string | undefined): boolean {
    return this.compared.has(excerpt);
  }

  note(excerpt: string | undefined): void {
    if (excerpt !== undefined) this.compared.add(excerpt);
  }

  /** Of a contract that was loaded from this snapshot. */
  async excerptOf(contract: Contract, snapshot: Snapshot): Promise<string | undefined> {
    return this.excerpter.excerpt(await readAll(snapshot, this.filesOf(contract)), contract.name, () => snapshot);
  }

  /** One a revision. The revisions are those of a group that holds the files of `contract`. */
  async excerptsOf(revisions: readonly Revision[], contract: Contract): Promise<(string | undefined)[]> {
    const paths = this.filesOf(contract);
    let last: { entries: (Entry | undefined)[]; excerpt: Promise<string | undefined> } | undefined;
    const excerpts = revisions.map((revision) => {
      const entries = paths.map(revision.entryOf);
      if (last?.entries.every((entry, index) => entry === entries[index])) return last.excerpt;
      const files = Promise.all(entries.flatMap((entry) => entry?.load() ?? []));
      last = {
        entries,
        excerpt: files.then((read) => this.excerpter.excerpt(read, contract.name, () => revision.group)),
      };
      return last.excerpt;
    });
    return Promise.all(excerpts);
  }

  filesOf(contract: Contract): string[] {
    return unique([contract.path, ...this.excerpter.filesOf(contract)]);
  }
}
