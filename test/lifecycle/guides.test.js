// Plays each guide from its Markdown: a section is a pull request, which merges unless its last verdict blocks.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import avsc from 'avsc';
import { check, evolvent, ROOT } from '../support/product.js';
import { Repository } from '../support/repository.js';

const FILE = /^`([^`]+)`:\n\n```\w+\n(.*?)^```/gms;
const VERDICT = /^\*\*On (\S+) the gate (passes|blocks)( once reviewed)?\*\*, with ([^.]+)\./gm;
const SCHEMA = 'events/order-placed.avsc';
const named = (text) => Array.from(text.matchAll(/`([^`]+)`/g), ([, name]) => name);
const blocksOf = (section, language) =>
  Array.from(section.matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, 'gms')), ([, text]) => text.trim());

function edit(repository, section, today) {
  for (const [, path, text] of section.matchAll(FILE)) repository.write({ [path]: text });
  for (const path of named(/^Delete .*/m.exec(section)?.[0] ?? '')) repository.write({ [path]: null });
  for (const command of blocksOf(section, 'sh')) {
    const [, ...words] = Array.from(command.matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
    const { status, stderr } = evolvent(repository.dir, [...words, '--today', today]);
    assert.equal(status, 0, stderr);
  }
}

function runScripts(repository, section) {
  for (const script of blocksOf(section, 'js')) {
    const input = script.replace("'evolvent'", `'${pathToFileURL(`${ROOT}dist/library.js`)}'`);
    const output = execFileSync(process.execPath, ['--input-type=module'], {
      cwd: repository.dir,
      input,
      encoding: 'utf8',
    });
    assert.equal(`// ${output.trim()}`, script.split('\n').at(-1));
  }
}

function assertVerdict(repository, [claim, today, verdict, reviewed, rules]) {
  const run = (...more) => check(repository.dir, '--base', 'HEAD', '--today', today, ...more);
  const { status, report } = run();
  const findings = report.findings.filter((finding) => finding.class !== 'advice');
  assert.deepEqual(new Set(findings.map(({ rule }) => rule)), new Set(named(rules)), claim);
  assert.equal(status, verdict === 'blocks' || reviewed ? 1 : 0, claim);
  if (reviewed) assert.equal(run('--reviewed').status, 0, claim);
}

/** Whatever a consumer took during the notice period, or last, reads what is written on the day that a field goes. */
function assertReadersSurvive(repository, merged, today) {
  const writer = avsc.Type.forSchema(JSON.parse(repository.read(SCHEMA)));
  const noticeBegan = new Date(Date.parse(today) - 90 * 86_400_000).toISOString().slice(0, 10);
  const running = merged.slice(merged.findLastIndex(({ day }) => day <= noticeBegan));
  for (const { text } of running) {
    const reader = avsc.Type.forSchema(JSON.parse(text));
    const message = writer.random();
    assert.equal(reader.fromBuffer(writer.toBuffer(message), reader.createResolver(writer)).orderId, message.orderId);
  }
}

for (const name of readdirSync(`${ROOT}docs/guides`)) {
  test(name, () => {
    const [, start, ...sections] = readFileSync(`${ROOT}docs/guides/${name}`, 'utf8').split(/^## /m);
    const repository = new Repository();
    edit(repository, start);
    repository.commit();
    const merged = [];
    const merge = (day) => start.includes(SCHEMA) && merged.push({ day, text: repository.read(SCHEMA) });
    merge('');
    for (const section of sections) {
      const verdicts = [...section.matchAll(VERDICT)];
      assert.ok(verdicts.length > 0 || blocksOf(section, 'js').length > 0, `nothing to run in: ${section}`);
      edit(repository, section, verdicts[0]?.[1]);
      runScripts(repository, section);
      for (const verdict of verdicts) assertVerdict(repository, verdict);
      const [, day, verdict, , rules] = verdicts.at(-1) ?? [];
      if (verdict !== 'passes') {
        repository.git('stash', '-q', '--include-untracked');
        continue;
      }
      if (rules.includes('field-removed')) assertReadersSurvive(repository, merged, day);
      repository.date = `${day}T12:00:00Z`;
      repository.commit();
      merge(day);
    }
  });
}
