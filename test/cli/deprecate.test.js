import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, evolvent, TODAY } from '../support/product.js';
import { field, order } from '../support/schemas.js';
import { branchWith } from './support.js';

const RECORD = 'events/order-placed.contract.yaml';
const EVENT = order(field('status'), field('stage'));
const deprecate = (cwd, ...args) => evolvent(cwd, ['deprecate', 'OrderPlaced', 'status', '--today', TODAY, ...args]);

test('deprecate works from a subfolder, keeps comments and line ends, and its change passes', () => {
  const repository = branchWith({ ...EVENT, [RECORD]: '# Ours\r\neventType: OrderPlaced\r\n' }, {});
  const options = ['--sunset', '2027-09-01', '--replacement', 'stage', '--schema', 'order-placed.avsc'];
  const { status, stdout } = deprecate(`${repository.dir}/events`, ...options);
  assert.equal(status, 0);
  assert.match(stdout, /^Deprecated field `status` of `shop.OrderPlaced` in `events\/.*on or after 2027-09-01\.\n$/);
  assert.match(repository.read(RECORD), /^# Ours\r\n(.*\r\n)+$/);
  assert.match(repository.read(RECORD), /replacement:\W+stage/);
  assert.equal(check(repository.dir).status, 0);
});

test('deprecate overwrites neither what a link leads to nor a file that git ignores', () => {
  for (const [files, kept, cause] of [
    [{ [RECORD]: { link: '../notes.txt' }, 'notes.txt': '# Mine\n' }, 'notes.txt', /behind a link/],
    [{ [RECORD]: '# Mine\n', '.gitignore': '*.yaml\n' }, RECORD, /git ignores it/],
  ]) {
    const repository = branchWith(EVENT, files);
    const { status, stderr } = deprecate(repository.dir);
    assert.deepEqual([status, repository.read(kept)], [2, '# Mine\n']);
    assert.match(stderr, cause);
  }
});
