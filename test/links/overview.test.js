import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { evolvent, sunsets, TODAY } from '../support/product.js';
import { Repository, scratchFolder } from '../support/repository.js';
import { avro, field, optional, order } from '../support/schemas.js';
import { application, COPY, copy, linking, payloadOf, published } from './support.js';

const going = (name) => `  ${name}: { sunsetTarget: 2027-06-01, reason: Unused. }`;
const ORDERS = {
  ...order(field('note'), optional('memo')),
  ...published(`publishedTo: orders\nfields:\n${going('note')}\n${going('memo')}`),
};
const BILLING = { ...copy(field('note')), 'invoice.avsc': avro('InvoiceSent', [field('id')]) };
const ALL = {
  'acme/orders': ORDERS,
  'acme/billing': BILLING,
  'acme/crm': { ...copy(), 'in.avsc': BILLING['invoice.avsc'] },
};

/** The calendar of one of the repositories, which links the others. */
function calendarOf(self, repositories = ALL) {
  const files = { ...repositories[self], ...linking(Object.keys(repositories)) };
  const given = Object.fromEntries(Object.entries(repositories).filter(([, each]) => each));
  return sunsets(files, { today: TODAY, repositories: given, self });
}

const open = ({ checklist }) => checklist.filter(({ done }) => !done).map(({ item }) => item);

describe('sunsets', () => {
  test("a producer's checklist counts the copies", async () => {
    const [memo, note] = (await calendarOf('acme/orders')).sunsets;
    assert.deepEqual([memo.consumers, note.consumers.map(({ name }) => name)], [[], ['acme/billing']]);
    assert.ok(open(note).includes('Still required by the copy of `acme/billing`'));
    const [, freed] = (await calendarOf('acme/orders', { ...ALL, 'acme/billing': copy() })).sunsets;
    assert.deepEqual(open(freed), ['The sunset, 2027-06-01, has not come']);
  });

  test('every repository has the same calendar, and is told what it reads', async () => {
    const [own, ...others] = await Promise.all(
      ['acme/orders', 'acme/billing', 'acme/crm', 'acme/platform'].map((self) => calendarOf(self)),
    );
    for (const { sunsets: listed, problems } of others) {
      assert.deepEqual([listed.map(({ repository, readAt, ...rest }) => rest), problems], [own.sunsets, []]);
      assert.ok(listed.every(({ repository }) => repository === 'acme/orders'));
    }
    const read = others.map(({ sunsets }) =>
      sunsets.filter(({ readAt }) => readAt).map(({ field, readAt }) => [field, readAt]),
    );
    assert.deepEqual(read, [[['note', { path: COPY, line: 10 }]], [], []]);
  });

  test('a record or a `receive` reads too', async () => {
    const record = {
      'a.contract.yaml': 'consumer:\n  name: mailer\n  reads: [{ eventType: OrderPlaced, fields: [memo] }]',
    };
    const receiver = {
      'asyncapi.json': application('Mailer', 'receive', { type: 'object', properties: { memo: { type: 'string' } } }),
    };
    for (const files of [record, receiver]) {
      const [memo] = (await calendarOf('acme/mail', { 'acme/orders': ORDERS, 'acme/mail': files })).sunsets;
      assert.equal(memo.readAt.path, Object.keys(files)[0]);
    }
  });

  test('a mark is told once, and one that only a stale copy has is not', async () => {
    const marked = field('note', 'string', { 'x-sunset': '2027-06-01' });
    const count = async (orders) =>
      (await calendarOf('acme/billing', { 'acme/orders': orders, 'acme/billing': copy(marked) })).sunsets.length;
    assert.deepEqual(
      [
        await count(order(marked)),
        await count({ ...order(marked), ...published() }),
        await count({ ...order(field('note')), ...published() }),
      ],
      [1, 1, 0],
    );
  });

  test('what cannot be read is said, and is an open item', async () => {
    const { sunsets: listed, problems } = await calendarOf('acme/orders', { ...ALL, 'acme/crm': null });
    assert.match(problems[0].message, /^`acme\/crm` could not be read/);
    assert.ok(listed.every((each) => open(each).includes('Who reads it in `acme/crm` could not be checked')));
    const stray = await calendarOf('acme/billing', { ...ALL, 'acme/orders': { ...ORDERS, 'other.avsc': '{' } });
    assert.deepEqual([stray.problems, stray.problemsElsewhere.map(({ path }) => path)], [[], ['other.avsc']]);
    const hidden = await calendarOf('acme/billing', {
      ...ALL,
      'acme/orders': { ...ORDERS, ...published('fields: [') },
    });
    assert.deepEqual(
      hidden.problems.map(({ path }) => path),
      [COPY],
    );
  });
});

