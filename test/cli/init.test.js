import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { check, compare, evolvent, POLICY, summary } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { order } from '../support/schemas.js';
import { branchWith } from './support.js';

const WORKFLOW = '.github/workflows/evolvent.yml';

test('init writes at the root, says what it found, and its own pull request passes', () => {
  const repository = branchWith({ ...order(), 'vendor/broken.avsc': '{', 'events/broken.avsc': '{' }, {});
  const { status, stdout } = evolvent(`${repository.dir}/events`, ['init']);
  assert.equal(status, 0);
  assert.match(stdout, /Found 1 contract\n {2}Avro: 1, in `events\/order-placed\.avsc`/);
  assert.match(stdout, /Could not read 1 file\n {2}`events\/broken\.avsc:1`/);
  assert.match(repository.read(POLICY), /^# yaml-language-server: \$schema=\S+\/schemas\/policy\.schema\.json\n/);
  const { report } = check(repository.dir);
  assert.deepEqual([report.verdict, summary(report)], ['pass', ['policy-changed']]);
});

test('the workflow has every trigger, and each job only the permissions that it needs', () => {
  const repository = new Repository();
  assert.match(evolvent(repository.dir, ['init']).stdout, /Found no contracts yet/);
  const { on, permissions, jobs } = parse(repository.read(WORKFLOW));
  assert.deepEqual(Object.keys(on), ['pull_request', 'merge_group', 'schedule', 'workflow_dispatch']);
  assert.deepEqual(on.pull_request, { types: ['opened', 'synchronize', 'reopened', 'edited', 'labeled', 'unlabeled'] });
  assert.deepEqual(permissions, {});
  assert.deepEqual(jobs.gate.permissions, { contents: 'read', 'pull-requests': 'write' });
  assert.deepEqual(jobs.reminders.permissions, { contents: 'read', issues: 'write' });
});

test("the policy's commented settings are valid once uncommented", async () => {
  const repository = new Repository();
  evolvent(repository.dir, ['init']);
  const text = repository.read(POLICY).replace(/^# (?=compatibility|override|ignore| {2})/gm, '');
  assert.deepEqual(Object.keys(parse(text)), ['extends', 'compatibility', 'override', 'ignore']);
  assert.ok(!summary(await compare({}, { [POLICY]: text })).includes('policy-invalid'));
});

test('init overwrites nothing, under either spelling of the extension', () => {
  const repository = new Repository();
  repository.write({ [WORKFLOW]: 'mine\n', '.github/evolvent.yaml': 'extends: strict\n' });
  const { status, stdout } = evolvent(repository.dir, ['init']);
  assert.deepEqual([status, stdout.match(/Kept/g).length], [0, 2]);
  assert.equal(repository.read(WORKFLOW), 'mine\n');
  assert.ok(!existsSync(`${repository.dir}/${POLICY}`));
});

test('init adds no second workflow, and tells an invalid policy from an unreadable contract', () => {
  const repository = new Repository();
  const steps = 'jobs:\n  gate:\n    steps:\n      - uses: evolvent/evolvent@v1\n';
  repository.write({ '.github/workflows/ci.yml': steps, [POLICY]: 'overide: {}' });
  const { stdout } = evolvent(repository.dir, ['init']);
  assert.match(stdout, /Kept `\.github\/workflows\/ci\.yml`/);
  assert.ok(!existsSync(`${repository.dir}/${WORKFLOW}`));
  assert.match(stdout, /The policy is invalid.*\n.*Did you mean `override`/);
  assert.doesNotMatch(stdout, /Could not read/);
});
