import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ROOT } from '../support/product.js';

const page = readFileSync(`${ROOT}docs/library.md`, 'utf8');

test("the library's page has an example that prints what it says", () => {
  const [, example, printed] = /```js\n([\s\S]*?\/\/ (.*)\n)```/.exec(page);
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', example], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.equal(output, `${printed}\n`);
});

test("the library's page names every key of the report", () => {
  const keys = readFileSync(`${ROOT}dist/types/report/report.d.ts`, 'utf8').match(/(?<=^ +)\w+(?=\??:)/gm);
  assert.deepEqual(
    keys.filter((key) => !new RegExp(`[\`{,] ?${key}[\`, ]`).test(page)),
    [],
  );
});
