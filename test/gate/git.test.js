import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { check, evolvent, summary } from '../support/product.js';
import { pullRequest, Repository, scratchFolder } from '../support/repository.js';
import { avro, field, jsonSchema, ORDER, optional, order } from '../support/schemas.js';

const BREAK = ['required-field-added note'];

function onBranch(base) {
  const repository = new Repository();
  repository.commit(base);
  repository.git('checkout', '-qb', 'work');
  return repository;
}

test('by default the work tree, with staged and untracked files, is compared with the default branch', () => {
  const repository = onBranch({ ...order(), '.gitignore': 'ignored.avsc' });
  repository.write({ 'staged.avsc': avro('Staged', []) });
  repository.git('add', '.');
  repository.write({ ...order(field('note')), 'new.avsc': avro('Sold', []), 'ignored.avsc': '{' });
  const { status, report } = check(`${repository.dir}/events`);
  assert.equal(status, 1);
  assert.deepEqual(
    report.contracts.map(({ path }) => path),
    [ORDER, 'new.avsc', 'staged.avsc'],
  );
});

test('with nothing staged, `--staged` does not say that the work tree is clean', () => {
  const repository = onBranch(order());
  repository.write(order(field('note')));
  assert.match(evolvent(repository.dir, ['check', '--staged']).stdout, /no staged change touches a contract/);
});

test('a branch is not blamed for what the base gained', () => {
  const repository = onBranch(order());
  repository.commit({ 'notes.md': 'Hello' });
  repository.git('checkout', '-q', 'main');
  repository.commit(order(optional('note')));
  assert.deepEqual(check(repository.dir, '--head', 'work').report.findings, []);
});

test('with --head no checkout is needed', () => {
  const repository = onBranch(order());
  repository.commit(order(field('note')));
  const { dir } = repository.clone('--bare');
  assert.deepEqual(summary(check(dir, '--base', 'main', '--head', 'work').report), BREAK);
  assert.match(check(dir).stderr, /bare repository.*--head/);
});

test('what cannot be checked exits with 2 and one line that names the cause', () => {
  const repository = onBranch(order());
  const unrelated = repository.git('commit-tree', '-m', 'Apart', 'HEAD^{tree}');
  for (const [run, cause] of [
    [check(scratchFolder()), /not in a git repository/],
    [check(new Repository().dir), /no commits/],
    [check(repository.dir, '--base', 'mian'), /mian.* is not a commit/],
    [check(repository.dir, '--head=--output=x'), /is not a commit/],
    [check(repository.dir, '--base', unrelated), /share no history/],
    [evolvent(repository.dir, ['check'], { env: { PATH: '' } }), /git is not installed/],
  ]) {
    assert.equal(run.status, 2);
    assert.match(run.stderr, cause);
    assert.equal(run.stderr.trim().split('\n').length, 1);
  }
});

