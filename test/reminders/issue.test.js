// What a reminder says, and whom it reaches.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { avro, field } from '../support/schemas.js';
import { before, Calendar, consumer, event, LABEL, records, retiring, SUNSET } from './support.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const inlineTokens = (text) => markdown.parse(text, {}).flatMap(({ children }) => children ?? []);
/** GitHub finds mentions in text, and never in code. */
const mentionsIn = (text) =>
  inlineTokens(text).flatMap(({ type, content }) => (type === 'text' && content.match(/@[\w/-]+/g)) || []);

const calendar = await Calendar.start({
  ...retiring('OrderPlaced', {
    owner: '@writer',
    reason: 'It mixed two things.',
    replacement: ['OrderConfirmed'],
    retirement: { replay: 'From the archive.' },
  }),
  ...event('OrderConfirmed', { fields: { note: { sunsetTarget: before(1), replacement: ['id'] } } }),
  ...retiring('Faraway', { sunsetTarget: before(-31) }),
  ...retiring('Orphan', { owner: '@left-the-company, @admin @acme/platform' }),
  ...retiring('Stray', { owner: '@left-the-company' }),
  ...retiring('Unowned', {}, 'other'),
  'events/more.contract.yaml': records(
    consumer('billing', '@acme/billing', 'OrderPlaced'),
    consumer('crm', '@triager', 'OrderPlaced'),
    consumer('search', '@acme/search', 'OrderConfirmed', { fields: ['id'] }),
    { dualPublish: { oldEvent: 'OrderPlaced', newEvent: 'OrderConfirmed', targetEndDate: before(2) } },
  ),
  '.github/CODEOWNERS': '/events/ @maintainer @acme/orders\n',
});
const run = await calendar.run(30);
const about = (subject) => calendar.issues.find(({ title }) => title.includes(subject));

test('each event, field and dual publish with an end gets one issue, the soonest first', () => {
  assert.deepEqual(
    calendar.issues.map(({ title }) => title),
    [
      'End of the dual publish `OrderPlaced to OrderConfirmed` on 2027-05-30',
      'Sunset of the field `shop.OrderConfirmed.note` on 2027-05-31',
      ...['OrderPlaced', 'Orphan', 'Stray', 'Unowned'].map(
        (name) => `Sunset of the event \`shop.${name}\` on ${SUNSET}`,
      ),
      'Sunset of the event `shop.Faraway` on 2027-07-02',
    ],
  );
  assert.ok(calendar.issues.every(({ labels, comments }) => labels.join() === LABEL && comments.length === 0));
});

test('an issue gives the date, replacement, consumers left, checklist and next step', () => {
  const { body } = about('event `shop.OrderPlaced`');
  for (const part of [
    `on ${SUNSET}.**`,
    '**Replacement:** `OrderConfirmed`',
    '**Reason:** It mixed two things.',
    '  - `billing`, owned by `@acme/billing`\n  - `crm`, owned by `@triager`\n',
    '- [ ] Still read by `billing` and `crm`\n- [x] `retirement.replay` says',
    `**Next step:** Before ${SUNSET}, settle what holds it up.`,
    `/acme/shop/blob/${calendar.project.main}/events/OrderPlaced.contract.yaml#L3)`,
  ])
    assert.ok(body.includes(part), `${part} is not in ${body}`);
  assert.match(about('Stray').body, /Consumers left:\*\* unknown/);
  assert.match(about('note').body, /Consumers left:\*\* none/);
});

test("it goes to the record's owner, else to CODEOWNERS, and mentions the owners of the consumers that are left", () => {
  const reach = ({ assignees, body }) => [assignees, mentionsIn(body)];
  assert.deepEqual(reach(about('event `shop.OrderPlaced`')), [['writer'], ['@writer', '@acme/billing', '@triager']]);
  assert.deepEqual(reach(about('note')), [['maintainer'], ['@maintainer', '@acme/orders']]);
  assert.deepEqual(reach(about('Unowned')), [[], []]);
  assert.match(about('Unowned').body, /Owner:\*\* nobody/);
});

