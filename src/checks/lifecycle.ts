import type { Addition, Continuation } from '../diff/change.js';
import { governingPath, isContinued, isIntroduced } from '../diff/change.js';
import type { Delta } from '../diff/delta.js';
import type { Annotated } from '../formats/format.js';
import { CommonFields, type Routes } from '../model/common-fields.js';
import { pathOf, routeTo } from '../model/fields.js';
import { identityOf } from '../model/identity.js';
import { type Lifecycle, suggestedSunset } from '../model/lifecycle.js';
import type { Resource } from '../model/resource.js';
import { isExperimental, lifecycleAt } from '../model/resource.js';
import type { RuleId } from '../rules/index.js';
import { unique } from '../support/collections.js';
import type { Day } from '../support/days.js';
import { addDays } from '../support/days.js';
import { capitalised, code, count, fromTo } from '../support/words.js';
import { shiftBetween } from './meaning/descriptions.js';
import { unpreparedBy, withPreparation } from './notice.js';
import type { Violation, Wording } from './violation.js';
import { aboutResource, nameOf, originOf } from './violation.js';

type Told = [RuleId, Wording & Pick<Violation, 'at'>];

/** How contracts and their fields moved through their lifecycle, and what their descriptions now say. */
export async function lifecycles(delta: Delta): Promise<Violation[]> {
  const { pairs, editedPaths, today } = delta;
  const common = new CommonFields();
  const violations = pairs.flatMap((pair) => {
    if (isIntroduced(pair)) return reusedNames(pair, undefined, today);
    if (!isContinued(pair)) return [];
    const { isEvent, contract, was, is } = pair;
    if (!isEvent && !editedPaths.has(contract.path) && was.records.length + is.records.length === 0) return [];
    return [...restatements(pair, today, common), ...reusedNames(pair, was, today)];
  });
  return [...(await Promise.all(violations.map(withPreparation))), ...(await unpreparedBy(violations, delta))];
}

/** What one contract and its fields now say of themselves that they did not before. */
export function restatements(pair: Continuation, today: Day, common = new CommonFields()): Violation[] {
  return [[[], []] as Routes, ...fieldsToCompare(pair, common)].flatMap((routes) => violationsAt(pair, routes, today));
}

/** The fields on both sides that say something else of themselves, or have an entry. */
function fieldsToCompare(pair: Continuation, common: CommonFields): Routes[] {
  const { was, is } = pair;
  const differing = common.differing(was.contract, is.contract, pair.isEvent);
  const told = new Set(differing.map(([, route]) => pathOf(route)));
  const entered = entryPaths(was, is).flatMap((path): Routes[] => {
    const [from, to] = [routeTo(was.contract, path), routeTo(is.contract, path)];
    return from && to && !told.has(path) ? [[from, to]] : [];
  });
  return [...differing, ...entered];
}

function entryPaths(...resources: Resource[]): string[] {
  return unique(resources.flatMap(({ records }) => records.flatMap(({ fields }) => Object.keys(fields ?? {}))));
}

function violationsAt(pair: Continuation, [from, to]: Routes, today: Day): Violation[] {
  const { was, is } = pair;
  const field = pathOf(to) || undefined;
  const [old, next] = [lifecycleAt(was, from), lifecycleAt(is, to)];
  const name = nameOf(pair, field);
  const { required, minimumNoticeDays } = was.repository.index.scope(governingPath(pair)).deprecation;
  const wasExperimental = isExperimental(was, from);
  const notice = required && !wasExperimental ? minimumNoticeDays : undefined;
  const declared = to.at(-1)?.origin ?? identityOf(pair.contract);
  const isRecorded = old.statements.length + next.statements.length > 0;
  const origin = isRecorded ? `${originOf(was, is)} ${field ?? ''}` : declared;
  const stages = [
    ...(wasExperimental && next.experimental ? [] : stageChange(name, old, next, wasExperimental)),
    ...deprecationChange(name, old, next, today, notice),
    ...(pair.contract.kind === 'topic' ? [] : classificationChange(name, old, next)),
  ];
  return [
    ...stages.map(([rule, wording]) => aboutResource(pair, rule, { origin, field, ...wording })),
    ...descriptionChange(name, from.at(-1) ?? was.contract, to.at(-1) ?? is.contract).map(([rule, wording]) =>
      aboutResource(pair, rule, { origin: declared, field, ...wording }),
    ),
  ];
}

function stageChange(name: string, old: Lifecycle, next: Lifecycle, wasExperimental: boolean): Told[] {
  if (old.experimental === next.experimental) return [];
  const at = next.locate();
  if (wasExperimental) {
    const message = `${capitalised(name)} is no longer marked experimental.`;
    return [['lifecycle-changed', { at, message, facts: { to: 'stable' } }]];
  }
  const message = `${capitalised(name)} was demoted from stable to experimental, which lets it change with no notice.`;
  return [
    [
      'demoted-to-experimental',
      { at, message, fix: 'To remove it, deprecate it instead. Otherwise have the demotion reviewed.' },
    ],
  ];
}

