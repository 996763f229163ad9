import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { parseAllDocuments } from 'yaml';
import { asyncApi, catalogOf, shop } from './shop.js';

// Its ES module build is for bundlers.
const backstage = createRequire(import.meta.url)('@backstage/catalog-model');

const repository = shop();
repository.write({
  'odd/event.json': asyncApi(`Odd (${'very '.repeat(20)}long), é`, { id: { type: 'string' } }),
  'odd/registered.contract.yaml': `eventType: CustomerRegistered
owner: "@ada team@example.com"
publishedTo: ["users/{id}, (new)", __users]
knownConsumers: [Mail Service, mail-service, "no", 配送]
`,
});

test("Backstage's own validators accept every entity, and every reference leads to one", async () => {
  const { dir, read } = catalogOf(repository, { format: 'backstage' });
  const files = fs.readdirSync(dir).filter((name) => name.endsWith('.yaml'));
  const entities = files.flatMap((name) => parseAllDocuments(read(name)).map((document) => document.toJS()));
  const policy = backstage.EntityPolicies.allOf([
    new backstage.SchemaValidEntityPolicy(),
    new backstage.NoForeignRootFieldsEntityPolicy(),
    new backstage.FieldFormatEntityPolicy(),
  ]);
  for (const entity of entities) {
    assert.ok(await policy.enforce(entity));
    assert.ok(await backstage[`${entity.kind.toLowerCase()}EntityV1alpha1Validator`].check(entity));
  }
  const byRef = new Map(entities.map((entity) => [`${entity.kind}:${entity.metadata.name}`.toLowerCase(), entity]));
  assert.equal(byRef.size, entities.length);
  for (const { spec } of entities.filter(({ kind }) => kind === 'Component')) {
    const apis = [...spec.providesApis, ...spec.consumesApis].map((name) => `api:${name}`);
    for (const ref of [...apis, ...spec.dependsOn]) assert.ok(byRef.has(ref), ref);
  }
  assert.deepEqual(byRef.get('location:event-catalog').spec.targets, [
    './apis.yaml',
    './topics.yaml',
    './components.yaml',
  ]);
  assert.deepEqual(byRef.get('api:shop-order-created').spec, {
    type: 'avro',
    lifecycle: 'deprecated',
    owner: 'group:orders',
    definition: repository.read('events/order-created.avsc'),
  });
  assert.equal(byRef.get('api:customer-registered').spec.owner, 'user:ada');
  assert.deepEqual(byRef.get('component:warehouse').spec.consumesApis, ['shop-order-placed']);
  assert.deepEqual(byRef.get('component:warehouse').spec.providesApis, ['shop-v1-parcel-shipped']);
});

test('DataHub gets events, fields, owners, deprecations and lineage', () => {
  const proposals = JSON.parse(catalogOf(repository, { format: 'datahub' }).read('datahub.json'));
  const aspects = new Map(proposals.map((each) => [`${each.entityUrn} ${each.aspectName}`, each.aspect.json]));
  assert.equal(aspects.size, proposals.length);
  const event = (id) => `urn:li:dataset:(urn:li:dataPlatform:evolvent,${id},PROD)`;
  const topic = (name) => `urn:li:dataset:(urn:li:dataPlatform:kafka,${name},PROD)`;

  assert.deepEqual(aspects.get(`${event('shop-order-created')} deprecation`), {
    deprecated: true,
    decommissionTime: Date.UTC(2027, 2, 31),
    note: 'It fired before payment. Use OrderPlaced. Its sunset is 2027-03-31.',
    actor: 'urn:li:corpuser:evolvent',
  });
  const { fields } = aspects.get(`${event('shop-order-placed')} schemaMetadata`);
  assert.deepEqual(fields.find(({ fieldPath }) => fieldPath === 'total.cents').type, {
    type: { 'com.linkedin.schema.NumberType': {} },
  });
  assert.deepEqual(aspects.get(`${event('shop-order-placed')} ownership`).owners, [
    { owner: 'urn:li:corpGroup:orders', type: 'TECHNICAL_OWNER' },
  ]);
  assert.deepEqual(
    aspects.get('urn:li:dataJob:(urn:li:dataFlow:(evolvent,services,PROD),warehouse) dataJobInputOutput'),
    {
      inputDatasets: [event('shop-order-placed'), topic('orders')],
      outputDatasets: [event('shop-v1-parcel-shipped'), topic('parcels')],
    },
  );
  assert.ok(aspects.has(`${topic('users/{id}%2C %28new%29')} status`));
  const ofTopic = proposals.filter(({ entityUrn }) => entityUrn === topic('orders'));
  assert.deepEqual(
    ofTopic.map(({ aspectName }) => aspectName),
    ['status'],
  );
});
