// Plays the tutorial, and takes its branch to the loopback GitHub for the last step.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'yaml';
import { Project } from './support/github/project.js';
import { play, Stage, sectionsOf } from './support/manual.js';
import { TODAY } from './support/product.js';
import { Repository, scratchFolder } from './support/repository.js';

const PAGE = 'docs/tutorial.md';

/** The reader starts with an empty folder, and makes every commit. */
class EmptyFolder extends Stage {
  current = new Repository(scratchFolder());
  async settle() {}
}

test('the tutorial goes from `init` to a block, two fixes and an override', async () => {
  const { current: local } = await play(PAGE, new EmptyFolder());
  assert.equal(local.git('status', '--porcelain'), '');

  const { text } = sectionsOf(PAGE).find(({ title }) => title.endsWith('on GitHub'));
  const [branch, job, reason, request, approval] = Array.from(text.matchAll(/`([^`\n]+)`/g), ([, name]) => name);
  const [blocked, requested, granted] = Array.from(text.matchAll(/says "(.+?)"/g), ([, words]) => words);
  assert.equal(parse(local.read('.github/workflows/evolvent.yml')).jobs.gate.name, job);

  const filesAt = (ref) => {
    const paths = local.git('ls-tree', '-r', '--name-only', ref, 'events', '.github/evolvent.yml').split('\n');
    return Object.fromEntries(paths.map((path) => [path, local.git('show', `${ref}:${path}`)]));
  };
  const project = await Project.start(filesAt('main'));
  const revision = project.revision(filesAt(branch));
  const assertRun = async (pull, event, status, words) => {
    assert.equal((await project.runOn(TODAY, event)).status, status, pull.comment);
    assert.ok(pull.comment.includes(words), pull.comment);
  };
  const pull = project.open(revision);
  await assertRun(pull, pull.opened, 1, blocked);
  pull.describe(reason);
  await assertRun(pull, pull.label(request, 'author'), 1, requested);
  await assertRun(pull, pull.label(approval, 'writer'), 0, granted);

  const own = project.open(revision, { author: 'admin', body: reason });
  await assertRun(own, own.opened, 1, blocked);
  await assertRun(own, own.label(request, 'admin'), 0, granted);
});
