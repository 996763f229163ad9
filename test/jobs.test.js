// Plays the guides by job, each in the repository that it speaks of.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from 'yaml';
import { Project } from './support/github/project.js';
import { blocksOf, play, Stage } from './support/manual.js';
import { POLICY } from './support/product.js';
import { field, optional, order } from './support/schemas.js';

test('adopting the gate', async () => {
  const stage = new Stage();
  const history = [order(optional('note')), order(optional('note'), optional('tip')), order(optional('tip'))];
  for (const files of history) stage.current.commit(files);
  await play('docs/adopting.md', stage, ['See what is guarded', 'See what would have blocked', 'Start']);
  assert.equal(parse(stage.current.read(POLICY)).enforce, false);
  stage.current.write(order(optional('tip'), field('total')));
  await play('docs/adopting.md', stage, ['Run a trial']);
});

test('producers and consumers in other repositories', () => play('docs/repositories.md'));

test('releases and rollbacks, by the CLI and by the workflow', async () => {
  const unread = { 'events/order.contract.yaml': 'eventType: OrderPlaced\nknownConsumers: []' };
  const project = await Project.start({ ...order(field('total', 'int')), ...unread });
  const commits = { v1: project.main, v2: project.commitToMain(order(field('total', 'long'))) };
  for (const [tag, commit] of Object.entries(commits)) project.origin.git('tag', tag, commit);
  await play('docs/deploying.md', Object.assign(new Stage(), { current: project.origin }));

  const { on, jobs } = parse(blocksOf('docs/deploying.md', 'yaml')[0]);
  const { permissions, steps } = jobs.check;
  const release = async (tag) => {
    const event = project.event(Object.keys(on)[0], {}, commits[tag], `refs/tags/${tag}`);
    return (await project.run(event, { checkout: null, permissions, inputs: steps[0].with })).status;
  };
  project.origin.git('tag', steps[0].with.deployed, 'v1');
  assert.equal(await release('v2'), 0);
  const runner = project.origin.clone();
  runner.git(...jobs.deploy.steps.at(-1).run.split(' ').slice(1));
  assert.equal(await release('v1'), 1);
});
