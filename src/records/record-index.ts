import { readAll, type Snapshot, type SourceFile } from '../snapshots/snapshot.js';
import { lazy, unique } from '../support/collections.js';
import { escapeRegExp } from '../support/words.js';
import type { RecordFile } from './parse.js';
import { isRecordPath, RECORD_EXTENSIONS } from './record.js';

/** Past this many words, reading every record costs less than searching for them. */
const MOST_SEARCH_WORDS = 200;

/** The record files of one snapshot. Only those asked for are parsed, and YAML loads with the first. */
export class RecordIndex {
  readonly paths = lazy(async () => (await this.snapshot.paths(RECORD_EXTENSIONS)).filter((path) => this.holds(path)));

  constructor(
    readonly snapshot: Snapshot,
    private readonly isJudged: (path: string) => boolean = () => true,
  ) {}

  holds(path: string): boolean {
    return isRecordPath(path) && this.isJudged(path);
  }

  async inFiles(paths: readonly string[]): Promise<RecordFile[]> {
    const held = paths.filter((path) => this.holds(path));
    // A link holds no records: the file that it leads to does.
    const wanted = new Set(held);
    return parseAll(unique(await readAll(this.snapshot, held)).filter(({ path }) => wanted.has(path)));
  }

  /** The files in which one of the names stands as a whole word, and that pass a look at their text. */
  async mentioning(names: readonly string[], fits = (_file: SourceFile): boolean => true): Promise<RecordFile[]> {
    const all = names.length > 0 ? await this.paths() : [];
    if (all.length === 0) return [];
    if (names.length > MOST_SEARCH_WORDS) return parseAll((await readAll(this.snapshot, all)).filter(fits));
    const found = (await this.snapshot.search(names, RECORD_EXTENSIONS)).filter((path) => this.holds(path));
    const whole = new RegExp(`(?<!\\w)(?:${names.map(escapeRegExp).join('|')})(?!\\w)`);
    return parseAll((await readAll(this.snapshot, found)).filter((file) => whole.test(file.text) && fits(file)));
  }

  /** Its cost follows the repository, so the gate never calls it. */
  async all(): Promise<RecordFile[]> {
    return this.inFiles(await this.paths());
  }
}

async function parseAll(files: readonly SourceFile[]): Promise<RecordFile[]> {
  if (files.length === 0) return [];
  const { parseRecords } = await import('./parse.js');
  return files.map(parseRecords);
}
