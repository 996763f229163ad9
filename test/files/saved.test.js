import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, POLICY } from '../support/product.js';
import { pullRequest } from '../support/repository.js';
import { field, order } from '../support/schemas.js';
import { samples } from './samples.js';

const blocking = ({ findings }) => findings.filter((each) => each.blocking);
const rulesOf = async (before, after) => blocking(await compare(before, after)).map(({ rule }) => rule);
const isYaml = ({ path }) => path.endsWith('.yaml');

/** Each gives a path and a text for a sample's, or nothing where it does not apply. */
const HARMLESS = {
  'a byte-order mark and CRLF': ({ path }, text) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  'a comment': ({ path, comment }, text) => [path, `${comment} Caf\uFFFD, "ours"\n${text}`],
  'an upper-case extension': ({ path }, text) => [path.replace(/\.\w+$/, (end) => end.toUpperCase()), text],
  'spaces and accents in the path': ({ path }, text) => [`Événements (v) à nous/${path}`, text],
  '.yml': (sample, text) => isYaml(sample) && [sample.path.replace('.yaml', '.yml'), text],
  'empty documents around it': (sample, text) => isYaml(sample) && [sample.path, `---\n---\n${text}...\n---\n`],
  'an anchor and a merge key': (sample, text) =>
    isYaml(sample) && [sample.path, text.replace(/(type: (string|integer)|partitions: \d)/, '<<: &shared { $1 }')],
};

for (const [variant, save] of Object.entries(HARMLESS)) {
  test(`${variant} changes no result`, async () => {
    for (const sample of samples.filter((each) => save(each, ''))) {
      const [before, after] = [sample.before(), sample.after()].map((text) => Object.fromEntries([save(sample, text)]));
      assert.deepEqual(await rulesOf(before, after), [sample.rule], sample.path);
    }
  });
}

test('names that every object has are ordinary names', async () => {
  for (const { path, rule, before, after } of samples) {
    for (const name of ['constructor', '__proto__', 'toString']) {
      assert.deepEqual(await rulesOf({ [path]: before(name) }, { [path]: after(name) }), [rule], `${path} ${name}`);
    }
  }
});

const conflicted = ({ before, after }) => `<<<<<<< HEAD\n${before()}\n=======\n${after()}\n>>>>>>> main\n`;
const pointer = () => `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 120\n`;

test('a conflict or an LFS pointer in the place of a contract is named', async () => {
  for (const sample of samples) {
    for (const [damage, cause] of [
      [conflicted, /merge conflict/],
      [pointer, /LFS pointer/],
    ]) {
      const findings = blocking(await compare({ [sample.path]: sample.before() }, { [sample.path]: damage(sample) }));
      assert.equal(findings.length, 1, sample.path);
      assert.match(findings[0].message, cause, sample.path);
    }
  }
});

test('a new contract in UTF-16 is noticed, and Latin-1 in a comment is harmless', () => {
  const saved = (folder, bytesOf) =>
    Object.fromEntries(samples.map((sample) => [`${folder}/${sample.path}`, bytesOf(sample)]));
  const utf16 = ({ before }) => Buffer.from(`\uFEFF${before().replaceAll('\n', '\r\n')}`, 'utf16le');
  const wide = { ...saved('little', utf16), ...saved('big', (sample) => utf16(sample).swap16()) };
  const latin = saved('latin', ({ comment, before }) => Buffer.from(`${comment} Café\n${before()}`, 'latin1'));
  const findings = blocking(pullRequest({}, { ...wide, ...latin }).report);
  assert.deepEqual(findings.map(({ path }) => path).sort(), Object.keys(wide).sort());
  for (const { message } of findings) assert.match(message, /Save it as UTF-8/);
});

test("a bracket may close below its key, and other tools' tags and placeholders are text", async () => {
  const schema = (values) => ({
    'order.yaml': `title: Order
x-host: {{host}}
x-owner: !Ref owner
description: |
  {
  }
type: object
properties:
  state:
    examples: [
      open, # ]
    ]
    enum: [${values}]
`,
  });
  const { findings } = await compare(schema('open, paid'), schema('open'));
  assert.deepEqual(
    findings.map(({ rule, line }) => [rule, line]),
    [['enum-value-removed', 13]],
  );
});

for (const [text, line, cause] of [
  ['ignore:\n  - old\n  - **/x/**', 3, /needs quotes. Write `"\*\*\/x\/\*\*"`/],
  ['\nignore: [old, *.avsc]', 2, /Write `"\*.avsc"`/],
  ['ignore:\n  - !old/**', 2, /Write `"!old\/\*\*"`/],
  ['ignore:\n  - {a,b}/x', 2, /Write `"\{a,b\}\/x"`/],
  ['override:\n  approvers:\n    - @acme/x', 3, /Write `"@acme\/x"`/],
  ['ignore: []\nignore: []', 2, /the key `ignore` is given twice/],
  ['records:\n  required: "false"', 2, /not the text `"false"`. Leave out the quotes/],
  ['override:\n  allowSelfApproval: "true"', 2, /Leave out the quotes/],
  ['override:\n  label: ""', 2, /`override.label` cannot be empty/],
  ['dualPublish:\n  maximumDays: -1', 2, /must be at least 0, not `-1`/],
  ['records:\n  required:\u00A0true\n  other: 1', 2, /no-break space/],
  ['```yaml\nignore: []\n```', 1, /Markdown code fence/],
  ['version: 1', 1, /Unknown key `version`. The choices are/],
  ['schema: full', 1, /Did you mean `compatibility.schema`/],
]) {
  test(`a slip in typing is named with its line: ${text.replaceAll('\n', ' ')}`, async () => {
    const [finding] = (await compare(order(field('note')), { ...order(field('note')), [POLICY]: text })).findings;
    assert.deepEqual([finding.rule, finding.line], ['policy-invalid', line]);
    assert.match(finding.message, cause);
  });
}
