import { compare, POLICY, TODAY } from '../support/product.js';
import { field, order } from '../support/schemas.js';

export const FULL = { [POLICY]: 'compatibility: { schema: full }\ndeprecation: { required: false }\n' };

/** The report, without advice. */
export async function judged(before, after, policy = {}) {
  const report = await compare({ ...before, ...policy }, { ...after, ...policy }, { today: TODAY });
  return { ...report, findings: report.findings.filter((finding) => finding.class !== 'advice') };
}

/** OrderPlaced's field `value` goes from one type to another. */
export const retyped = (from, to) => judged(order(field('value', from)), order(field('value', to)));

export const answers = ({ backward, forward }) => `${backward} ${forward}`;
export const witness = ({ witnesses = [] }, direction) => witnesses.find((each) => each.direction === direction);

export const record = (name, fields, more = {}) => ({ type: 'record', name, fields, ...more });
export const enumOf = (name, symbols, more = {}) => ({ type: 'enum', name, symbols, ...more });
export const fixed = (name, size, more = {}) => ({ type: 'fixed', name, size, ...more });
export const array = (items) => ({ type: 'array', items });
export const map = (values) => ({ type: 'map', values });
export const logical = (type, logicalType) => ({ type, logicalType });
export const decimal = (precision, scale) => ({ ...logical('bytes', 'decimal'), precision, scale });
export const json = (value) => JSON.stringify(value, null, 2);
