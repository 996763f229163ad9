import { unique } from '../../../support/collections.js';
import { code, fromTo } from '../../../support/words.js';
import { type Method, type Service, shortName } from '../model/types.js';
import { COMPATIBLE, type Context, type Difference, type Sides } from './difference.js';
import { HTTP_OPTION, routesOf } from './routes.js';
import { follow, isUndecidable, type Use } from './types.js';

/** Options that mark or document a method, and do not change how it is called. */
const INERT_OPTION = /^deprecated$|sunset|openapi|method_signature/i;

export function compareServices(services: Sides<Service>, context: Context): void {
  const { before, after } = services;
  const label = code(shortName(after));
  const old = new Map(before.methods().map((method) => [method.name, method]));
  for (const method of after.methods()) {
    const previous = old.get(method.name);
    old.delete(method.name);
    if (previous) compareMethods({ before: previous, after: method }, services, context);
    else {
      const message = `Method ${code(method.name)} was added to ${label}.`;
      context.differences.push({ rule: 'rpc-added', ...about(method, after), facts: {}, message, ...COMPATIBLE });
    }
  }
  for (const { name } of old.values()) {
    context.differences.push({
      rule: 'rpc-removed',
      origin: `${before.name}.${name}`,
      step: name,
      at: after.unit.locate(after.declaration.start),
      facts: {},
      message: `Method ${code(name)} was removed from ${label}.`,
      fix: 'Keep it, with `option deprecated = true;`, until its last client has gone.',
      ...COMPATIBLE,
    });
  }
}

function about({ name, declaration }: Method, service: Service): Pick<Difference, 'origin' | 'at'> & { step: string } {
  return { origin: `${service.name}.${name}`, at: service.unit.locate(declaration.start), step: name };
}

function compareMethods({ before, after }: Sides<Method>, services: Sides<Service>, context: Context): void {
  const service = services.after;
  const units = { before: services.before.unit, after: service.unit };
  const label = `${code(after.name)} in ${code(shortName(service))}`;
  const fix = `Keep ${code(after.name)} as it was, and add a new method beside it.`;
  for (const part of ['request', 'response'] as const) {
    const types = { before: before[part], after: after[part] };
    const [from, to] = [before, after].map(({ declaration }) => declaration[part].type) as [string, string];
    const use = (): Use => ({
      ...about(after, service),
      facts: { part, from: types.before.name, to: types.after.name },
      message: `The ${part} of ${label} changed ${fromTo(from, to)}.`,
      fix,
    });
    if (!isUndecidable(types, units, use, context)) follow(types, after.name, undefined, use, context);

    const { stream } = after.declaration[part];
    if (stream === before.declaration[part].stream) continue;
    context.differences.push({
      rule: 'rpc-streaming-changed',
      ...about(after, service),
      facts: { part, stream },
      message: `The ${part} of ${label} ${stream ? 'became' : 'stopped being'} a stream.`,
      fix,
      backward: 'incompatible',
      forward: 'incompatible',
    });
  }
  const [routes, served] = [routesOf(before), routesOf(after)];
  const altered = routes.filter(({ rule }) => !served.some((each) => each.rule === rule));
  const lost = altered.filter(({ call }) => !served.some((each) => each.call === call));
  for (const route of lost) {
    const stays = served.some((each) => each.label === route.label);
    context.differences.push({
      rule: 'rpc-route-removed',
      ...about(after, service),
      facts: { route: route.call },
      message: `The HTTP route ${code(route.label)} of ${label} ${stays ? 'takes or returns another body' : 'is no longer served'}.`,
      fix: 'Keep the old route as it was, in `additional_bindings`, until its last client has gone.',
      ...COMPATIBLE,
    });
  }
  for (const { option, from, to } of changedOptions(before, after)) {
    // All that is left to tell of routes is a variable that now fills another field.
    if (HTTP_OPTION.test(option) && altered.length === lost.length) continue;
    context.differences.push({
      rule: 'rpc-option-changed',
      ...about(after, service),
      facts: { option, from, to },
      message: `The option ${code(option)} of ${label} ${to ? `changed ${fromTo(from, to)}` : 'was removed'}.`,
      fix: 'Keep the option, or make sure that no client, proxy or retry policy relies on it.',
      ...COMPATIBLE,
    });
  }
}

/** A new option promises more and takes nothing away. The exception is idempotency, by which clients begin to retry. */
function changedOptions(before: Method, after: Method): { option: string; from: string; to: string }[] {
  const setting = ({ declaration }: Method, option: string): string =>
    declaration.options?.get(option) ?? (option === 'idempotency_level' ? 'IDEMPOTENCY_UNKNOWN' : '');
  return unique(['idempotency_level', ...(before.declaration.options?.keys() ?? [])])
    .filter((option) => !INERT_OPTION.test(option))
    .map((option) => ({ option, from: setting(before, option), to: setting(after, option) }))
    .filter(({ from, to }) => from !== to);
}
