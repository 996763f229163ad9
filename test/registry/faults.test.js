import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY, summary } from '../support/product.js';
import { RegistryServer } from '../support/registry.js';
import { checkUnder } from '../support/registry-check.js';
import { ORDER, optional, order } from '../support/schemas.js';

const SECRET = 's3cr3t-value';
const TOKEN = { EVOLVENT_REGISTRY_TOKEN: SECRET };

async function filledRegistry(context) {
  const registry = await RegistryServer.start(context);
  for (const files of [order(optional('note', 'int')), order()]) registry.register('shop.OrderPlaced', files[ORDER]);
  return registry;
}
const run = (registry, env, more = '', head = {}) =>
  checkUnder(`registry: { url: "${registry.url}"${more} }`, order(), { ...order(optional('note')), ...head }, env);

function assertNotChecked({ status, stdout, stderr }, cause) {
  assert.equal(status, 2);
  assert.match(stderr, cause);
  assert.ok(!(stdout + stderr).includes(SECRET));
}

test('Basic and Bearer credentials come from the environment', async (context) => {
  const registry = await filledRegistry(context);
  registry.authorization = `Basic ${btoa(`reader:${SECRET}`)}`;
  assert.equal(
    (await run(registry, { EVOLVENT_REGISTRY_USERNAME: 'reader', EVOLVENT_REGISTRY_PASSWORD: `${SECRET}\n` })).status,
    1,
  );
  registry.authorization = `Bearer ${SECRET}`;
  assert.equal((await run(registry, TOKEN, ', cluster: lsrc-1, identityPool: pool-2')).status, 1);
  const { headers } = registry.requests.at(-1);
  assert.deepEqual([headers['target-sr-cluster'], headers['confluent-identity-pool-id']], ['lsrc-1', 'pool-2']);
});

test('refused or unusable credentials are not echoed', async (context) => {
  const registry = await filledRegistry(context);
  registry.authorization = 'Bearer other';
  assertNotChecked(await run(registry, TOKEN), /refused access \(401\).*EVOLVENT_REGISTRY_TOKEN/);
  assert.equal(registry.requests.length, 1);
  assertNotChecked(await run(registry, { EVOLVENT_REGISTRY_TOKEN: `${SECRET}\nmore` }), /no request could be made/);
});

test("credentials go to the base's address only: not to a redirect's target, nor to one that the pull request names", async (context) => {
  const [registry, other] = [await filledRegistry(context), await RegistryServer.start(context)];
  const { report } = await run(registry, TOKEN, '', { [POLICY]: `registry: { url: "${other.url}" }` });
  assert.deepEqual(summary(report), ['type-changed note', 'policy-loosened registry']);
  registry.fault = (request, response) => response.writeHead(307, { location: other.url + request.url }).end();
  assertNotChecked(await run(registry, TOKEN), /redirects are not followed/);
  assert.deepEqual(other.requests, []);
});

test('an address with a password in it is refused without being shown', async () => {
  const report = await compare({}, { [POLICY]: `registry: { url: "https://reader:${SECRET}@127.0.0.1" }` });
  assert.deepEqual(summary(report), ['policy-invalid']);
  assert.ok(!JSON.stringify(report).includes(SECRET));
});

const FAULTS = {
  'a 503': (_, response) => response.writeHead(503).end(),
  'a rate limit': (_, response) => response.writeHead(429, { 'retry-after': '0' }).end(),
  'a dropped connection': (request) => request.socket.destroy(),
  'a cut reply': (_, response) =>
    response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy()) || true,
  silence: () => true,
};

test('faults are retried within a bound', { concurrency: true }, async (context) => {
  const env = { EVOLVENT_REGISTRY_TIMEOUT: '2' };
  const cases = Object.entries(FAULTS).map(([name, fault]) =>
    context.test(name, async (inner) => {
      const registry = await filledRegistry(inner);
      const met = new Set();
      registry.fault = (request, response) => !met.has(request.url) && met.add(request.url) && fault(request, response);
      assert.deepEqual(summary((await run(registry, env)).report), ['type-changed note']);
      registry.requests = [];
      registry.fault = fault;
      assertNotChecked(await run(registry, env), /could not be read: .*4 times/);
      assert.ok(registry.requests.length <= 4);
    }),
  );
  await Promise.all(cases);
});

test('a wrong address is never taken for a new subject', async (context) => {
  const registry = await filledRegistry(context);
  assertNotChecked(await run({ url: `${registry.url}/wrong` }), /answer \(404\)/);
  registry.fault = (_, response) => response.writeHead(200).end('<html>Sign in</html>');
  assertNotChecked(await run(registry), /answer \(200\)/);
});

test('what a registry holds and does not give is not taken for absent', async (context) => {
  const registry = await filledRegistry(context);
  registry.fault = ({ url }, response) => url.endsWith('/latest') && response.writeHead(404).end();
  assertNotChecked(await run(registry), /answer \(404\)/);
  registry.fault = ({ url }, response) => /versions(\?|$)/.test(url) && response.end('[]');
  assertNotChecked(await run(registry), /lists only some of the versions/);
});
