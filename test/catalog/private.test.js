// Of a private linked repository, what the public reads has the name and nothing else.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { launch } from '../support/launch/launch.js';
import { CLI, POLICY, TODAY } from '../support/product.js';
import { scratchFolder } from '../support/repository.js';
import { avro, field, optional, order } from '../support/schemas.js';

const OWN = {
  [POLICY]: 'repositories: [acme/billing, acme/ledger]',
  ...order(field('note'), optional('memo')),
  'copies/paid.avsc': avro('Paid', [field('id'), optional('tip')]),
  'shop.contract.yaml': `eventType: OrderPlaced
publishedTo: [orders]
fields:
  note: { sunsetTarget: 2027-06-01, replacement: [Payd] }
  memo: { lifecycle: deprecated }
---
consumer: { name: shop, reads: [{ eventType: Paid, fields: [sacretId] }, { eventType: SacretSent }, { topic: sacret-topic }] }
`,
};
const PRIVATE = {
  'acme/billing': {
    CODEOWNERS: '* @acme/secret-owners',
    'secret/order.avsc': avro('OrderPlaced', [
      field('orderId'),
      field('note'),
      optional('memo'),
      optional('secretNote'),
    ]),
    'secret/paid.avsc': avro('Paid', [field('id'), optional('tip'), field('secretId', 'Secret')], { doc: 'A secret.' }),
    'secret/sent.avsc': avro('SecretSent', [field('id')]),
    'secret.contract.yaml': `eventType: Paid
producer: secret-till
publishedTo: [secret-topic, orders]
examples: [secret.json]
fields:
  tip: { sunsetTarget: 2031-03-03, reason: A secret., replacement: [secretId] }
---
topic: { name: secret-topic, sunsetTarget: 2031-03-03 }
---
dualPublish: { oldEvent: Paid, newEvent: SecretSent, targetEndDate: 2031-03-03 }
---
consumer: { name: secret-app, owner: "@acme/secret", reads: [{ eventType: OrderPlaced, fields: [note, secretNote] }, { topic: orders }] }
`,
  },
  'acme/ledger': {
    'secret/order-placed.avsc': '{ "secret": ',
    'secret.contract.yaml': 'eventType: OrderPlaced\nsecret: [',
  },
};

test("a public repository's catalogs and calendars hold nothing of a private one's files", async () => {
  const project = await Project.start(OWN);
  const { github } = project;
  for (const [name, files] of Object.entries(PRIVATE)) project.addRepository(name, files);
  const clone = project.origin.clone();
  clone.git('remote', 'set-url', 'origin', `${github.url}/acme/shop.git`);
  const env = {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    CI: 'true',
    EVOLVENT_REPOSITORIES_TOKEN: TOKENS.reader.text,
  };
  const outputOf = async (command, format) => {
    const out = scratchFolder();
    const args = [command, '--format', format, '--today', TODAY, ...(command === 'catalog' ? ['--out', out] : [])];
    const { stdout, stderr } = await launch(CLI, args, { cwd: clone.dir, env });
    const files = readdirSync(out, { recursive: true }).filter((name) => name.includes('.'));
    return [stdout, stderr, ...files.flatMap((name) => [name, readFileSync(join(out, name), 'utf8')])].join('\n');
  };
  const runs = [
    ...['site', 'backstage', 'datahub'].map((format) => ['catalog', format]),
    ...['text', 'json', 'ics'].map((format) => ['sunsets', format]),
  ];
  const LEAK = /.{0,80}(secret|2031-?03-?03).{0,80}/i;
  for (const run of runs) assert.match(await outputOf(...run), LEAK, `${run} shows it while both are private`);
  github.isPublic = true;
  for (const run of runs) {
    const output = await outputOf(...run);
    assert.equal(LEAK.exec(output)?.[0], undefined, String(run));
    assert.match(output, /OrderPlaced.*acme\/billing/s, String(run));
  }
});
