// The one directional question: what does this reader make of what that writer wrote?
import type { Answer } from '../../support/vocabulary.js';
import {
  type Branch,
  branchesOf,
  type EnumType,
  isNamed,
  logicalOf,
  type Named,
  type RecordField,
  type Type,
  tagOf,
  unqualified,
  withLogical,
} from './model.js';

const PROMOTIONS: Partial<Record<Branch['kind'], readonly Branch['kind'][]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
};

/** Namespaces do not count, and only the reader's aliases do. */
export function knowsName(reader: Named, writer: Named): boolean {
  return unqualified(reader.name) === unqualified(writer.name) || reader.aliases.includes(writer.name);
}

/** Finds the reader's branch for a written one: its very type, else one that knows its name, else a promotion. */
export function branchFinder(reader: Type): (written: Branch) => Branch | undefined {
  const branches = branchesOf(reader);
  const byTag = new Map(branches.map((branch) => [tagOf(branch), branch]));
  return (written) => {
    const same = byTag.get(tagOf(written));
    if (same && (same.kind === written.kind || same.kind === 'reference' || written.kind === 'reference')) return same;
    if (!isNamed(written)) return branches.find(({ kind }) => PROMOTIONS[written.kind]?.includes(kind));
    const alike = branches.filter(isNamed).filter((each) => each.kind === written.kind && knowsName(each, written));
    return alike.find(({ aliases }) => aliases.includes(written.name)) ?? alike[0];
  };
}

/** For a written branch that no branch of the reader takes. A type that is not in the repository might have. */
export function answerForStray(reader: Type, written: Branch): Answer {
  const mightTake = (branch: Branch): boolean =>
    'name' in branch && 'name' in written && (branch.kind === 'reference' || written.kind === 'reference');
  return branchesOf(reader).some(mightTake) ? 'unknown' : 'incompatible';
}

/** For two single values whose bytes the reader decodes. */
export function misreads(reader: Branch, writer: Branch): boolean {
  const [read, written] = [logicalOf(reader), logicalOf(writer)];
  return Boolean(read?.standard && written?.standard && (read.name !== written.name || read.scale !== written.scale));
}

export function losesDigits(reader: Branch, writer: Branch): boolean {
  if (reader.kind === 'float') return writer.kind === 'int' || writer.kind === 'long';
  return reader.kind === 'double' && writer.kind === 'long';
}

export function hasSameLogical(a: Branch, b: Branch): boolean {
  return withLogical('', logicalOf(a)) === withLogical('', logicalOf(b));
}

/** The written fields that a reader's field answers to. It needs exactly one, or none and a default. */
export function sourcesOf({ name, aliases }: RecordField, written: ReadonlyMap<string, RecordField>): RecordField[] {
  return [...new Set([name, ...aliases])].flatMap((each) => written.get(each) ?? []);
}

/** Apache Avro parses any text as the default of an enum field, and fails only when it has to use it. */
export function hasUsableDefault({ type, default: value }: RecordField): boolean {
  if (typeof value !== 'string') return value !== undefined;
  const enums = branchesOf(type).filter((branch): branch is EnumType => branch.kind === 'enum');
  const takesText = branchesOf(type).some(({ kind }) => kind !== 'enum' && kind !== 'null');
  return takesText || enums.some(({ symbols }) => symbols.includes(value));
}
