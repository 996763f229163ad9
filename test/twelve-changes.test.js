// Plays docs/changes.md: each section is a pull request against the page's files, and its table gives the verdicts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, ROOT, TODAY } from './support/product.js';

const [table, start, ...sections] = readFileSync(`${ROOT}docs/changes.md`, 'utf8').split(/^## /m);
const blocksOf = (section) => Array.from(section.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms), (match) => match.slice(1));
const rows = Array.from(table.matchAll(/^\| \[(.+)\]\(.+\) \| (\w+) \| `(.+)` \|$/gm), (match) => match.slice(1));
const base = Object.fromEntries(blocksOf(start));

function edited(section) {
  const files = { ...base };
  for (const [path, diff] of blocksOf(section)) {
    const [old, next] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) => diff.replace(other, '').replace(/^./gm, ''));
    assert.ok((files[path] ?? '').includes(old), `${path} has no such lines`);
    files[path] = (files[path] ?? '').replace(old, next);
  }
  for (const [, path] of /^Delete .*/m.exec(section)?.[0].matchAll(/`(.+?)`/g) ?? []) delete files[path];
  return files;
}

test('the table has twelve changes, and each has its section', () => {
  assert.equal(rows.length, 12);
  assert.deepEqual(
    sections.map((section) => section.split('\n')[0]),
    rows.map(([title]) => title),
  );
});

for (const [index, [title, expected, rule]] of rows.entries()) {
  test(`${title}: ${expected}`, async () => {
    const { verdict, classification, findings } = await compare(base, edited(sections[index]), { today: TODAY });
    assert.deepEqual([verdict, classification], [expected === 'safe' ? 'pass' : 'blocked', expected]);
    const counted = findings.filter((finding) => finding.blocking || finding.class === expected);
    assert.deepEqual(
      counted.map((finding) => finding.rule),
      [rule],
    );
  });
}
