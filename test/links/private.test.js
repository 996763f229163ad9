// What a public repository's run may say of a private one: its name, and the verdict.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { avro, field, optional, order } from '../support/schemas.js';
import { copy, linking, published } from './support.js';

const state = (...symbols) => field('state', { type: 'enum', name: 'State', symbols });

/** Gives the findings as `rule`, once it is sure that no output holds the word `secret`. */
async function publicRun(own, others, patch) {
  const project = await Project.start({ ...own, ...linking(Object.keys(others)) });
  project.github.isPublic = true;
  for (const [name, files] of Object.entries(others)) project.addRepository(name, files);
  const pull = project.open(project.revision(patch));
  const run = await project.run(pull.opened, { inputs: { 'repositories-token': TOKENS.reader.text } });
  assert.equal(run.status, 1, run.log);
  assert.doesNotMatch(JSON.stringify([run.log, run.report, run.summary, run.outputs, pull.comment]), /secret/i);
  return { rules: [...new Set(run.report.findings.map(({ rule }) => rule))], ...run.report, comment: pull.comment };
}

test("a private consumer's files are not shown", async () => {
  const held = (...fields) => ({ 'secret/order.avsc': avro('OrderPlaced', [field('orderId'), ...fields]) });
  const { rules, findings, comment } = await publicRun(
    order(state('A')),
    {
      'acme/billing': {
        ...held(state('A', 'SECRET'), optional('secretNote')),
        'secret.contract.yaml':
          'consumer:\n  name: secret-app\n  owner: "@acme/secret"\n  reads: [{ eventType: OrderPlaced }]',
      },
      'acme/crm': { ...held(field('secretId')), CODEOWNERS: '* @acme/secret' },
      'acme/mail': { 'secret/order-placed.avsc': '{ "secret": ', ...held(field('state', 'shop.Secret')) },
    },
    order(state('A', 'B')),
  );
  for (const rule of ['pinned-consumer-broken', 'copy-outdated', 'repository-unchecked'])
    assert.ok(rules.includes(rule), rule);
  assert.deepEqual([findings[0].copy, findings[0].witnesses], [{ repository: 'acme/billing' }, undefined]);
  assert.match(comment, /`acme\/billing` cannot read new messages with its copy/);
});

test("nor are a private producer's", async () => {
  const orders = {
    'secret/order.avsc': avro('OrderPlaced', [field('orderId'), state('A', 'SECRET'), optional('note')]),
    'secret/paid.avsc': avro('Paid', [field('secretId')]),
    ...published('fields:\n  note: { sunsetTarget: 2027-06-01, reason: A secret. }'),
  };
  const record = 'consumer:\n  name: shop\n  reads: [{ eventType: Paid, fields: [sacredId] }]';
  const patch = { ...copy(state('A'), optional('note')), 'reads.contract.yaml': record };
  const { rules } = await publicRun(copy(), { 'acme/orders': orders }, patch);
  assert.deepEqual(rules.sort(), ['copy-cannot-read', 'deprecated-at-home', 'record-reference-unknown']);
});
