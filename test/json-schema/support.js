import assert from 'node:assert/strict';
import { compare, POLICY, TODAY } from '../support/product.js';

export const FILE = 'order.schema.json';
export const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

export const text = { type: 'string' };
export const integer = { type: 'integer' };
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

const asText = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, each]) => [
      path,
      typeof each === 'string' ? each : JSON.stringify(each, null, 2),
    ]),
  );

/** Compares two sets of files, each given as text or as a value. Advice is left out. */
export async function compareFiles(before, after, model = 'declared') {
  const forced = `contracts: [{ paths: [${FILE}], format: json-schema }]`;
  const policy = { [POLICY]: `compatibility: { jsonSchema: ${model} }\n${forced}\n` };
  const report = await compare({ ...asText(before), ...policy }, { ...asText(after), ...policy }, { today: TODAY });
  return { ...report, findings: report.findings.filter((finding) => finding.class !== 'advice') };
}

export const compareSchemas = (before, after, model) => compareFiles({ [FILE]: before }, { [FILE]: after }, model);

const SIGNS = { compatible: 'ok', incompatible: 'breaks', unknown: 'unknown' };

/** Each finding as `rule field backward/forward`, sorted. */
export function answers({ findings }) {
  return findings
    .map(({ rule, field, backward, forward }) =>
      [rule, field, backward && `${SIGNS[backward]}/${SIGNS[forward]}`].filter(Boolean).join(' '),
    )
    .sort();
}

export function assertProved({ findings }) {
  for (const finding of findings) {
    const broken = ['backward', 'forward'].filter((direction) => finding[direction] === 'incompatible');
    const proved = (finding.witnesses ?? []).map(({ direction }) => direction);
    assert.deepEqual(proved, broken, `witnesses for: ${finding.message}`);
  }
}
