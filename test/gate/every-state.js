// Loaded before the CLI, this takes away the engines' excerpters, so that every earlier state is compared.
import assert from 'node:assert/strict';

for (const format of ['avro', 'protobuf', 'json-schema', 'asyncapi']) {
  const [engine] = Object.values(await import(`../../dist/chunks/formats-${format}-engine.js`));
  assert.ok(engine.excerpter);
  delete engine.excerpter;
}
