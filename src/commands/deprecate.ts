import { nameOf } from '../checks/violation.js';
import type { Contract } from '../formats/format.js';
import { nearestField, routeTo } from '../model/fields.js';
import { declaresChannel, namesOf } from '../model/identity.js';
import { type Lifecycle, suggestedSunset } from '../model/lifecycle.js';
import { type Preparation, preparationFor } from '../model/preparation.js';
import { deprecationOf, homeOf } from '../model/proposals.js';
import { canReplace, whyNoReplacement } from '../model/replacements.js';
import type { Resource } from '../model/resource.js';
import type { Scope } from '../model/scope.js';
import { inOneSeries, isMajorStep } from '../model/versions.js';
import { isRecordPath, type SubjectRecord } from '../records/record.js';
import { type Keys, recordText } from '../records/text.js';
import type { Repositories } from '../sources/linked.js';
import type { Snapshot } from '../sources/snapshot.js';
import { compareNaturally, unique } from '../support/collections.js';
import { addDays, type Day, isDay } from '../support/days.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code, count, didYouMean, listed, nearest } from '../support/words.js';
import { type Survey, survey } from './survey.js';

export interface DeprecationRequest {
  /** The name of an event, a channel or a topic. */
  event: string;
  field?: string;
  /** The repository path of its schema, when the name stands for several. */
  schema?: string;
  sunset?: string;
  reason?: string;
  replacement?: string[];
  today: Day;
}

export interface DeprecationPlan {
  path: string;
  /** The whole file, with LF line ends. */
  text: string;
  isNewFile: boolean;
  sunset: Day;
  /** What was deprecated, as a phrase. */
  subject: string;
  /** What the field's schema needs, so that readers survive the removal. */
  preparation?: Preparation;
}

/** Plans the record for a deprecation that the gate will pass. It writes nothing, and refuses by throwing. */
export async function planDeprecation(
  snapshot: Snapshot,
  request: DeprecationRequest,
  repositories?: Repositories,
): Promise<DeprecationPlan> {
  const { field, today } = request;
  const found = await survey(snapshot, undefined, repositories);
  const resource = found.repository.resourceOf(contractFor(found, request));
  const { contract } = resource;
  const lifecycle = lifecycleFor(resource, field);
  const subject = nameOf(resource, field);
  const preparation = await preparationFor(resource, routeTo(contract, field ?? '') ?? []);
  const sunset = sunsetFor(found, resource, lifecycle, request, preparation);
  const replaced = { name: contract.name, path: contract.path, own: [contract], field };
  for (const name of request.replacement ?? []) {
    if (!(await canReplace(found.repository, name, replaced)))
      refuse(await whyNoReplacement(found.repository, name, replaced));
  }

  const own = ownRecords(resource);
  const statements = lifecycle.statements.filter(({ record }) => own.includes(record));
  const stated = statements.find(({ entry }) => entry.sunsetTarget) ?? statements[0];
  const record = stated?.record ?? own[0];
  const keys: Keys = {
    ...deprecationOf(stated?.entry.deprecatedSince ?? today, sunset, {
      ...request,
      reason: request.reason ?? lifecycle.reason,
    }),
    // Deprecating what is experimental does not make it stable.
    ...(stated?.entry.lifecycle === 'experimental' && { lifecycle: undefined }),
  };
  const { path, heading } = homeOf(resource, record?.path);
  for (const problem of found.problems.filter((each) => isRecordPath(each.path))) {
    const text = (await snapshot.read(problem.path))?.text ?? '';
    if (problem.path === path || namesOf(contract).some((name) => text.includes(name))) {
      refuse(`${code(problem.path)} is invalid, at line ${problem.line ?? 1}. ${problem.message}`);
    }
  }
  const file = await snapshot.read(path);
  const plan = { path, isNewFile: !file, sunset, subject, preparation };
  if (file && record) {
    const { withKeys } = await import('../records/edit.js');
    return { ...plan, text: withKeys(file, record, field ? ['fields', field] : [], keys) };
  }
  const text = recordText([{ ...heading, ...(field ? { fields: { [field]: keys } } : keys) }]);
  const kept = file?.text ?? '';
  const separator = `${/[^\r\n]$/.test(kept) ? '\n' : ''}${kept.trim() ? '---\n' : ''}`;
  return { ...plan, text: kept + separator + text };
}

