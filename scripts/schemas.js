import { mkdirSync, writeFileSync } from 'node:fs';
import { importSource } from './source.js';

/** Publishes the JSON Schemas that editors use and that the validators are compiled from. */
export async function writeSchemas() {
  const { policySchema } = await importSource('src/policy/schema.ts');
  mkdirSync('schemas', { recursive: true });
  writeFileSync('schemas/policy.schema.json', `${JSON.stringify(policySchema, null, 2)}\n`);
}
