// Whose label counts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { APPROVED, OVERRIDE, REASON, startShop } from '../support/github/shop.js';
import { TOKENS } from '../support/github/state.js';
import { POLICY } from '../support/product.js';

const shops = new Map();
async function shopWith(settings) {
  if (!shops.has(settings)) shops.set(settings, await startShop({ [POLICY]: `override: { ${settings} }` }));
  const shop = shops.get(settings);
  shop.project.state.teams['acme/events'] = { maintainer: 'active', writer: 'pending' };
  return shop;
}

const LISTED = 'approvers: ["@Triager", "@acme/events"]';
const CASES = [
  { by: 'triager', refusal: /triage is not enough/ },
  { by: 'labeler[bot]', refusal: /needs write access/ },
  { by: 'author', refusal: /their own pull request/ },
  { by: 'admin', author: 'admin' },
  { by: 'admin', author: 'admin', settings: 'allowSelfApproval: false', refusal: /their own pull request/ },
  { by: 'author', settings: 'allowSelfApproval: true' },
  { by: 'triager', author: 'triager', settings: 'allowSelfApproval: true', refusal: /needs write access/ },
  { by: 'triager', settings: LISTED },
  { by: 'maintainer', settings: LISTED, token: 'app' },
  { by: 'writer', settings: LISTED, token: 'app', refusal: /does not list them/ },
  { by: 'admin', settings: LISTED, token: 'personal', refusal: /does not list them/ },
  { by: 'maintainer', settings: LISTED, refusal: /cannot see a team.*App token or a personal token/ },
];
for (const { by, author = 'author', settings = '', token = 'workflow', refusal } of CASES) {
  test(`${by} ${refusal ? 'cannot' : 'can'} approve for ${author} with { ${settings} } and the ${token} token`, async () => {
    const { project, revisions } = await shopWith(settings);
    const pull = project.open(revisions.breaking, { author, body: REASON });
    pull.label(OVERRIDE, 'stranger');
    const run = await project.run(pull.label(APPROVED, by), { token: TOKENS[token] });
    assert.equal(run.status, refusal ? 1 : 0);
    assert.deepEqual(pull.labels, refusal ? [OVERRIDE] : [OVERRIDE, APPROVED]);
    assert.match(pull.comments[0].body, refusal ?? /Override granted/);
  });
}

test('an override label from someone who cannot approve stays, as a request', async () => {
  const { project, revisions } = await shopWith('');
  const pull = project.open(revisions.breaking, { body: REASON });
  assert.equal((await project.run(pull.label(OVERRIDE, 'triager'))).status, 1);
  assert.deepEqual(pull.labels, [OVERRIDE]);
});

test('rights that cannot be read grant nothing, and the comment says what to supply', async () => {
  const { project, revisions, github } = await shopWith('');
  const pull = project.open(revisions.dangerous);
  github.fail('repos/get-collaborator-permission-level', 'forbidden', 1);
  assert.equal((await project.run(pull.label(APPROVED, 'admin'))).status, 1);
  assert.match(pull.comment, /Supply a `github-token`/);
});

test('rights are read on every run, so an approval ends with them', async () => {
  const { project, revisions } = await shopWith('');
  const pull = project.open(revisions.dangerous);
  project.state.roles.leaver = 'write';
  assert.equal((await project.run(pull.label(APPROVED, 'leaver'))).status, 0);
  delete project.state.roles.leaver;
  assert.equal((await project.run(pull.event('reopened'))).status, 1);
});

test("the policy's label names and approvers are the ones shown and honoured", async () => {
  const { project, revisions } = await shopWith('label: "break: yes", approvalLabel: ok/go, approvers: [writer]');
  const pull = project.open(revisions.breaking, { body: REASON });
  assert.equal((await project.run(pull.label(OVERRIDE, 'writer'))).status, 1);
  assert.match(pull.comment, /`break: yes`.*`ok\/go`[\s\S]*Who can approve\*\* · `writer`/);
  pull.label('break: yes', 'author');
  await project.run(pull.label('ok/go', 'admin'));
  assert.equal((await project.run(pull.label('ok/go', 'writer'))).status, 0);
});
