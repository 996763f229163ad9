import assert from 'node:assert/strict';
import { test } from 'node:test';
import { APPROVED, FILE, orderProto, standing, startShop } from '../support/github/shop.js';
import { POLICY } from '../support/product.js';
import { RegistryServer } from '../support/registry.js';

test('the action reads the registry with its secret, and on a fork says what it could not check and how to go on', async (context) => {
  const registry = await RegistryServer.start(context);
  registry.authorization = 'Bearer s3cr3t';
  for (const files of [orderProto({ 5: 'int64 coupon' }), orderProto()]) {
    registry.register('shop.v1.OrderPlaced', files[FILE], { schemaType: 'PROTOBUF' });
  }
  const { project, revisions } = await startShop({ [POLICY]: `registry: { url: "${registry.url}" }` });

  const own = project.open(revisions.safe);
  const withSecret = await project.run(own.opened, { env: { EVOLVENT_REGISTRY_TOKEN: 's3cr3t' } });
  assert.deepEqual(standing(withSecret), ['coupon: blocks']);
  assert.doesNotMatch(withSecret.log + withSecret.summary + own.comment, /s3cr3t/);

  const forgotten = await project.run(own.opened);
  assert.notEqual(forgotten.status, 0);
  assert.match(forgotten.log, /registry at .* could not be read/);

  const fork = project.open(revisions.safe, { author: 'stranger', fork: true });
  const withoutSecret = await project.run(fork.opened);
  assert.deepEqual(standing(withoutSecret), ['registry-unavailable: blocks']);
  assert.match(withoutSecret.summary, /gets no secrets[\s\S]*A maintainer runs/);
  assert.equal((await project.run(fork.label(APPROVED, 'writer'))).status, 0);
});
