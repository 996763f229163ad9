// The headers and query parameters that a webhook is sent with, as fields beside its body's.
import type { Location } from '../../support/vocabulary.js';
import { code } from '../../support/words.js';
import { childOf, locationOf, type Node, textOf } from '../asyncapi/nodes.js';
import type { Annotated, Field } from '../format.js';
import type { Held } from '../hosts/held.js';

export interface Parameter extends Field {
  schema?: Held;
}

const HOLDERS = new Map([
  ['header', 'headers'],
  ['query', 'query'],
]);

/** By `headers.name` or `query.name`. A later one replaces its namesake. `name` is the webhook's. */
export async function parametersOf(
  nodes: readonly Node[],
  name: string,
  schemaOf: (node: Node, name: string) => Promise<Held | undefined>,
): Promise<Map<string, Parameter>> {
  const read = nodes.map(async (node): Promise<[string, Parameter][]> => {
    const [holder, typed] = [HOLDERS.get(textOf(childOf(node, 'in')) ?? ''), textOf(childOf(node, 'name'))];
    if (!holder || !typed) return [];
    const key = `${holder}.${holder === 'headers' ? typed.toLowerCase() : typed}`;
    const optional = childOf(node, 'required').value !== true;
    const parameter: Parameter = {
      ...marksOf(node),
      name: typed,
      origin: `${node.site ? '' : name}#${key}`,
      type: textOf(childOf(node, 'schema', 'type')) ?? 'string',
      kind: 'other',
      optional,
      requirement: () => (optional ? undefined : { remedy: `make ${code(typed)} not \`required\`` }),
      fields: () => [],
      schema: await schemaOf(childOf(node, 'schema'), `${name} ${key}`),
    };
    return [[key, parameter]];
  });
  return new Map((await Promise.all(read)).flat());
}

/** Of an operation or a parameter. */
export function marksOf(node: Node): Annotated {
  const said = (...keys: string[]): string | undefined => keys.map((key) => textOf(childOf(node, key))).find(Boolean);
  const isSet = (key: string): boolean => childOf(node, key).value === true;
  return {
    locate: () => locationOf(node),
    description: said('description', 'summary'),
    deprecated: isSet('deprecated') || undefined,
    sunset: said('x-sunset', 'sunsetTarget'),
    experimental:
      isSet('x-experimental') ||
      /^(experimental|draft|alpha|beta)$/.test(said('x-stability-level', 'x-lifecycle') ?? '') ||
      undefined,
  };
}

/** The name that parameters go by among the fields of a body. */
export function holderOf(key: string, body: readonly Field[]): string {
  const holder = key.slice(0, key.indexOf('.'));
  return body.some(({ name }) => name === holder) ? `$${holder}` : holder;
}

export function withParameters(
  body: readonly Field[],
  parameters: ReadonlyMap<string, Parameter>,
  locate: () => Location,
): Field[] {
  const holders = Array.from(HOLDERS.values()).flatMap((holder): Field[] => {
    const own = Array.from(parameters).flatMap(([key, each]) => (key.startsWith(`${holder}.`) ? each : []));
    const name = holderOf(`${holder}.`, body);
    return own.length > 0
      ? [
          {
            name,
            origin: `OpenAPI ${holder}`,
            type: 'object',
            kind: 'object',
            optional: false,
            locate,
            fields: () => own,
          },
        ]
      : [];
  });
  return [...body, ...holders];
}