/** A record that speaks for another major too would deprecate that one as well. */
function ownRecords({ contract, repository, references, records }: Resource): SubjectRecord[] {
  const { names } = repository;
  const isOtherMajor = (other: Contract): boolean => isAnotherEvent(other, contract, names.index.scope);
  const shared = references.filter((each) => each.role === 'subject' && names.resolve(each).some(isOtherMajor));
  return records.filter((record) => !shared.some((each) => each.record === record));
}

function isAnotherEvent(other: Contract, contract: Contract, scope: Scope): boolean {
  if (other === contract || declaresChannel(other) || other.format !== contract.format) return false;
  // One schema that a file registers several times.
  if (other.name === contract.name && other.path === contract.path && other.payload) return false;
  return (
    other.name !== contract.name ||
    !inOneSeries(other, contract) ||
    isMajorStep(other, contract, scope(other.path).versioning)
  );
}

function refuse(message: string): never {
  throw new CouldNotCheckError(message);
}

function contractFor(
  { contracts, repository, policy, problems }: Survey,
  { event, schema }: DeprecationRequest,
): Contract {
  const named = repository.names.named({ of: 'either', name: event }).filter(({ path }) => !schema || path === schema);
  const events = named.filter((contract) => !declaresChannel(contract));
  const all = (events.length > 0 ? events : named).sort((a, b) => compareNaturally(b.path, a.path));
  // An AsyncAPI message and the schema that it carries are one event, and the record belongs beside the schema.
  const own = all.filter(
    (contract) => !all.some((other) => other.format !== contract.format && contract.files().includes(other.path)),
  );
  const [newest] = own;
  if (!newest) {
    const broken = problems.find(({ path }) => !isRecordPath(path));
    const hint = didYouMean(
      nearest(
        event,
        contracts.flatMap(namesOf).filter((name) => name !== event),
      ),
    );
    const where = schema ? ` in ${code(schema)}` : '';
    return refuse(
      `No event or topic${where} is named ${code(event)}.${hint || (broken ? ` ${code(broken.path)} is invalid: ${broken.message}` : '')}`,
    );
  }
  if (!own.some((other) => isAnotherEvent(other, newest, policy.scope))) return newest;
  const choices = listed(unique(own.map(({ name, path }) => `${code(name)} in ${code(path)}`)));
  return refuse(`${code(event)} stands for ${choices}. Give the full name, or name the file with \`--schema\`.`);
}

function lifecycleFor({ contract, repository, lifecycle }: Resource, field?: string): Lifecycle {
  if (field === undefined) return lifecycle;
  const route = routeTo(contract, field);
  return route
    ? repository.fields.lifecycleAt(contract, route)
    : refuse(`${code(contract.name)} has no field ${code(field)}.${didYouMean(nearestField(contract, field))}`);
}

function sunsetFor(
  { policy }: Survey,
  resource: Resource,
  lifecycle: Lifecycle,
  { sunset, today }: DeprecationRequest,
  preparation?: Preparation,
): Day {
  const { required, minimumNoticeDays } = policy.settingsFor(resource.contract.path).deprecation;
  const suggested = suggestedSunset(today, minimumNoticeDays);
  // Consumers get a whole notice to take the edited schema.
  const earliest = preparation?.verified ? addDays(today, minimumNoticeDays) : '';
  if (sunset === undefined) return lifecycle.sunset && lifecycle.sunset >= earliest ? lifecycle.sunset : suggested;
  if (!isDay(sunset)) return refuse(`The sunset must be a real date written as YYYY-MM-DD, not ${code(sunset)}.`);
  const owesNotice = required && !lifecycle.experimental && !resource.lifecycle.experimental;
  if (owesNotice && lifecycle.sunset && sunset < lifecycle.sunset) {
    return refuse(`The sunset ${sunset} is before the ${lifecycle.sunset} that consumers were told.`);
  }
  const least = owesNotice ? addDays(today, minimumNoticeDays) : today;
  if (sunset >= least || (lifecycle.sunset && sunset >= lifecycle.sunset)) return sunset;
  const cause = owesNotice ? `gives less than ${count(minimumNoticeDays, 'day')} of notice` : 'has passed';
  return refuse(`The sunset ${sunset} ${cause}. ${suggested} leaves two weeks for review.`);
}
