import type { Delta } from '../../diff/delta.js';
import type { Pointer } from '../../formats/documents/document.js';
import type { Contract } from '../../formats/format.js';
import { channelOf } from '../../model/channel.js';
import { mayHold, nearestField, routeTo } from '../../model/fields.js';
import type { Unchecked } from '../../model/links/linked.js';
import { canReplace, whyNoReplacement } from '../../model/replacements.js';
import type { Repository } from '../../model/repository.js';
import { schemaAt } from '../../model/schemas.js';
import { examplePaths } from '../../records/examples.js';
import { type ContractRecord, fileOf, type SubjectRecord } from '../../records/record.js';
import { movesTopic, type Reference, referencesOf, titleOf } from '../../records/references.js';
import type { Day } from '../../support/days.js';
import { code, didYouMean, listed, simpleName } from '../../support/words.js';
import type { Violation } from '../violation.js';
import { aboutRecord } from '../violation.js';

/** Something that a record names and the snapshot does not have. */
interface Gap {
  record: ContractRecord;
  pointer: Pointer;
  what: 'event' | 'topic' | 'field' | 'replacement' | 'file' | 'examples' | 'ambiguity' | 'namesake';
  name: string;
  /** A linked repository that may have it. */
  unread?: Unchecked;
  /** Told only for the gaps that are reported, since a suggestion can be costly. */
  explain(): Promise<string> | string;
  /** Whether the base's contracts had it, and this change is judged for taking it away. */
  isJudgedElsewhere?(delta: Delta): boolean;
}

/** Names that lead nowhere. A pull request is blamed only for those that it writes or strands. */
export async function references(delta: Delta): Promise<Violation[]> {
  const { base, head, records, today, problems } = delta;
  const concerned = new Set(records.references.map(({ record }) => record));
  const isConcerned = (record: ContractRecord): boolean =>
    concerned.has(record) || records.added.has(record) || records.removed.has(record);
  const [old, gaps] = await Promise.all([base, head].map((repository) => gapsIn(repository, isConcerned, today)));
  const identity = ({ record, what, name }: Gap): string =>
    JSON.stringify([record.kind, record.kind === 'event' ? simpleName(record.name) : titleOf(record), what, name]);
  const known = new Set(old?.map(identity));
  // What a broken schema declares is unknown, and it blocks by itself.
  const hidesNames = (gap: Gap): boolean => problems.length > 0 && gap.what !== 'examples' && gap.what !== 'field';
  const fresh = (gaps ?? []).filter(
    (gap) => !known.has(identity(gap)) && !hidesNames(gap) && !gap.isJudgedElsewhere?.(delta),
  );
  return Promise.all(fresh.map(aboutGap));
}

async function aboutGap({ record, pointer, what, name, explain, unread }: Gap): Promise<Violation> {
  const told = {
    at: record.locate(...pointer),
    facts: { what, name },
    message: await explain(),
    fix: fixFor(what, name),
  };
  if (!unread) return aboutRecord(record, 'record-reference-unknown', told);
  return aboutRecord(record, 'repository-unchecked', {
    ...told,
    floor: 'dangerous',
    message: `${unread.message} So whether it has ${code(name)}, which is not here, is unknown.`,
    fix: `${unread.fix} Or check the name yourself, and have the change reviewed.`,
  });
}

/** All that a whole repository's records name, and that it does not have. */
export async function strayNamesIn(repository: Repository, today: Day): Promise<Violation[]> {
  return Promise.all((await gapsIn(repository, () => true, today)).map(aboutGap));
}

function fixFor(what: Gap['what'], name: string): string {
  if (what === 'ambiguity' || what === 'namesake') return 'Use the full name, or add `schema:`.';
  if (what === 'topic')
    return `Correct the name, or declare the topic in a record of its own: ${code(`topic: { name: ${name} }`)}.`;
  return 'Correct the record, or add what it names.';
}

async function gapsIn(
  repository: Repository,
  isConcerned: (record: ContractRecord) => boolean,
  today: Day,
): Promise<Gap[]> {
  const gaps = await Promise.all([
    ...repository.references
      .filter(({ record }) => isConcerned(record))
      .map((reference) => referenceGaps(repository, reference, today)),
    ...repository.records.filter(isConcerned).map((record) => fileGaps(repository, record)),
  ]);
  return gaps.flat();
}

