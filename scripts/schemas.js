import { mkdirSync, writeFileSync } from 'node:fs';
import { importSource } from './source.js';

/** Publishes the JSON Schemas that editors use and that the validators are compiled from. */
export async function writeSchemas() {
  const { policySchema } = await importSource('src/policy/schema.ts');
  const { recordSchema } = await importSource('src/records/schema.ts');
  mkdirSync('schemas', { recursive: true });
  for (const [name, schema] of Object.entries({ policy: policySchema, record: recordSchema })) {
    writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}
