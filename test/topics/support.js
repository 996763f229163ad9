import { compare, TODAY } from '../support/product.js';

const NOISE = new Set(['contract-moved']);

/** `after` is a patch on `before`. */
export function reportOf(before, after) {
  const files = Object.entries({ ...before, ...after }).filter(([, text]) => text !== null);
  return compare(before, Object.fromEntries(files), { today: TODAY });
}

export async function findingsOf(before, after) {
  const { findings } = await reportOf(before, after);
  return findings.filter((finding) => finding.class !== 'advice' && !NOISE.has(finding.rule));
}

/** As sorted `rule field` lines, without the `topic-` that most start with. */
export async function rulesOf(before, after) {
  const findings = await findingsOf(before, after);
  return findings.map(({ rule, field = '' }) => `${rule.replace(/^topic-/, '')} ${field}`.trim()).sort();
}

/** The rules that one replacement gives, in whichever file holds the text. */
export function rulesOfEdit(files, from, to) {
  const path = Object.keys(files).find((each) => files[each].includes(from));
  if (!path) throw new Error(`No file holds ${from}`);
  return rulesOf(files, { [path]: files[path].replace(from, () => to) });
}

export const record = (settings) => ({ 'orders.contract.yaml': `topic: { name: orders, ${settings} }\n` });

export function strimzi({ name = 'orders', cluster = 'main', partitions = 6, config = '' } = {}) {
  return `apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: ${name}
  labels:
    strimzi.io/cluster: ${cluster}
spec:
  partitions: ${partitions}
  replicas: 3
  config:
    ${config}
`;
}
