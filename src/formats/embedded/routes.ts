// What EventBridge's rules know an event by.
import { valueAt } from '../documents/document.js';
import type { Contract } from '../format.js';

export const SOURCE = 'x-amazon-events-source';
export const DETAIL_TYPE = 'x-amazon-events-detail-type';
/** A part that a deployment fills in. */
export const PLACEHOLDER = /\$\{|\{\{|^!/;

export type Route = Partial<Record<'source' | 'detail-type', string>>;

/** From EventBridge's own marks, or else from the one value that the envelope's field allows. */
export function routeOf(schema: Contract): Route | undefined {
  if (schema.format !== 'json-schema') return undefined;
  const said = Object.fromEntries(schema.attributes?.() ?? []);
  const onlyValue = (mark: string, field: string): string | undefined => {
    const declared = valueAt(said.properties, [field]);
    const [only, other] = [said[mark] ?? valueAt(declared, ['const']) ?? valueAt(declared, ['enum'])].flat();
    return typeof only === 'string' && other === undefined ? only : undefined;
  };
  const type = onlyValue(DETAIL_TYPE, 'detail-type');
  return type === undefined && !said[SOURCE] ? undefined : { source: onlyValue(SOURCE, 'source'), 'detail-type': type };
}