test('a missing object is never taken for a missing file', () => {
  const repository = onBranch(order());
  const id = repository.git('rev-parse', `HEAD:${ORDER}`);
  repository.commit(order(field('note')));
  fs.rmSync(`${repository.dir}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  assert.equal(repository.checkLast().status, 2);
});

test("the user's git settings change no result", () => {
  const many = Object.fromEntries(
    Array.from({ length: 70 }, (_, index) => [`other/e${index}.avsc`, avro(`Other${index}`, [])]),
  );
  const money = (...fields) => ({ 'money.avsc': avro('Money', fields) });
  const repository = new Repository();
  repository.commit({ ...many, ...order(field('price', 'shop.Money')), ...money() });
  repository.commit(money(field('note', 'string', { default: '' })));
  const settings = {
    'color.ui': 'always',
    'diff.renames': 'copies',
    'diff.relative': true,
    'log.follow': true,
    'log.showRoot': false,
    'log.decorate': 'full',
    'grep.patternType': 'perl',
    'grep.lineNumber': true,
    'core.abbrev': 5,
    'format.pretty': 'fuller',
  };
  for (const [key, value] of Object.entries(settings)) repository.git('config', key, String(value));
  repository.write(money(field('note')));
  const run = evolvent(repository.dir, ['check', '--format', 'json'], {
    env: {
      ...process.env,
      GIT_EDITOR: 'true',
      GIT_PAGER: 'cat',
      EDITOR: 'true',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'safe.directory',
      GIT_CONFIG_VALUE_0: '*',
      GIT_CONFIG_PARAMETERS: "'core.quotepath=true'",
    },
  });
  assert.equal(run.stderr, '');
  const report = JSON.parse(run.stdout);
  assert.deepEqual([summary(report), report.findings[0].events], [BREAK, ['shop.OrderPlaced']]);
});

test('paths with spaces, accents and upper-case extensions are read', () => {
  const path = 'mina händelser/:Order "1".AVSC';
  const { report } = pullRequest({ [path]: order()[ORDER] }, { [path]: order(field('note'))[ORDER] });
  assert.deepEqual([summary(report), report.findings[0].path], [BREAK, path]);
});

test('a byte-order mark and CRLF change nothing, and UTF-16 is named', () => {
  assert.deepEqual(
    pullRequest(order(), { [ORDER]: `\uFEFF${order()[ORDER].replaceAll('\n', '\r\n')}` }).report.findings,
    [],
  );
  assert.match(
    pullRequest(order(), { [ORDER]: Buffer.from(`\uFEFF${order()[ORDER]}`, 'utf16le') }).report.findings[0].message,
    /UTF-16/,
  );
});

test('a link gives no second finding, and a link that turns changes its users', () => {
  assert.deepEqual(
    summary(pullRequest({ ...order(), 'latest.avsc': { link: ORDER } }, order(field('note'))).report),
    BREAK,
  );
  const part = (type) => jsonSchema('Part', { id: { type } });
  const files = {
    'parts/a.json': part('string'),
    'parts/b.json': part('integer'),
    'sold.json': jsonSchema('Sold', { part: { $ref: 'latest.json' } }),
  };
  const { report } = pullRequest(
    { ...files, 'latest.json': { link: 'parts/a.json' } },
    { 'latest.json': { link: 'parts/b.json' } },
  );
  assert.deepEqual(summary(report), ['type-changed part.id']);
});

test('links never lead outside the repository, or round in circles', () => {
  const outside = scratchFolder();
  fs.writeFileSync(
    `${outside}/secret.json`,
    jsonSchema('Secret', { hidden: { type: 'string' } }, { required: ['hidden'] }),
  );
  const sold = (part) => ({ 'sold.json': jsonSchema('Sold', { part }) });
  const repository = onBranch(sold({ type: 'object' }));
  repository.write({
    'secret.json': { link: `${outside}/secret.json` },
    folder: { link: `../${outside.split('/').at(-1)}` },
    'loop.json': { link: 'loop.json' },
    ...sold({ allOf: [{ $ref: 'secret.json' }, { $ref: 'folder/secret.json' }, { $ref: 'loop.json' }] }),
  });
  const { status, stdout } = check(repository.dir);
  assert.equal(status, 1);
  assert.doesNotMatch(stdout, /hidden/);
});

test('a contract past the size limit is refused by name, and other large files are left alone', () => {
  const repository = onBranch(order());
  const padding = ' '.repeat(17 * 2 ** 20);
  repository.write({ [ORDER]: order()[ORDER] + padding, 'data.json': `[${padding}]` });
  const inWorkTree = check(repository.dir).report;
  repository.commit();
  for (const report of [inWorkTree, repository.checkLast().report]) {
    assert.deepEqual(summary(report), ['limit-exceeded']);
    assert.match(report.findings[0].message, /order-placed.avsc.*4 MiB/);
  }
});

test('in a large repository an Avro type is found however its definition is laid out', () => {
  const layouts = {
    'a.avsc': '{"type":"record","name":"shop.A","fields":[{"name":"n","type":"int"}]}',
    'b.avsc': '{ "type": "record", "namespace": "shop", "name"\n :\n "B", "fields": [{ "name": "n", "type": "int" }] }',
    'c.avdl': '@namespace("shop") protocol P { record C { int n; } }',
    'd.avdl': '@namespace("shop") protocol Q { record\n D { int n; } }',
  };
  const many = Object.fromEntries(
    Array.from({ length: 70 }, (_, index) => [`other/e${index}.avsc`, avro(`Other${index}`, [])]),
  );
  const added = ['A', 'B', 'C', 'D'].map((name) => optional(name.toLowerCase(), `shop.${name}`));
  assert.equal(pullRequest({ ...many, ...layouts, ...order() }, order(...added)).report.classification, 'safe');
});

test('a file that a search cannot read is never taken for one that does not match', () => {
  const many = Object.fromEntries(
    Array.from({ length: 70 }, (_, index) => [
      `other/e${index}.avsc`,
      avro(`Other${index}`, [optional('part', 'shop.Part')]),
    ]),
  );
  const repository = onBranch({ ...many, 'part.avsc': avro('Part', []) });
  const id = repository.git('rev-parse', 'HEAD:other/e7.avsc');
  repository.commit({ 'part.avsc': avro('Part', [optional('note')]) });
  fs.rmSync(`${repository.dir}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  assert.equal(repository.checkLast().status, 2);
});
