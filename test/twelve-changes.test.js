// Plays docs/changes.md: each section is a pull request against the page's files, and begins with its class and rule.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sectionsOf, written } from './support/manual.js';
import { compare, TODAY } from './support/product.js';

const [, start, ...sections] = sectionsOf('docs/changes.md');

function edited(before, { steps }) {
  const files = { ...before };
  for (const step of steps) {
    if (step.file) files[step.file] = written(step, (path) => files[path]);
    for (const path of step.deleted ?? []) delete files[path];
  }
  return files;
}

const base = edited({}, start);

test('there are twelve changes', () => assert.equal(sections.length, 12));

for (const section of sections) {
  const [, word, rule] = /^\*\*(\w+)\*\*, `(.+?)`/m.exec(section.text);
  const expected = word.toLowerCase();
  test(`${section.title}: ${expected}`, async () => {
    const { verdict, classification, findings } = await compare(base, edited(base, section), { today: TODAY });
    assert.deepEqual([verdict, classification], [expected === 'safe' ? 'pass' : 'blocked', expected]);
    const counted = findings.filter((finding) => finding.blocking || finding.class === expected);
    assert.deepEqual(
      counted.map((finding) => finding.rule),
      [rule],
    );
  });
}