async function referenceGaps(repository: Repository, reference: Reference, today: Day): Promise<Gap[]> {
  const { record, role, of, name, pointer, schema } = reference;
  const { names, linked } = repository;
  const own = names.resolve(reference);
  const originals = linked.named(reference);
  const contracts = role === 'subject' ? own : [...own, ...originals.map(({ resource }) => resource.contract)];
  if (
    role === 'publishedTo' ||
    role === 'replacement' ||
    (of === 'topic' &&
      role !== 'subject' &&
      (channelOf(repository, name).exists || linked.hasTopic(name) || movesElsewhere(repository, record)))
  )
    return [];
  if (contracts.length > 0 || record.kind === 'topic') {
    if (role === 'subject') return subjectGaps(repository, reference, contracts);
    const isHidden = own.length === 0 && originals.some(({ confidential }) => confidential);
    return (reference.fields ?? []).flatMap((path, index) =>
      fieldGap(reference, contracts, path, [...pointer, 'fields', index], isHidden),
    );
  }
  if (record.kind === 'event' && isEpitaph(record, today)) return [];
  const explain = async (): Promise<string> => {
    const elsewhere = names.named(reference).map(({ path }) => code(path));
    if (schema && elsewhere.length > 0)
      return `${code(schema)} does not declare ${code(name)}. It is in ${listed(elsewhere)}.`;
    if (originals[0]) return `${code(name)} is in ${code(originals[0].repository)}, where its record belongs too.`;
    return `No ${of} is named ${code(name)}.${didYouMean(await names.suggest(reference, record.path))}`;
  };
  const isJudgedElsewhere = ({ base, removed }: Delta): boolean =>
    base.names.resolve(reference).some((old) => removed.has(old));
  const unread = role === 'subject' ? undefined : linked.unread[0];
  return [{ record, pointer, what: of === 'topic' ? 'topic' : 'event', name, explain, isJudgedElsewhere, unread }];
}

/** Where the repository knows neither topic, they are managed elsewhere. A dual publish still needs ends that exist. */
function movesElsewhere(repository: Repository, record: ContractRecord): boolean {
  const topics = referencesOf(record).filter(({ of }) => of === 'topic');
  const mayBe = record.kind === 'translation' || (record.kind === 'dualPublish' && !movesTopic(record));
  return mayBe && !topics.some(({ name }) => channelOf(repository, name).exists);
}

/** The record of something that was rightly removed. */
function isEpitaph({ lifecycle, retirement, sunsetTarget }: SubjectRecord, today: Day): boolean {
  return lifecycle === 'removed' || Boolean(retirement && sunsetTarget && sunsetTarget <= today);
}

/** With `isHidden`, nothing of the contracts may be shown. */
function fieldGap(
  reference: Reference,
  contracts: readonly Contract[],
  path: string,
  pointer: Pointer,
  isHidden = false,
): Gap[] {
  const [contract] = contracts;
  const holds = (each: Contract): boolean =>
    reference.role === 'reads' ? mayHold(each, path) : routeTo(each, path) !== undefined;
  if (!contract || contracts.some(holds)) return [];
  const explain = (): string =>
    isHidden
      ? `${code(reference.name)} has no field ${code(path)}.`
      : `${code(contract.name)} has no field ${code(path)}.${didYouMean(nearestField(contract, path))}`;
  const isJudgedElsewhere = ({ base }: Delta): boolean => base.names.resolve(reference).some(holds);
  return [
    {
      record: reference.record,
      pointer,
      what: 'field',
      name: `${simpleName(reference.name)} ${path}`,
      explain,
      isJudgedElsewhere,
    },
  ];
}

