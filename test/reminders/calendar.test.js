// `evolvent sunsets`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import ICAL from 'ical.js';
import { evolvent, sunsets } from '../support/product.js';
import { Repository } from '../support/repository.js';
import { before, event, retiring, without } from './support.js';

const TODAY = before(30);
const REASON = `Commas, semicolons; a \\n and ${'ü€😀'.repeat(30)}\nEND:VEVENT`;
const ORDER = retiring('OrderPlaced', { owner: '@acme/orders', reason: REASON, knownConsumers: ['crm', 'billing'] });
const FILES = { ...ORDER, ...event('OrderPaid', { fields: { note: { sunsetTarget: before(33) } } }) };

function print(files, ...args) {
  const repository = new Repository();
  repository.write(files);
  return evolvent(repository.dir, ['sunsets', '--today', TODAY, ...args]);
}

const calendarOf = ({ stdout }) => new ICAL.Component(ICAL.parse(stdout));
const entriesOf = (run) =>
  calendarOf(run)
    .getAllSubcomponents('vevent')
    .map((entry) => new ICAL.Event(entry));

test('the table has a line for each sunset, soonest first', () => {
  assert.deepEqual(print(FILES), {
    status: 0,
    stderr: '',
    stdout: `Date        Due             What ends                  Owner         Consumers left
2027-04-29  3 days overdue  field shop.OrderPaid.note  -             unknown
2027-06-01  in 30 days      event shop.OrderPlaced     @acme/orders  billing and crm
`,
  });
});

test("JSON holds the library's calendar", async () => {
  const expected = { today: TODAY, ...(await sunsets(FILES, { today: TODAY })) };
  assert.deepEqual(JSON.parse(print(FILES, '--format', 'json').stdout), JSON.parse(JSON.stringify(expected)));
});

test('iCalendar is folded and escaped so that another parser reads the same text back', () => {
  const run = print(FILES, '--format', 'ics');
  const lines = run.stdout.split('\r\n');
  assert.equal(lines.pop(), '');
  for (const line of lines) assert.ok(Buffer.byteLength(line) <= 75 && !/[\r\n\uFFFD]/.test(line), line);
  assert.match(run.stdout, /Commas\\, semicolons\\; a \\\\n/);
  const entries = entriesOf(run);
  assert.deepEqual(
    entries.map(({ summary, startDate, endDate }) => [summary, String(startDate), String(endDate)]),
    [
      ['Sunset of the field shop.OrderPaid.note', '2027-04-29', '2027-04-30'],
      ['Sunset of the event shop.OrderPlaced', '2027-06-01', '2027-06-02'],
    ],
  );
  assert.equal(entries[1].description.split('\n')[0], `Reason: ${REASON.replace('\n', ' ')}`);
  assert.equal(String(entries[1].component.getFirstPropertyValue('dtstamp')), `${TODAY}T00:00:00Z`);
});

test('an entry keeps its UID when its date and its file move', () => {
  const later = { ...FILES, ...without(ORDER), ...retiring('OrderPlaced', { sunsetTarget: before(-9) }, 'moved') };
  const uids = entriesOf(print(later, '--format', 'ical')).map(({ uid }) => uid);
  assert.equal(uids[1], '3c769efee5ab5201d204e3a4@evolvent');
  assert.notEqual(uids[0], uids[1]);
});

test('an empty calendar says so, and is valid iCalendar', () => {
  assert.match(print(event('OrderPaid')).stdout, /^Nothing has a sunset/);
  const components = calendarOf(print({}, '--format', 'ics')).getAllSubcomponents();
  assert.deepEqual(
    components.map(({ name }) => name),
    ['vtimezone'],
  );
});

test('a file that cannot be read is named, and the rest is printed with exit code 2', () => {
  const { status, stdout, stderr } = print({ ...FILES, 'events/OrderPaid.contract.yaml': 'eventType: [' });
  assert.equal(status, 2);
  assert.match(stdout, /shop.OrderPlaced/);
  assert.match(stderr, /^events\/OrderPaid.contract.yaml:1: [\s\S]*Sunsets may be missing/);
});
