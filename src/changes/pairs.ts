import type { Change, Contract } from '../formats/format.js';
import { groupBy, worstOf } from '../support/collections.js';
import { byNearness } from '../support/paths.js';
import { ANSWERS, type Answer, type Direction } from '../support/vocabulary.js';
import { simpleName } from './contract-index.js';

/** One contract across the pull request. */
export interface Pair {
  /**
   * `next-version`: a new file that continues `before`, which stays. `next-major`: a new event version beside it.
   * `version-removed`: one file of a series went while others carry the contract on.
   */
  relation: 'added' | 'removed' | 'version-removed' | 'edited' | 'next-version' | 'next-major';
  before?: Contract;
  after?: Contract;
  /** `after`, or `before` when there is none. */
  contract: Contract;
  isEvent: boolean;
  changes: Change[];
}

export function answerOf({ changes }: Pair, direction: Direction): Answer {
  return worstOf(
    ANSWERS,
    changes.map((change) => change[direction]),
  );
}

/** The path whose settings apply: the old one, so that a move cannot choose the rules that it is judged by. */
export function governingPath({ relation, before, contract }: Pair): string {
  return relation === 'edited' && before ? before.path : contract.path;
}

export function identityOf({ format, kind, scope, name }: Contract): string {
  return [format, familyOf(kind), scope, name].join('\0');
}

/** A message may become an enum and stay the same declaration; a channel and a message only share a name. */
function familyOf(kind: Contract['kind']): string {
  return kind === 'event' || kind === 'message' || kind === 'type' ? 'schema' : kind;
}

export interface Matching {
  /** Old to new. */
  matched: Map<Contract, Contract>;
  removed: Contract[];
  added: Contract[];
}

/** Finds which new contract each old one became, from the surest sign to the weakest. */
export function matchContracts(
  before: readonly Contract[],
  after: readonly Contract[],
  textOf: (contract: Contract) => string | undefined = () => undefined,
): Matching {
  const matched = new Map<Contract, Contract>();
  const [removed, added] = [new Set(before), new Set(after)];
  const matchBy = (
    keyOf: (each: Contract) => string | undefined,
    fits = (_old: Contract, _new: Contract): boolean => true,
  ): void => {
    const candidates = groupBy(added, keyOf);
    for (const old of removed) {
      const key = keyOf(old);
      const free =
        key === undefined ? [] : (candidates.get(key) ?? []).filter((each) => added.has(each) && fits(old, each));
      const [match] = free.length > 1 ? byNearness(old.path, free, (each) => each.path) : free;
      if (!match) continue;
      matched.set(old, match);
      removed.delete(old);
      added.delete(match);
    }
  };
  const sort = ({ format, kind }: Contract): string => `${format}\0${familyOf(kind)}`;
  const withText = (key: string, each: Contract): string | undefined => textOf(each) && `${key}\0${textOf(each)}`;

  matchBy((each) => `${identityOf(each)}\0${each.path}`);
  if (removed.size > 0 && added.size > 0) {
    const [oldFiles, newFiles] = [groupBy(before, fileOf), groupBy(after, fileOf)];
    const bothAlone = (old: Contract, next: Contract): boolean =>
      oldFiles.get(fileOf(old))?.length === 1 && newFiles.get(fileOf(next))?.length === 1;
    matchBy((each) => withText(identityOf(each), each));
    matchBy(identityOf);
    matchBy(
      (each) => `${sort(each)}\0${each.path}\0${simpleName(each.name)}`,
      (old, next) => old.kind !== 'topic' || old.name === next.name,
    );
    matchBy(
      (each) => `${sort(each)}\0${each.path}`,
      (old, next) => bothAlone(old, next) || sharesMostFields(old, next),
    );
    matchBy(
      (each) => withText(sort(each), each),
      (old, next) => bothAlone(old, next) || old.name === next.name,
    );
    matchBy((each) => `${sort(each)}\0${simpleName(each.name)}`, sharesMostFields);
  }
  return { matched, removed: [...removed], added: [...added] };
}

function fileOf({ format, path }: Contract): string {
  return `${format}\0${path}`;
}

function sharesMostFields(old: Contract, next: Contract): boolean {
  const names = new Set(old.fields().map(({ name }) => name));
  const shared = next.fields().filter(({ name }) => names.has(name)).length;
  return shared > Math.max(names.size, next.fields().length) / 2;
}
