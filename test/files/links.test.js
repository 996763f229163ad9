import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { evolvent } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { avro, field, jsonSchema, ORDER, order, proto } from '../support/schemas.js';

const OUTSIDE = {
  'order-placed.avsc': avro('OrderPlaced', [field('leaked')]),
  'order.contract.yaml': 'eventType: OrderPlaced\nreason: leaked\nsunsetTarget: 2030-01-01\n',
  'part.json': jsonSchema('Part', { leaked: { type: 'string' } }),
  'part.proto': proto('message Part { string leaked = 1; }'),
};

test('no command reads or writes through a link or a reference that leads outside', () => {
  const outside = scratchFolder();
  for (const [name, text] of Object.entries(OUTSIDE)) writeFileSync(`${outside}/${name}`, text);
  const up = `../${outside.split('/').at(-1)}`;
  const repository = new Repository();
  const parts = [up, outside, `file://${outside}`, 'events'].map((folder) => ({ $ref: `${folder}/part.json` }));
  repository.commit({
    ...order(),
    'events/order.contract.yaml': 'eventType: OrderPlaced\n',
    'old/cart.json': jsonSchema('Cart', {}),
  });
  repository.write({
    events: { link: outside },
    '.github': { link: up },
    'linked.avsc': { link: `${up}/order-placed.avsc` },
    'cart.json': jsonSchema('Cart', { ...parts }),
    'cart.proto': proto(`import "${up}/part.proto";\nimport "events/part.proto";\nmessage Basket { Part part = 1; }`),
    'cart.contract.yaml': `eventType: Basket\nexamples: ["${up}/*.json", "events/*.json"]\n`,
  });

  const run = (...args) => evolvent(repository.dir, args);
  const runs = {
    check: run('check', '--base', 'HEAD', '--format', 'json'),
    diff: run('diff', 'old/cart.json', 'cart.json', '--format', 'json'),
    folders: run('diff', 'old', '.', '--format', 'json'),
    sunsets: run('sunsets', '--format', 'json'),
    deprecate: run('deprecate', 'OrderPlaced', '--reason', 'Unused.'),
    catalog: run('catalog', '--out', 'site'),
    init: run('init'),
  };
  for (const [name, { stdout, stderr }] of Object.entries(runs))
    assert.doesNotMatch(stdout + stderr, /leaked|2030-01-01|unknown option|required option/, name);
  assert.ok(
    JSON.parse(runs.check.stdout).findings.some(({ rule, path }) => rule === 'event-removed' && path === ORDER),
  );
  assert.match(runs.init.stderr, /behind a link/);
  assert.equal(runs.deprecate.status, 2);

  const site = readdirSync(`${repository.dir}/site`, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  assert.ok(site.length > 0);
  for (const name of site) assert.doesNotMatch(repository.read(`site/${name}`), /leaked/, name);
  const left = readdirSync(outside).map((name) => [name, readFileSync(`${outside}/${name}`, 'utf8')]);
  assert.deepEqual(Object.fromEntries(left), OUTSIDE);
});
