import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Calendar, SUNSET } from '../reminders/support.js';
import { startShop } from '../support/github/shop.js';
import { evolvent } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { live, order, yaml } from './support.js';

const FILES = {
  ...order('note'),
  'o.contract.yaml': yaml({
    eventType: 'OrderPlaced',
    publishedTo: 'orders',
    knownConsumers: ['crm'],
    sunsetTarget: SUNSET,
  }),
};

function usageFile(text) {
  const path = join(scratchFolder(), 'groups.txt');
  writeFileSync(path, text);
  return path;
}

test('check, sunsets and catalog take --usage, and could not check with a file that is missing or wrong', () => {
  const repository = new Repository();
  repository.commit(FILES);
  repository.write(order());
  const run = (...args) => evolvent(repository.dir, args);
  const usage = usageFile(live('crm', 1200) + live('<img src=x>'));
  assert.match(
    run('check', '--base', 'HEAD', '--format', 'markdown', '--usage', usage).stdout,
    /1,200 messages behind/,
  );
  assert.match(run('sunsets', '--usage', usage).stdout, /1,200 messages behind/);
  const out = scratchFolder();
  assert.equal(run('catalog', '--out', out, '--usage', usage).status, 0);
  const pages = readdirSync(out, { recursive: true }).filter((name) => name.endsWith('.html'));
  const site = pages.map((name) => readFileSync(join(out, name), 'utf8')).join();
  assert.match(site, /1,?200 messages behind/);
  assert.ok(site.includes('&lt;img src') && !site.includes('<img src=x>'));
  for (const path of [usageFile('crm\n'), join(out, 'missing.txt')]) {
    const { status, stderr } = run('check', '--base', 'HEAD', '--usage', path);
    assert.equal(status, 2);
    assert.ok(stderr.includes(path) && !/\n +at /.test(stderr), stderr);
  }
});

test('the gate reads the usage input', async () => {
  const { project, revisions } = await startShop();
  const run = (text) => project.run(project.open(revisions.safe).opened, { inputs: { usage: usageFile(text) } });
  assert.equal((await run(live('crm'))).outputs.verdict, 'pass');
  assert.equal((await run('')).outputs.verdict, 'could-not-check');
});

test('a reminder shows lag, and a change of lag alone writes nothing', async () => {
  const calendar = await Calendar.start(FILES);
  const run = (lag) => calendar.run(30, { inputs: { usage: usageFile(live('crm', lag)) } });
  await run(1200);
  assert.match(calendar.issues[0].body, /`crm`, 1,200 messages behind/);
  assert.deepEqual(
    (await run(50)).requests.filter(({ method }) => method !== 'GET'),
    [],
  );
});
