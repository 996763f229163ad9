import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evolvent } from '../support/product.js';
import { scratchFolder } from '../support/repository.js';

/** Outside any repository, with no git and no token. */
const run = (...args) => evolvent(scratchFolder(), args, { env: {} });

test('explain shows a rule with its example as a diff', () => {
  const { status, stdout } = run('explain', 'field-removed');
  assert.equal(status, 0);
  assert.match(stdout, /^field-removed: A field was removed\n/);
  assert.match(stdout, /order-placed\.avsc \(changed\)[\s\S]*\n- +\{ "name": "note"/);
});

test('explain alone lists every rule', () => {
  const ids = JSON.parse(run('explain', '--format', 'json').stdout).map(({ id }) => id);
  assert.deepEqual(run('explain').stdout.match(/(?<=^ {2})\S+/gm), ids);
});

test('explain suggests what a typo meant', () => {
  for (const [typed, advice] of [
    ['feild-removed', /Did you mean `field-removed`\?/],
    ['policy', /`policy-changed`, `policy-loosened`/],
    ['constructor', /no rule `constructor`/],
  ]) {
    const { status, stderr } = run('explain', typed);
    assert.equal(status, 2);
    assert.match(stderr, advice);
  }
});

test('demo shows a block and then its repair', () => {
  const { status, stdout } = run('demo');
  assert.equal(status, 0);
  assert.match(stdout, /silently misreads[\s\S]*\nBlocked: 2 breaking changes[\s\S]*\nPassed: 1 safe change/);
  assert.deepEqual(JSON.parse(run('demo', '--format', 'json').stdout).findings[0].consumers, ['billing']);
});
