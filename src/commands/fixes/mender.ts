// The fix engine. It makes as many drafts at once as fit together, judges the change again, and keeps what holds.
import { type Draft, placedIn, type Splice } from '../../formats/drafts.js';
import type { Judged } from '../../policy/judging.js';
import type { Comparison } from '../../sources/comparison.js';
import { type SourceFile, withFiles } from '../../sources/snapshot.js';
import { cached, groupBy, unique } from '../../support/collections.js';
import type { Gate, JudgedChange } from '../check.js';
import { type Attempt, causeOf, pressureOf, suspectsAmong, type Way } from './outcome.js';
import { type Rewrite, rewritten, untouched } from './rewrite.js';

/** The ways to try for a finding, the best first. */
export type WaysFor = (judged: Judged) => readonly Way[];

/** Stands for all files, where it is not known in which a failed draft lies. */
const ANYWHERE = '';

export class Mender {
  /** Those that held. */
  readonly made: Attempt[] = [];
  rewrites: ReadonlyMap<string, Rewrite> = new Map();
  private readonly tried = new Set<string>();
  /** How many drafts a file may take at once. It halves until the one that fails stands alone. */
  private readonly room = new Map<string, number>();

  constructor(
    private readonly gate: Gate,
    /** As judged with all that was made so far. */
    public change: JudgedChange,
    /** How often the change may yet be judged. What is not settled by then is not made. */
    private trials: number,
  ) {}

  get comparison(): Comparison {
    return this.comparisonWith(this.rewrites);
  }

  async mend(waysFor: WaysFor): Promise<void> {
    for (; this.trials > 0; this.trials--) {
      const open = await this.attempts(waysFor);
      const { attempts, splices } = this.fitting(open);
      if (attempts.length === 0) return;
      const rewrites = new Map(this.rewrites);
      for (const [path, own] of groupBy(attempts, (each) => each.path)) {
        const parts = [...(splices.get(path)?.values() ?? [])];
        rewrites.set(path, rewritten(rewrites.get(path) ?? untouched((parts[0] as Splice).file), own, parts));
      }
      const change = await this.judge(rewrites);
      const failed = suspectsAmong(attempts, this.change.judged, change.judged);
      for (const suspects of failed) this.narrow(suspects);
      if (failed.length > 0) continue;
      for (const attempt of attempts) this.made.push(this.settled(attempt));
      [this.rewrites, this.change] = [rewrites, change];
    }
  }

  /** Takes whole files, if nothing more blocks with them. */
  async take(files: readonly SourceFile[]): Promise<boolean> {
    const rewrites = new Map([...this.rewrites, ...files.map((file) => [file.path, untouched(file)] as const)]);
    const change = await this.judge(rewrites);
    const holds = suspectsAmong([], this.change.judged, change.judged).length === 0;
    if (holds) [this.rewrites, this.change] = [rewrites, change];
    return holds;
  }

  private judge(rewrites: ReadonlyMap<string, Rewrite>): Promise<JudgedChange> {
    const edited = new Set([...rewrites.keys()].filter((path) => rewrites.get(path) !== this.rewrites.get(path)));
    return this.gate.judge(this.comparisonWith(rewrites), { files: this.change.delta.files, edited });
  }

  private comparisonWith(rewrites: ReadonlyMap<string, Rewrite>): Comparison {
    const { comparison } = this.gate;
    const files = Array.from(rewrites.values(), ({ file }) => file);
    const changedPaths = unique([...comparison.changedPaths, ...rewrites.keys()]);
    return { ...comparison, head: withFiles(comparison.head, files), changedPaths };
  }

  /** The next for each finding, the most pressing first. */
  private async attempts(waysFor: WaysFor): Promise<Attempt[]> {
    const { head } = this.comparison;
    const { isJudged } = this.change.delta.head.index;
    const isEditable = (path: string): boolean => isJudged(path) && !this.gate.isBuilt(path);
    const attempts: Attempt[] = [];
    for (const judged of this.change.judged.toSorted((a, b) => pressureOf(b) - pressureOf(a))) {
      const cause = causeOf(judged.violation);
      for (const way of waysFor(judged)) {
        const draft = this.tried.has(way + cause) ? undefined : (judged.remedy ?? judged.violation)[way]?.();
        const placed = await placedIn(head, draft, isEditable);
        if (!placed) continue;
        attempts.push({ cause, judged, way, draft: placed.draft, path: placed.file.path });
        break;
      }
    }
    return attempts;
  }

  /** Those that can be made together. The others wait for a later round, which drafts them afresh. */
  private fitting(open: readonly Attempt[]): { attempts: Attempt[]; splices: Map<string, Map<string, Splice>> } {
    const splices = new Map<string, Map<string, Splice>>();
    const taken = new Map<string, Set<Draft>>();
    // What concerns a field that may yet be put back, such as its reservation, may then be needless.
    const restoring = groupBy(
      open.filter(({ judged }) => (judged.remedy ?? judged.violation).restore && judged.judgement.needs === 'override'),
      ({ judged }) => judged.violation.origin,
    );
    const attempts = open.filter((attempt) => {
      const { draft, path, judged } = attempt;
      const [first = attempt] = restoring.get(judged.violation.origin) ?? [];
      if (first !== attempt) return false;
      const [inFile, inAll] = [path, ANYWHERE].map((key) => cached(taken, key, () => new Set())) as [
        Set<Draft>,
        Set<Draft>,
      ];
      if (inFile.has(draft)) return true;
      if (inFile.size >= (this.room.get(path) ?? Infinity) || inAll.size >= (this.room.get(ANYWHERE) ?? Infinity))
        return false;
      const made = cached(splices, path, () => new Map<string, Splice>());
      const fresh = draft.filter((splice) => !made.has(keyOf(splice)));
      if (fresh.some((splice) => overlapsAny(splice, made.values()))) return false;
      for (const splice of fresh) made.set(keyOf(splice), splice);
      inFile.add(draft);
      inAll.add(draft);
      return true;
    });
    return { attempts, splices };
  }

  private narrow(suspects: readonly Attempt[]): void {
    const { length } = unique(suspects.map(({ draft }) => draft));
    const [path = ANYWHERE, other] = unique(suspects.map((each) => each.path));
    if (length > 1) this.room.set(other ? ANYWHERE : path, Math.ceil(length / 2));
    else {
      for (const attempt of suspects) this.settled(attempt);
      for (const key of [path, ANYWHERE]) this.room.delete(key);
    }
  }

  private settled(attempt: Attempt): Attempt {
    this.tried.add(attempt.way + attempt.cause);
    return attempt;
  }
}

function keyOf({ start, end, text }: Splice): string {
  return `${start} ${end} ${text}`;
}

function overlapsAny({ start, end }: Splice, others: Iterable<Splice>): boolean {
  for (const other of others) if (start < other.end && other.start < end) return true;
  return false;
}
