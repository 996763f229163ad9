import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { check, evolvent } from '../support/product.js';
import { scratchFolder } from '../support/repository.js';
import { avro, order } from '../support/schemas.js';
import { asyncApi, catalogOf, repositoryWith, shop } from './shop.js';

const PLACED = 'events/shop-order-placed.html';

test('writing again removes its own stale pages, and nothing else', () => {
  const repository = repositoryWith({ ...order(), 'a.avsc': avro('Gone', []), 'b.avsc': avro('Edited', []) });
  const { read, pages } = catalogOf(repository, { out: 'site' });
  repository.write({
    'a.avsc': null,
    'b.avsc': null,
    'site/CNAME': 'events.example.com',
    'site/events/copy.html': read(PLACED),
    'site/events/shop-edited.html': 'My notes',
    // As git checks it out on Windows.
    'site/index.html': read('index.html').replaceAll('\n', '\r\n'),
  });
  assert.equal(catalogOf(repository, { out: 'site' }).status, 0);
  assert.deepEqual(pages(), ['copy.html', 'shop-edited.html', 'shop-order-placed.html']);
  assert.equal(read('CNAME'), 'events.example.com');
  assert.doesNotMatch(read('index.html'), /Gone/);
});

test("someone else's file or link is never overwritten, and then nothing is written", () => {
  const repository = repositoryWith(order());
  const elsewhere = scratchFolder();
  const obstacles = {
    'index.html': 'Mine',
    'evolvent-site.sums': 'Mine',
    'site.css': { link: path.join(elsewhere, 'style.css') },
    events: { link: elsewhere },
  };
  for (const [name, content] of Object.entries(obstacles)) {
    repository.write({ site: null, [`site/${name}`]: content });
    const { status, stderr, dir, read } = catalogOf(repository, { out: 'site' });
    assert.equal(status, 2);
    assert.ok(stderr.includes(`${name}\` is in the way`), stderr);
    assert.deepEqual(fs.readdirSync(dir), [name]);
    if (!content.link) assert.equal(read(name), content);
  }
  assert.deepEqual(fs.readdirSync(elsewhere), []);
});

test('a list of sums that names a file outside the folder deletes nothing', () => {
  const repository = repositoryWith(order());
  const { read } = catalogOf(repository, { out: 'site' });
  const row = read('evolvent-site.sums').match(/^(\w+) {2}site.css$/m)[1];
  repository.write({
    'kept.css': read('site.css'),
    'site/evolvent-site.sums': `${read('evolvent-site.sums')}${row}  ../kept.css\n`,
  });
  assert.equal(catalogOf(repository, { out: 'site' }).status, 0);
  assert.equal(repository.read('kept.css'), read('site.css'));
});

test('output in the repository is no contract and no inventory', () => {
  const repository = shop();
  repository.commit({ 'api.json': asyncApi('Ping') });
  for (const format of ['site', 'backstage', 'datahub']) {
    assert.equal(catalogOf(repository, { out: 'catalog', format }).status, 0);
  }
  const { report } = check(repository.dir);
  assert.deepEqual([report.findings, report.contracts], [[], []]);

  const records = 'events/shop.contract.yaml';
  repository.commit({ [records]: repository.read(records).replace('[crm-sync]', '[]') });
  const again = catalogOf(repository, { out: 'catalog' });
  assert.match(again.stdout, /5 events/);
  assert.doesNotMatch(again.read('index.html'), /crm-sync/);
});

test('it needs a folder to write into', () => {
  const repository = repositoryWith({ ...order(), taken: 'A file' });
  for (const args of [[], ['--out', ''], ['--out', 'taken']]) {
    const { status, stderr } = evolvent(repository.dir, ['catalog', ...args]);
    assert.equal(status, 2);
    assert.match(stderr, /--out/);
  }
});
