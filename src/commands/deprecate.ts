import { nameOf } from '../checks/violation.js';
import { placedIn, spliced } from '../formats/drafts.js';
import type { Contract, Requirement } from '../formats/format.js';
import { readsField } from '../model/consumers.js';
import { ContractIndex } from '../model/contract-index.js';
import { nearestField, type Route, routeTo } from '../model/fields.js';
import { declaresChannel, namesOf } from '../model/identity.js';
import { type Lifecycle, suggestedSunset } from '../model/lifecycle.js';
import { preparationFor } from '../model/preparation.js';
import { canReplace, whyNoReplacement } from '../model/replacements.js';
import type { Resource } from '../model/resource.js';
import { fieldIn } from '../model/survival.js';
import { isRecordPath } from '../records/record.js';
import { changesTo, type FileChange } from '../sources/file-changes.js';
import type { Repositories } from '../sources/linked.js';
import { type Snapshot, type SourceFile, sourceFile, withFiles } from '../sources/snapshot.js';
import { compareNaturally, unique } from '../support/collections.js';
import { addDays, type Day, isDay } from '../support/days.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code, count, didYouMean, listed, nearest } from '../support/words.js';
import { isAnotherEvent, SubjectRecords } from './subject-records.js';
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
  /** The record's file. */
  path: string;
  files: FileChange[];
  sunset: Day;
  /** What was deprecated, as a phrase. */
  subject: string;
  /** What the field's schema needs, so that readers survive the removal, and the file in which that was done. */
  preparation?: { remedy: string; path?: string };
  /** The known consumers that read it. */
  readers: string[];
  /** The linked repositories that may hold more of them, and could not be read. */
  unchecked: string[];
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
  const [home] = resource.homes;
  if (home)
    refuse(
      `${code(contract.name)} is a copy of an event of ${code(home.repository)}. Deprecate it there: a copy can change with no notice.`,
    );
  const lifecycle = lifecycleFor(resource, field);
  const route = routeTo(contract, field ?? '') ?? [];
  const requirement = await preparationFor(resource, route);
  const prepared = requirement && (await withoutRequirement(resource, route, requirement));
  const sunset = sunsetFor(found, resource, lifecycle, request, prepared !== undefined);
  const replaced = { name: contract.name, path: contract.path, own: [contract], field };
  for (const name of request.replacement ?? []) {
    if (!(await canReplace(found.repository, name, replaced)))
      refuse(await whyNoReplacement(found.repository, name, replaced));
  }
  const records = new SubjectRecords(found);
  const path = await records.deprecate(resource, field, lifecycle, today, sunset, request);
  const texts = [...(await records.texts()), ...(prepared ? [[prepared.path, prepared.text] as const] : [])];
  return {
    path,
    files: await changesTo(snapshot, texts),
    sunset,
    subject: nameOf(resource, field),
    preparation: requirement && { remedy: requirement.remedy, path: prepared?.path },
    readers: (resource.consumers ?? []).flatMap((each) =>
      !field || readsField(each, contract, [field], route.at(-1)?.origin ?? '') ? each.name : [],
    ),
    unchecked: unique(resource.unchecked.map(({ repository }) => repository)),
  };
}

/** There is no change to judge yet, so it is enough that the edited file loads with the field no longer required. */
async function withoutRequirement(
  { contract, repository: { index } }: Resource,
  route: Route,
  { edit }: Requirement,
): Promise<SourceFile | undefined> {
  const placed = await placedIn(index.snapshot, edit?.(), index.isJudged);
  if (!placed) return undefined;
  const edited = sourceFile(placed.file.path, spliced(placed.file.text, placed.draft));
  const contracts = await new ContractIndex(withFiles(index.snapshot, [edited]), index.scope).inFiles([contract.path]);
  const after = contracts.find(({ name, kind }) => name === contract.name && kind === contract.kind);
  const field = after && fieldIn(after, route);
  return field && !field.requirement?.() ? edited : undefined;
}

export function refuse(message: string): never {
  throw new CouldNotCheckError(message);
}

/** What a name stands for, the newest first. */
export function contractsFor(
  { contracts, repository, problems }: Survey,
  { event, schema }: Pick<DeprecationRequest, 'event' | 'schema'>,
): [Contract, ...Contract[]] {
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
  return [newest, ...own.slice(1)];
}

function contractFor(found: Survey, request: DeprecationRequest): Contract {
  const own = contractsFor(found, request);
  const [newest] = own;
  if (!own.some((other) => isAnotherEvent(other, newest, found.policy.scope))) return newest;
  const choices = listed(unique(own.map(({ name, path }) => `${code(name)} in ${code(path)}`)));
  return refuse(
    `${code(request.event)} stands for ${choices}. Give the full name, or name the file with \`--schema\`.`,
  );
}

function lifecycleFor({ contract, repository, lifecycle }: Resource, field?: string): Lifecycle {
  if (field === undefined) return lifecycle;
  const route = routeTo(contract, field);
  return route
    ? repository.fields.lifecycleAt(contract, route)
    : refuse(`${code(contract.name)} has no field ${code(field)}.${didYouMean(nearestField(contract, field))}`);
}

export function sunsetFor(
  { policy }: Survey,
  resource: Resource,
  lifecycle: Lifecycle,
  { sunset, today }: Pick<DeprecationRequest, 'sunset' | 'today'>,
  isPrepared = false,
): Day {
  const { required, minimumNoticeDays } = policy.settingsFor(resource.contract.path).deprecation;
  const suggested = suggestedSunset(today, minimumNoticeDays);
  // Consumers get a whole notice to take the edited schema.
  const earliest = isPrepared ? addDays(today, minimumNoticeDays) : '';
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