test('an owner who cannot be assigned loses neither the issue nor the other owners, and is tried once', () => {
  assert.deepEqual([about('Orphan').assignees, about('Stray').assignees], [['admin'], []]);
  assert.deepEqual(mentionsIn(about('Stray').body), ['@left-the-company']);
  assert.equal(run.requests.filter(({ id }) => id === 'issues/create').length, calendar.issues.length + 1);
});

test('the summary shows the calendar as a timeline and a table', () => {
  assert.match(run.summary, /7 issues opened\./);
  assert.match(run.summary, /```mermaid\ngantt\n(.*\n)+ {2}event shop.Faraway :milestone, 2027-07-02, 0d\n```/);
  assert.match(
    run.summary,
    /^\| 2027-06-01 \| in 30 days \|.*OrderPlaced.*`crm` \| \[3\]\(.*\/issues\/3\) opened \|$/m,
  );
  assert.match(run.summary, /^\| 2027-07-02 \| in 61 days \|.*Faraway.*\| unknown \| \[7\].* opened \|$/m);
});

test('a comment mentions the same people', async () => {
  await calendar.run(7);
  const [{ body }] = about('event `shop.OrderPlaced`').comments;
  assert.deepEqual(mentionsIn(body), ['@writer', '@acme/billing', '@triager']);
});

test('no other text from the repository becomes a mention, a link, Markdown, a command or a record', async () => {
  const odd = '@stranger #1 [a](http://127.0.0.1/) <img src=x> **b** `c | ##[error]d -->\n::error::e\n# f';
  const forged = `\n<!-- evolvent:sunset ${'0'.repeat(24)} -->\n`;
  const odds = await Calendar.start({
    '@stranger](x) #1/a.contract.yaml': records(
      { topic: { name: odd, sunsetTarget: SUNSET, reason: odd + forged, replacement: [odd], knownConsumers: [odd] } },
      { topic: { name: '%%{init}%% click a href "b"', sunsetTarget: SUNSET, owner: '@a](b) @x-_y_-z platform a@b.c' } },
    ),
  });
  const runs = [await odds.run(30), await odds.run(7)];
  assert.deepEqual(
    odds.issues.map(({ assignees, comments }) => [assignees.length, comments.length]),
    [
      [0, 1],
      [0, 1],
    ],
  );
  const texts = odds.issues.flatMap(({ title, body, comments }) => [title, body, comments[0].body]);
  for (const text of [...texts, runs[0].summary]) {
    assert.deepEqual(mentionsIn(text), []);
    const html = markdown.render(text);
    assert.doesNotMatch(html, /<img|<h1|<em>|<strong>b|<!-- evolvent:sunset 0{24}/);
    for (const [, target] of html.matchAll(/href="(.*?)"/g))
      assert.ok(target.startsWith(`${odds.github.url}/acme/shop/`));
  }
  const [, chart] = /section Ahead\n([^`]+)\n```/.exec(runs[0].summary);
  for (const line of chart.split('\n')) assert.match(line, /^ {2}topic [\w ./-]+ :milestone, 2027-06-01, 0d$/);
  assert.deepEqual(
    runs.flatMap(({ commands }) => commands.map(({ name }) => name)),
    ['notice', 'notice'],
  );
});

test("a huge record still fits GitHub's limits on a title, a body, assignees and mentions", async () => {
  const many = (amount, name) => Array.from({ length: amount }, (_, index) => name(index));
  const name = 'A'.repeat(400);
  const owners = many(15, (index) => `owner-${index}`);
  const huge = await Calendar.start({
    'a.avsc': avro(name, [field('id')]),
    'a.contract.yaml': records(
      { eventType: name, sunsetTarget: SUNSET, reason: '<'.repeat(70_000), owner: `@${owners.join(' @')}` },
      ...many(200, (index) => consumer(`${index}${'c'.repeat(300)}`, `@acme/team-${index}`, name)),
    ),
  });
  for (const owner of owners) huge.state.roles[owner] = 'write';
  await huge.run(30);
  const [{ body, assignees }] = huge.issues;
  assert.deepEqual([assignees.length, mentionsIn(body).length], [10, 50]);
  assert.match(body, /and 160 more/);
});
