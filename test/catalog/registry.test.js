import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { CLI, POLICY } from '../support/product.js';
import { RegistryServer } from '../support/registry.js';
import { field, ORDER, order } from '../support/schemas.js';
import { repositoryWith } from './shop.js';

const files = order(field('email'));
const policyFor = ({ url }) => ({ [POLICY]: `registry: { url: "${url}" }\n` });

/** Without blocking the registry in this process. */
async function placedPage(repository) {
  const options = { cwd: repository.dir, env: { PATH: process.env.PATH } };
  const { stderr } = await promisify(execFile)(process.execPath, [CLI, 'catalog', '--out', 'site'], options);
  return { stderr, page: repository.read('site/events/shop-order-placed.html') };
}

test("a registry's owner and tags are shown, and one that refuses is listed as a problem", async (context) => {
  const registry = await RegistryServer.start(context);
  const metadata = { properties: { owner: 'orders-team' }, tags: { '**.email': ['PII'] } };
  registry.register('shop.OrderPlaced', files[ORDER], { metadata });
  const repository = repositoryWith({ ...files, ...policyFor(registry) });
  const { page } = await placedPage(repository);
  assert.match(page, />orders-team</);
  assert.deepEqual(
    page.split('<li').flatMap((row) => (row.includes('>PII<') ? /<code>(\w+)/.exec(row)[1] : [])),
    ['email'],
  );

  registry.authorization = 'Bearer unknown';
  assert.match((await placedPage(repository)).stderr, /owners and tags are missing/);
  assert.match(repository.read('site/problems.html'), /owners and tags are missing/);
});

test('a registry that only the branch names is not asked', async (context) => {
  const registry = await RegistryServer.start(context);
  const repository = repositoryWith(files);
  repository.git('switch', '-qc', 'change');
  repository.commit(policyFor(registry));
  assert.match((await placedPage(repository)).stderr, /default branch's policy/);
  assert.equal(registry.requests.length, 0);
});
