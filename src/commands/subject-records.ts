// Writes into the record of an event or a topic: the one that it has, or a new one beside its schema.
import type { Pointer } from '../formats/documents/document.js';
import type { Contract } from '../formats/format.js';
import { declaresChannel, namesOf } from '../model/identity.js';
import type { Lifecycle } from '../model/lifecycle.js';
import { deprecationOf, homeOf } from '../model/proposals.js';
import type { Resource } from '../model/resource.js';
import type { Scope } from '../model/scope.js';
import { inOneSeries, isMajorStep } from '../model/versions.js';
import { RecordEditor } from '../records/edit.js';
import { type Entry, isRecordPath, type SubjectRecord } from '../records/record.js';
import type { Fields, Keys } from '../records/text.js';
import type { Day } from '../support/days.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code } from '../support/words.js';
import type { Survey } from './survey.js';

export class SubjectRecords extends RecordEditor {
  constructor(private readonly found: Survey) {
    super(found.repository.index.snapshot);
  }

  /** Gives the path of the record's file. */
  async state(resource: Resource, pointer: Pointer, keys: Keys, record = ownRecords(resource)[0]): Promise<string> {
    const { path, heading } = homeOf(resource, record?.path);
    await this.refuseBroken(resource, path);
    if (record) await this.set(record, pointer, keys);
    else
      await this.add(
        path,
        heading,
        pointer.reduceRight((inner: Fields, key) => ({ [key]: inner }), keys),
      );
    return path;
  }

  deprecate(
    resource: Resource,
    field: string | undefined,
    lifecycle: Lifecycle,
    today: Day,
    sunset: Day,
    { reason = lifecycle.reason, replacement }: Pick<Entry, 'reason' | 'replacement'>,
  ): Promise<string> {
    const own = ownRecords(resource);
    const statements = lifecycle.statements.filter(({ record }) => own.includes(record));
    const stated = statements.find(({ entry }) => entry.sunsetTarget) ?? statements[0];
    const keys: Keys = {
      ...deprecationOf(stated?.entry.deprecatedSince ?? today, sunset, { reason, replacement }),
      // Deprecating what is experimental does not make it stable.
      ...(stated?.entry.lifecycle === 'experimental' && { lifecycle: undefined }),
    };
    return this.state(resource, field ? ['fields', field] : [], keys, stated?.record);
  }

  private async refuseBroken({ contract, repository }: Resource, path: string): Promise<void> {
    for (const problem of this.found.problems.filter((each) => isRecordPath(each.path))) {
      const text = (await repository.index.snapshot.read(problem.path))?.text ?? '';
      if (problem.path === path || namesOf(contract).some((name) => text.includes(name)))
        throw new CouldNotCheckError(
          `${code(problem.path)} is invalid, at line ${problem.line ?? 1}. ${problem.message}`,
        );
    }
  }
}

/** Without those that speak for another major too, and so would say the same of it. */
export function ownRecords({ contract, repository, references, records }: Resource): SubjectRecord[] {
  const { names } = repository;
  const isOtherMajor = (other: Contract): boolean => isAnotherEvent(other, contract, names.index.scope);
  const shared = references.filter((each) => each.role === 'subject' && names.resolve(each).some(isOtherMajor));
  return records.filter((record) => !shared.some((each) => each.record === record));
}

export function isAnotherEvent(other: Contract, contract: Contract, scope: Scope): boolean {
  if (other === contract || declaresChannel(other) || other.format !== contract.format) return false;
  // One schema that a file registers several times.
  if (other.name === contract.name && other.path === contract.path && other.payload) return false;
  return (
    other.name !== contract.name ||
    !inOneSeries(other, contract) ||
    isMajorStep(other, contract, scope(other.path).versioning)
  );
}
