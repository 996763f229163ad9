import assert from 'node:assert/strict';
import { test } from 'node:test';
import { branchWith } from '../cli/support.js';
import { check, evolvent } from '../support/product.js';
import { avro, field, optional } from '../support/schemas.js';

const PATH = 'my events/order #1.avsc';
const event = (...fields) => ({ [PATH]: avro('OrderPlaced', fields) });

test('SARIF has what code scanning requires, and an alert for each finding that is not safe', () => {
  const { dir } = branchWith(event(field('gone')), event(field('currency'), optional('note')));
  const findings = check(dir).report.findings.filter((finding) => finding.class === 'breaking');
  const added = findings.find(({ rule }) => rule === 'required-field-added');
  const removed = findings.find((finding) => finding !== added);
  const { status, stdout } = evolvent(dir, ['check', '--format', 'sarif', '--approve', removed.fingerprint]);
  const { version, runs } = JSON.parse(stdout);
  const [{ tool, results }] = runs;
  assert.deepEqual([status, version, tool.driver.name], [1, '2.1.0', 'Evolvent']);

  const [error, warning, ...rest] = results;
  assert.deepEqual([error.ruleId, error.level, warning.level], ['required-field-added', 'error', 'warning']);
  assert.ok(rest.every(({ level }) => level === 'note'));
  assert.deepEqual(error.locations[0].physicalLocation, {
    artifactLocation: { uri: 'my%20events/order%20%231.avsc', uriBaseId: '%SRCROOT%' },
    region: { startLine: added.line },
  });
  assert.deepEqual(Object.values(error.partialFingerprints), [added.fingerprint]);
  assert.equal(error.fixes[0].artifactChanges[0].replacements[0].insertedContent.text, added.edit.text);
  assert.equal(warning.suppressions[0].status, 'accepted');
  for (const { ruleId, ruleIndex, message } of results) {
    const { id, shortDescription, fullDescription, help } = tool.driver.rules[ruleIndex];
    assert.equal(id, ruleId);
    for (const { text } of [message, shortDescription, fullDescription, help]) assert.match(text, /\w/);
  }
});

test('a clean change gives an empty run, which closes earlier alerts', () => {
  const { status, stdout } = evolvent(branchWith(event(), {}).dir, ['check', '--format', 'sarif']);
  assert.deepEqual([status, JSON.parse(stdout).runs[0].results], [0, []]);
});
