import { compare, TODAY } from '../support/product.js';

export async function run(before, patch) {
  const after = Object.entries({ ...before, ...patch }).filter(([, text]) => text !== null);
  const report = await compare(before, Object.fromEntries(after), { today: TODAY });
  const invalid = report.findings.find(({ rule }) => rule.endsWith('-invalid'));
  if (invalid) throw new Error(invalid.message);
  return { ...report, advice: report.findings.filter((finding) => finding.class === 'advice') };
}

/** As `rule` or `rule field`. */
export async function adviceOn(before, patch) {
  return (await run(before, patch)).advice.map(({ rule, field }) => [rule, field].filter(Boolean).join(' ')).sort();
}

export const asyncApi = (address, messages, action = 'send') => ({
  'asyncapi.json': JSON.stringify({
    asyncapi: '3.0.0',
    info: { title: 'Shop', version: '1' },
    channels: { main: { address, messages } },
    operations: { main: { action, channel: { $ref: '#/channels/main' } } },
  }),
});