/** `notice` is absent where none is owed. */
function deprecationChange(name: string, old: Lifecycle, next: Lifecycle, today: Day, notice?: number): Told[] {
  const { sunset, unreadableSunset, announcement } = next;
  const told = (rule: RuleId, message: string, facts: Violation['facts'], fix?: string): Told[] => [
    [
      rule,
      { at: next.locate('sunsetTarget'), message, facts, fix, notice: old.sunset && !sunset ? 'ends' : undefined },
    ],
  ];
  const Name = capitalised(name);
  const passing = suggestedSunset(today, notice ?? 0);
  if (unreadableSunset !== undefined && unreadableSunset !== old.unreadableSunset) {
    const message = `The sunset ${code(unreadableSunset)} of ${name} is not a real date written as YYYY-MM-DD.`;
    return told(
      'deprecation-incomplete',
      message,
      { unreadableSunset },
      `Write it as a calendar day, such as ${passing}.`,
    );
  }
  if (!next.deprecated) {
    return old.deprecated ? told('lifecycle-changed', `${Name} is no longer deprecated.`, { to: 'undeprecated' }) : [];
  }
  const lacks = (lifecycle: Lifecycle): string[] =>
    lifecycle.announcement
      ? [...(lifecycle.sunset ? [] : ['sunsetTarget']), ...(lifecycle.reason ? [] : ['reason'])]
      : [];
  const missing = notice === undefined ? [] : lacks(next).filter((key) => !lacks(old).includes(key));
  const incomplete =
    announcement && missing.length > 0
      ? told(
          'deprecation-incomplete',
          `${Name} was deprecated with no ${missing.map(code).join(' and no ')}.`,
          { missing: missing.join() },
          `Tell consumers why it goes and when: a ${code('reason')}, and a ${code('sunsetTarget')} such as ${passing}.`,
        )
      : [];
  if (sunset && old.sunset && sunset < old.sunset && notice !== undefined) {
    const message = `The sunset of ${name} was pulled forward from ${old.sunset} to ${sunset}.`;
    const fix = `Keep ${old.sunset}: consumers have planned for it.`;
    return [...told('sunset-moved-earlier', message, { from: old.sunset, to: sunset }, fix), ...incomplete];
  }
  if (sunset && !old.sunset && notice !== undefined && sunset < addDays(today, notice)) {
    const message = `${Name} was given the sunset ${sunset}, which is less than ${count(notice, 'day')} of notice from today.`;
    const fix = `Set the sunset to ${passing}, which leaves two weeks for review. A deprecation that was announced earlier comes in by override.`;
    return [...told('notice-too-short', message, { sunset }, fix), ...incomplete];
  }
  if (incomplete.length > 0 || (old.deprecated && sunset === old.sunset)) return incomplete;
  if (old.sunset) {
    const message = `The sunset of ${name} ${sunset ? `moved from ${old.sunset} to ${sunset}` : 'was withdrawn'}.`;
    return told('lifecycle-changed', message, { to: sunset ?? 'undated' });
  }
  const message = `${Name} was deprecated, with its sunset on ${sunset}.`;
  return sunset
    ? [['deprecation-added', { at: next.locate('sunsetTarget'), message, facts: { sunset }, notice: 'starts' }]]
    : told(
        'deprecation-added',
        `${Name} was marked deprecated, with no sunset.`,
        {},
        `To remove it later, give it a sunset such as ${passing}.`,
      );
}

function classificationChange(name: string, { classification: from }: Lifecycle, next: Lifecycle): Told[] {
  const to = next.classification;
  if (from === undefined || from.toLowerCase() === to?.toLowerCase()) return [];
  const message = `The classification of ${name} ${to ? `changed ${fromTo(from, to)}` : `was ${code(from)}, and was removed`}.`;
  const fix = 'Check who may read and keep this data, then have the change reviewed.';
  return [
    ['classification-changed', { at: next.locate('classification'), message, facts: { from, to: to ?? '' }, fix }],
  ];
}

function descriptionChange(name: string, old: Annotated, next: Annotated): Told[] {
  const shift = shiftBetween(old.description ?? '', next.description ?? '');
  if (!shift) return [];
  const { aspect, from, to } = shift;
  const message = `The description of ${name} changed its ${aspect}, ${fromTo(from, to)}.`;
  const fix =
    'If the data changes too, publish it under a new name. If only the description was wrong, have the correction reviewed.';
  return [['description-changed-meaning', { at: next.locate(), message, facts: { ...shift }, fix }]];
}

/** What comes back under a record whose sunset has passed could go again with no notice. */
function reusedNames(pair: Addition, was: Resource | undefined, today: Day): Violation[] {
  const { is } = pair;
  const fields = entryPaths(is).filter((path) => !was || !routeTo(was.contract, path));
  return [...(was ? [] : [undefined]), ...fields].flatMap((field) => {
    const route = field === undefined ? [] : routeTo(is.contract, field);
    const lifecycle = route && lifecycleAt(is, route);
    const sunset = lifecycle?.announcement?.entry.sunsetTarget;
    if (!lifecycle || !sunset || sunset > today) return [];
    return aboutResource(pair, 'retired-name-reused', {
      origin: `${originOf(is)} ${field ?? ''}`,
      field,
      facts: { sunset },
      at: lifecycle.locate('sunsetTarget'),
      message: `${capitalised(nameOf(pair, field))} was added under a record whose sunset passed on ${sunset}.`,
      fix: 'Choose another name, since old messages may hold this one with its old meaning; or delete the old deprecation.',
    });
  });
}
