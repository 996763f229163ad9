import type { Impact } from '../../checks/violation.js';
import type { Contract } from '../../formats/format.js';
import { isWithin, overlap, routeTo } from '../../model/fields.js';
import type { Repository } from '../../model/repository.js';
import { differences } from '../../model/schemas.js';
import { firstFailure, type Link, upcastingOf, witnessesOf } from '../../model/upcasting.js';
import { pathsOf, type Step } from '../../records/upcast.js';
import { rules } from '../../rules/index.js';
import { code } from '../../support/words.js';
import type { Case, Exemption } from './ruling.js';

/** Whether an upcaster that starts from `start` is meant for what `writer` wrote. */
export async function isSameSchema(
  { index }: Repository,
  writer: Contract,
  start: Contract,
  how: 'equals' | 'reads',
): Promise<boolean> {
  if (writer === start) return true;
  const changes = await differences(index, writer, start);
  return (
    changes?.every(
      ({ rule, backward }) => rules[rule].edit === 'relabelling' || (how === 'reads' && backward === 'compatible'),
    ) ?? false
  );
}

/** A verified upcaster mends replay of the very break that its steps deal with, and nothing forward. */
export async function upcasterExemption(
  { delta: { head }, violation, impact }: Omit<Case, 'recent'>,
  writer: Contract,
): Promise<Exemption | undefined> {
  const reader = impact.pair.after;
  if (!reader?.codec || !writer.codec) return undefined;
  const upcasting = upcastingOf(head);
  for (const route of await upcasting.routesTo(reader)) {
    const { from, record } = route[0];
    if (
      !mends(route, impact, writer) ||
      !(await isSameSchema(head, writer, from, violation.version ? 'reads' : 'equals'))
    )
      continue;
    const witnesses = await witnessesOf([{ prove: violation.prove, backward: impact.backward ?? 'compatible' }]);
    if (!(await upcasting.isSound(route)) || (await firstFailure(route, writer, reader, witnesses))) continue;
    const detail = `The upcaster in ${code(record.path)} turns old messages into valid new ones.`;
    return { sanction: { by: 'upcaster', detail }, backwardOnly: true };
  }
  return undefined;
}

/** Messages that merely decode prove little: a misread value decodes too. So a step must deal with the field. */
function mends(route: readonly Link[], { field, backward }: Impact, writer: Contract): boolean {
  if (!field) return backward !== 'misread';
  const dealsWith = (step: Step): boolean => {
    const { source, target } = pathsOf(step);
    if ('set' in step) return backward !== 'misread' && overlap(field, target);
    // Only a closed set of values can be mapped in full.
    if ('map' in step)
      return field === target && ['enum', 'boolean'].includes(routeTo(writer, target)?.at(-1)?.kind ?? '');
    if ('drop' in step) return isWithin(field, target);
    return source !== target && (overlap(field, target) || ('move' in step && isWithin(field, source ?? '')));
  };
  return route.some(({ record }) => record.steps.some(dealsWith));
}