async function subjectGaps(
  repository: Repository,
  reference: Reference,
  contracts: readonly Contract[],
): Promise<Gap[]> {
  const record = reference.record as SubjectRecord;
  const [left] = contracts.length > 0 ? (repository.leftBehindBy(reference) ?? []) : [];
  if (left) {
    const explain = (): string =>
      `This record was about ${code(left.name)} in ${code(left.path)}, and would now be about its namesake in ${listed(contracts.map(({ path }) => code(path)))}.`;
    return [{ record, pointer: reference.pointer, what: 'namesake', name: record.name, explain }];
  }
  const rivals = repository.names.rivals(reference);
  if (rivals.length > 0) {
    const explain = (): string => `${code(record.name)} could be ${rivals.map(code).join(' or ')}.`;
    // An old record stays with its event while it can.
    const isJudgedElsewhere = ({ records }: Delta): boolean => !records.added.has(record);
    return [{ record, pointer: reference.pointer, what: 'ambiguity', name: record.name, explain, isJudgedElsewhere }];
  }
  const entries = Object.entries(record.fields ?? {});
  const living = entries.filter(([path]) => contracts.some((contract) => routeTo(contract, path)));
  const replacements = [
    ...(record.replacement ?? []).map((name, index) =>
      replacementGap(repository, record, contracts, name, ['replacement', index]),
    ),
    ...living.flatMap(([path, { replacement = [] }]) =>
      replacement.map((name, index) =>
        replacementGap(repository, record, contracts, name, ['fields', path, 'replacement', index], path),
      ),
    ),
  ];
  const examples = (record.examples ?? []).map(async (glob, index): Promise<Gap[]> => {
    if ((await examplePaths(repository.index.snapshot, record, glob)).length > 0) return [];
    const explain = (): string => `No example matches ${code(fileOf(record, glob))}.`;
    const isJudgedElsewhere = ({ records }: Delta): boolean => !records.added.has(record);
    return [{ record, pointer: ['examples', index], what: 'examples', name: glob, explain, isJudgedElsewhere }];
  });
  return [
    ...entries.flatMap(([path, { lifecycle }]) =>
      lifecycle === 'removed' ? [] : fieldGap(reference, contracts, path, ['fields', path]),
    ),
    ...(await Promise.all([...replacements, ...examples])).flat(),
  ];
}

async function replacementGap(
  repository: Repository,
  record: SubjectRecord,
  own: readonly Contract[],
  name: string,
  pointer: Pointer,
  field?: string,
): Promise<Gap[]> {
  const subject = { name: record.name, path: record.path, own, field };
  if (await canReplace(repository, name, subject)) return [];
  const explain = (): Promise<string> => whyNoReplacement(repository, name, subject);
  // A retirement's checklist names the records that still point at it.
  const isJudgedElsewhere = ({ base, removed }: Delta): boolean =>
    !field && base.names.named({ of: 'either', name }).some((old) => removed.has(old));
  return [{ record, pointer, what: 'replacement', name: `${field ?? ''} ${name}`, explain, isJudgedElsewhere }];
}

async function fileGaps({ index }: Repository, record: ContractRecord): Promise<Gap[]> {
  const files: [Pointer, string | undefined, string | undefined][] = [];
  if (record.kind === 'upcaster')
    files.push([['from'], record.from, record.eventType], [['to'], record.to, record.eventType]);
  if (record.kind === 'envelope') files.push([['schema'], record.schema, undefined]);
  if (record.kind === 'consumer') {
    for (const [at, { schema, eventType }] of (record.reads ?? []).entries())
      files.push([['reads', at, 'schema'], schema, eventType]);
  }
  const gaps = files.map(async ([pointer, typed, event]): Promise<Gap[]> => {
    if (!typed) return [];
    const path = fileOf(record, typed);
    const file = await index.snapshot.read(path);
    if (file && (!event || (await schemaAt(index, path, event)))) return [];
    const explain = (): string =>
      file
        ? `${code(path)} holds no valid schema of ${code(event ?? '')}.`
        : `${code(path)} does not exist. Paths are relative to the record's file.`;
    // A consumer that is pinned to a removed version is an item of that version's checklist.
    const isJudgedElsewhere = ({ base, removed }: Delta): boolean =>
      record.kind === 'consumer' &&
      base.names.named({ of: 'event', name: event ?? '' }).some((old) => old.path === path && removed.has(old));
    return [{ record, pointer, what: 'file', name: typed, explain, isJudgedElsewhere }];
  });
  return (await Promise.all(gaps)).flat();
}
