// Needs Chromium, on the PATH or named by CHROMIUM: node --test test/catalog/*.browser.js
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { avro, field } from '../support/schemas.js';
import { asyncApi, catalogOf, repositoryWith, shop } from './shop.js';

const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
assert.ok(executablePath, 'Install Chromium, or set CHROMIUM to its path.');
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
after(() => browser.close());

const repository = shop();
repository.write({ 'broken.avsc': '{' });
const site = catalogOf(repository);
const urlOf = ({ dir }, file) => pathToFileURL(path.join(dir, file)).href;
const results = (page) => page.locator('#events a:visible').allTextContents();

/** A page that fails its test if it logs an error or asks for anything outside `home`. */
async function visit(context, url, options = {}) {
  const page = await browser.newPage(options);
  const home = url.replace(/(events\/)?[^/]*$/, '');
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(home) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

test('search finds names, fields, owners, topics and consumers', async (context) => {
  const page = await visit(context, urlOf(site, 'index.html'));
  const expected = {
    order_placed: ['OrderPlaced'],
    trackingCode: ['ParcelShipped'],
    '@acme/logistics': ['ParcelShipped'],
    legacy: ['OrderCreated'],
    customer: ['CustomerRegistered', 'OrderPlaced'],
    warehouse: ['ParcelShipped', 'OrderPlaced'],
    'consumer:warehouse': ['OrderPlaced'],
    'topic:"orders-legacy" deprecated': ['OrderCreated'],
    'consumer:warehouse deprecated': ['OrderPlaced'],
    'team:finance': ['OrderPlaced'],
    'owner:"No owner"': ['CustomerRegistered'],
    'registered.json': ['CustomerRegistered'],
    'format:protobuf': ['ParcelShipped'],
    'timestamp-millis': ['OrderPlaced'],
    'smallest currency': ['OrderPlaced'],
    'value:"APP"': ['OrderPlaced'],
    'topic:"order"': [],
    '(.*': [],
    billing: ['OrderPlaced'],
  };
  for (const [query, names] of Object.entries(expected)) {
    await page.fill('#q', query);
    assert.deepEqual(await results(page), names, query);
  }
  assert.equal(await page.textContent('mark'), 'consumer: billing');
  await page.fill('#q', 'order');
  await page.getByLabel('Lifecycle').selectOption('deprecated');
  await page.reload();
  assert.deepEqual(await results(page), ['OrderCreated', 'OrderPlaced']);
});

test('a link with a choice that has gone lists nothing, and shows why', async (context) => {
  const page = await visit(context, urlOf(site, 'index.html'));
  for (const [facet, value] of [
    ['owner', 'gone'],
    ['repository', 'acme'],
  ]) {
    await page.goto(`${urlOf(site, 'index.html')}?${facet}=${value}`);
    assert.equal(await page.textContent('#found'), 'No event matches');
    assert.equal(await page.inputValue('#q'), `${facet}:"${value}"`);
  }
  await page.getByRole('link', { name: 'Show all' }).click();
  await page.waitForURL(/\?$/);
  assert.equal((await results(page)).length, 4);
});

test('sunsets can be narrowed to a consumer, and their empty months go', async (context) => {
  const page = await visit(context, urlOf(site, 'sunsets.html'));
  await page.selectOption('[name=consumer]', 'warehouse');
  assert.deepEqual(await page.locator('main :is(h2, h3 a):visible').allTextContents(), [
    'February 2027',
    'shop.OrderPlaced.coupon',
  ]);
});

test('a large event is short until it is unfolded, and a link unfolds its way', async (context) => {
  const many = (prefix) => Array.from({ length: 60 }, (_, n) => field(`${prefix}${n}`));
  const record = (name, fields) => ({ type: 'record', name, fields });
  const old = field('old', 'string', { deprecated: true });
  const parts = Array.from({ length: 10 }, (_, n) => field(`part${n}`, record(`P${n}`, [...many('f'), old])));
  const large = catalogOf(repositoryWith({ 'large.avsc': avro('Large', parts) }));
  const page = await visit(context, urlOf(large, 'events/shop-large.html'));
  assert.equal(await page.locator('.row:visible').count(), 10);
  await page.getByRole('link', { name: 'part2.old' }).click();
  await page.locator('#field-part2-old').waitFor();
  await page.click('#unfold');
  assert.equal(await page.locator('.row:visible').count(), 620);
});

test('the keyboard alone gets from one event to another', async (context) => {
  const page = await visit(context, urlOf(site, 'events/customer-registered.html'));
  await page.keyboard.press('Tab');
  assert.equal(await page.textContent(':focus'), 'Skip to the content');
  await page.keyboard.type('/order\n');
  await page.waitForURL(/index.html\?q=order$/);
  for (const key of ['/', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL(/shop-order-placed/);
});

test('the theme follows the system until it is switched, and then stays', async (context) => {
  const page = await visit(context, urlOf(site, 'index.html'), { colorScheme: 'dark' });
  const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
  assert.equal(await isDark(), true);
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).click();
  await page.goto(urlOf(site, 'events/shop-order-placed.html'));
  assert.equal(await isDark(), false);
});

for (const [colorScheme, width] of [
  ['light', 1200],
  ['dark', 320],
]) {
  test(`pages are accessible and fit ${width} pixels in ${colorScheme}`, async (context) => {
    const page = await visit(context, urlOf(site, 'index.html'), { colorScheme, viewport: { width, height: 800 } });
    const events = ['events/shop-order-placed', 'events/shop-order-created'];
    for (const name of [
      'index',
      'topics',
      'consumers',
      'teams/acme-finance',
      'consumers/crm-sync',
      'sunsets',
      'contracts',
      'problems',
      ...events,
    ]) {
      await page.goto(urlOf(site, `${name}.html`));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name} ${id} ${nodes[0].html}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
    }
  });
}

test('it works under a sub-path of a server', async (context) => {
  const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
  const server = createServer((request, response) => {
    const file = /^\/team\/events-site\/((?:events\/)?[\w-]+\.\w+)/.exec(request.url)?.[1];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': types[path.extname(file)] }).end(site.read(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  const page = await visit(context, `http://127.0.0.1:${server.address().port}/team/events-site/index.html`);
  for (const name of ['OrderPlaced', 'orders', '2 events']) await page.getByRole('link', { name, exact: true }).click();
  await page.waitForURL(/q=topic/);
  assert.deepEqual(await results(page), ['OrderCreated', 'OrderPlaced']);
});

test('a long list comes in parts, and whole where scripts are off', async (context) => {
  const files = Array.from({ length: 120 }, (_, n) => [`e${n}.avsc`, avro(`E${n}`, [field(`only${n}x`)])]);
  const url = urlOf(catalogOf(repositoryWith(Object.fromEntries(files))), 'index.html');
  const page = await visit(context, url);
  assert.equal(await page.textContent('#found'), 'First 50 of 120 events');
  await page.click('#more');
  assert.equal((await results(page)).length, 100);
  await page.fill('#q', 'only99x');
  assert.deepEqual(await results(page), ['E99']);
  assert.equal((await results(await visit(context, url, { javaScriptEnabled: false }))).length, 120);
});

test('text from the repository stays text', async (context) => {
  const text = `"'></pre></title><b id=markup>{{x}}&amp;`;
  const record = {
    eventType: text,
    owner: text,
    producer: text,
    publishedTo: [text],
    knownConsumers: [text],
    semantics: { meaning: `\`${text}\` ${text}`, timing: text },
    reason: text,
    replacement: [text],
    migrationGuide: 'javascript:void(0)',
    sunsetTarget: '2027-06-01',
  };
  const odd = catalogOf(
    repositoryWith(
      { 'odd.json': asyncApi(text, { id: {} }), '<b id=markup>.avsc': '{' },
      {
        'odd.json': asyncApi(text, { id: {}, [text]: { const: text, description: text } }),
        'odd.contract.yaml': JSON.stringify(record),
      },
    ),
  );
  const page = await visit(context, urlOf(odd, 'index.html'));
  for (const file of ['index.html', 'topics.html', 'sunsets.html', 'problems.html', `events/${odd.pages()[0]}`]) {
    await page.goto(urlOf(odd, file));
    assert.equal(await page.locator('#markup, [href^="javascript" i]').count(), 0, file);
    assert.match(await page.textContent('main'), /<b id=markup>/, file);
  }
  assert.equal(await page.textContent('h1'), text);
  await page.click('.consumers a');
  await page.waitForURL(/consumers\//);
  assert.equal(await page.textContent('h1'), text);
  assert.equal(await page.locator('#markup').count(), 0);
  await page.goto(`${urlOf(odd, 'index.html')}?${new URLSearchParams({ q: 'consumer:markup' })}`);
  assert.deepEqual(await results(page), [text]);
  assert.equal(await page.textContent('mark'), `consumer: ${text}`);
});