describe('in a repository that links the others', () => {
  const shipping = (title, action) => ({
    'asyncapi.json': application(title, action, payloadOf('integer'), { address: 'parcels', name: 'ParcelSent' }),
  });
  const all = { ...ALL, 'acme/mail': shipping('Mailer', 'receive'), 'acme/shipping': shipping('Shipping', 'send') };
  const options = Object.entries(all).flatMap(([name, files]) => {
    const repository = new Repository();
    repository.commit(files);
    return ['--repository', `${name}=${repository.dir}`];
  });
  const platform = new Repository();
  platform.commit(linking(Object.keys(all)));
  const run = (...args) => {
    const result = evolvent(platform.dir, [...args, '--today', TODAY, ...options]);
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
  };

  test('`status` has each event once, with its home and consumers', () => {
    const { contracts } = JSON.parse(run('status', '--format', 'json'));
    assert.deepEqual(
      contracts.map(({ name, repository, consumers }) => [name, repository, consumers]),
      [
        ['shop.OrderPlaced', 'acme/orders', ['acme/billing', 'acme/crm']],
        ['shop.InvoiceSent', 'acme/billing', ['acme/crm']],
        ['ParcelSent', 'acme/shipping', ['Mailer']],
      ],
    );
    assert.match(run('status'), /In linked repositories\n.*acme\/orders.*shop\.OrderPlaced/);
  });

  test('so has `catalog`', () => {
    const out = join(scratchFolder(), 'site');
    assert.match(run('catalog', '--out', out), /3 events and 2 topics/);
    const pages = readdirSync(join(out, 'events'));
    const page = readFileSync(
      join(
        out,
        'events',
        pages.find((name) => /order/.test(name)),
      ),
      'utf8',
    );
    assert.match(page, /<dt>Repository<\/dt><dd>acme\/orders.*acme\/billing.*acme\/crm/s);
    assert.match(
      readFileSync(join(out, 'sunsets.html'), 'utf8'),
      /<a href="events\/[^"]*order[^"]*">shop\.OrderPlaced\.note/,
    );
  });

  test('`sunsets` names the home', () =>
    assert.match(run('sunsets'), /OrderPlaced\.note .*acme\/billing +acme\/orders/));
});

test("a deprecation's line names those who hold the field", () => {
  const [orders, billing] = [new Repository(), new Repository()];
  billing.commit(copy(optional('memo')));
  orders.commit({ ...order(optional('memo')), ...linking('acme/billing') });
  orders.write(published(`fields:\n${going('memo')}`));
  const args = ['check', '--base', 'HEAD', '--today', TODAY, '--repository', `acme/billing=${billing.dir}`];
  for (const format of ['text', 'markdown'])
    assert.match(evolvent(orders.dir, [...args, '--format', format]).stdout, /2027-06-01\. Read by `acme\/billing`\./);
});

test('`deprecate` names them too, and leaves a copy to its home', () => {
  const [orders, billing, crm] = [new Repository(), new Repository(), new Repository()];
  const links = linking('acme/orders, acme/billing, acme/crm, acme/mail');
  orders.commit({ ...order(optional('memo')), ...published(), ...links });
  billing.commit({ ...copy(optional('memo')), ...links });
  crm.commit(copy());
  // `acme/mail` cannot be read, since no checkout has a remote. Each knows itself by its folder.
  const clones = Object.entries({ orders, billing, crm }).map(([name, { dir }]) => `--repository=acme/${name}=${dir}`);
  const args = ['deprecate', 'OrderPlaced', 'memo', '--reason', 'Unused.', '--today', TODAY, ...clones];
  const refused = evolvent(billing.dir, args);
  assert.deepEqual([refused.status, billing.git('status', '--short')], [2, '']);
  assert.match(refused.stderr, /a copy of an event of `acme\/orders`/);
  assert.match(
    evolvent(orders.dir, args).stdout.replace(/\s+/g, ' '),
    /It is read by `acme\/billing`\. Consumers in `acme\/mail` could not/,
  );
});

test('`backtest` takes the sync of a copy for no break', () => {
  const [orders, billing] = [new Repository(), new Repository()];
  orders.commit({ ...order(), ...published() });
  billing.commit({ ...copy(field('note')), ...linking('acme/orders') });
  billing.commit(copy());
  const run = evolvent(billing.dir, ['backtest', '-f', 'json', `--repository=acme/orders=${orders.dir}`]);
  assert.equal(JSON.parse(run.stdout).commits[0].verdict, 'pass');
});

test("`migrate --retire` counts a linked repository's copy among the consumers", () => {
  const [orders, billing] = [new Repository(), new Repository()];
  billing.commit(copy());
  const due = published(
    'lifecycle: deprecated\ndeprecatedSince: 2025-01-01\nsunsetTarget: 2025-06-01\nknownConsumers: []',
  );
  orders.commit({ ...order(), ...due, ...linking('acme/billing') });
  const answers = ['--replay', 'None.', '--rollback', 'Revert.', '--today', TODAY];
  const run = evolvent(orders.dir, [
    'migrate',
    'OrderPlaced',
    '--retire',
    ...answers,
    `--repository=acme/billing=${billing.dir}`,
  ]);
  assert.match(run.stdout + run.stderr, /acme\/billing/);
});
