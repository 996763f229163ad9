// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the placeholders belong to the files under test
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { findingsOf, rulesOf, rulesOfEdit, strimzi } from './support.js';

const TEMPLATE = `{{/* Two topics,
over two lines of comment. */}}
{{- $cluster := .Values.cluster }}
{{- if .Values.orders.enabled }}
apiVersion: kafka.strimzi.io/{{ .Values.api }}
kind: KafkaTopic
metadata:
  name: orders
  labels: {{- include "shop.labels" . | nindent 4 }}
    strimzi.io/cluster: {{ $cluster }}
spec:
  partitions: 6
  replicas: {{ .Values.replicas }}
  config:
    retention.bytes: {{ .Values.orders.bytes | quote }}
    {{- if .Values.long }}
    retention.ms: 9000
    {{- else }}
    retention.ms: 5000
    {{- end }}
    {{- with .Values.extra }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- range $topic := .Values.topics }}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: "{{ include "shop.prefix" $ }}.events.{{ $topic.name }}"
spec:
  partitions: {{ $topic.partitions }}
  config: { cleanup.policy: compact }
{{- end }}
`;
const CHART = {
  'charts/shop/templates/topics.yaml': TEMPLATE,
  'charts/shop/templates/_helpers.tpl':
    '{{- define "shop.prefix" -}}\nacme\n{{- end }}\n{{- define "shop.labels" -}}\nteam: a\n{{- end }}\n',
  'charts/shop/values.yaml':
    'image: v1\nlong: true\nextra: { a: 1 }\norders: { enabled: true, bytes: 700 }\ntopics:\n  - { name: a, partitions: 4 }\n',
  'values-prod.yaml': 'shop: { orders: { bytes: 800 } }\n',
};

const EDITS = [
  ['a literal', 'partitions: 6', 'partitions: 3', ['partitions-decreased partitions']],
  ['a literal in a branch', '5000', '4000', ['retention-shortened retention']],
  ['a literal in a loop', 'compact', 'delete', ['cleanup-changed cleanupPolicy']],
  ['the literal part of a name', '.events.', '.facts.', ['renamed name']],
  ['an expression', '.Values.orders.bytes', '.Values.bytes', ['setting-unknown retentionBytes']],
  [
    'a literal that becomes an expression',
    'partitions: 6',
    'partitions: {{ .Values.n }}',
    ['setting-unknown partitions'],
  ],
  ['the test of a branch', 'if .Values.long', 'if not .Values.long', ['setting-unknown retention']],
  ['the test around a topic', '.Values.orders.enabled', '.Values.on', ['setting-unknown condition']],
  ['an assignment', ':= .Values.cluster', ':= .Values.other', ['setting-unknown cluster']],
  ['a computed name', '$topic.name', '$topic.id', ['setting-unknown name']],
  ['spacing and quoting', '{{ .Values.orders.bytes | quote }}', '"{{$.Values.orders.bytes}}"', []],
  ['an expression that cannot hurt', '.Values.replicas', '.Values.copies', []],
  ['a value', 'bytes: 700', 'bytes: 70', ['setting-unknown retentionBytes']],
  ["a parent chart's value", 'bytes: 800', 'bytes: 80', ['setting-unknown retentionBytes']],
  ['a value that picks a branch', 'long: true', 'long: false', ['setting-unknown retention']],
  ['a value that turns a topic off', 'enabled: true', 'enabled: false', ['setting-unknown condition']],
  ['settings that an action writes', '{ a: 1 }', '{ retention.ms: 1 }', ['setting-unknown configuration']],
  ['an item of a loop', 'partitions: 4', 'partitions: 2', ['setting-unknown condition']],
  ['one more item of a loop', 'topics:\n', 'topics:\n  - { name: b, partitions: 1 }\n', []],
  ['a value that no topic reads', 'image: v1', 'image: v2', []],
  ['a named template', 'acme', 'other', ['setting-unknown name']],
  ['a named template that cannot hurt', 'team: a', 'team: b', []],
];
for (const [what, from, to, expected] of EDITS) {
  test(`Helm: ${what}`, async () => assert.deepEqual(await rulesOfEdit(CHART, from, to), expected));
}

test("a finding has the template's own line", async () => {
  const [{ line, message }] = await findingsOf({ 't.yaml': TEMPLATE }, { 't.yaml': TEMPLATE.replace('5000', '4000') });
  assert.equal(line, 19);
  assert.match(message, /from 5 seconds to 4 seconds under `if .Values.long, else`/);
});

const DIALECTS = [
  ['t.yaml.hbs', '{{#if on}}', '{{size}}', '{{/if}}'],
  ['t.yaml.j2', '{% if on %}', '{{ size | int }}', '{% endif %}'],
  ['t.yaml.tpl', '%{ if on ~}', '${size}', '%{ endif ~}'],
  ['erb.yaml', '<% if on -%>', '<%= size %>', '<% end -%>'],
  ['ytt.yaml', '#@ if on:', '#@ data.values.size', '#@ end'],
];
for (const [path, open, output, close] of DIALECTS) {
  test(`${open} is a template too`, async () => {
    const files = { [path]: `${open}\n${strimzi({ config: `retention.ms: ${output}` })}${close}\n` };
    assert.deepEqual(await rulesOfEdit(files, 'partitions: 6', 'partitions: 3'), ['partitions-decreased partitions']);
    assert.deepEqual(await rulesOfEdit(files, 'size', 'other'), ['setting-unknown retention']);
    assert.deepEqual(await rulesOfEdit(files, 'if on', 'if off'), ['setting-unknown condition']);
  });
}

test('a template that cannot be read is never invalid, and never safe once changed', async () => {
  const files = { 't.yaml': strimzi({ config: 'x: [{{ if .a }}1]{{ else }}]{{ end }}' }) };
  assert.deepEqual(await rulesOf({}, files), ['definition-added']);
  assert.deepEqual(await rulesOfEdit(files, 'partitions: 6', 'partitions: 3'), ['setting-unknown template']);
  assert.deepEqual(await rulesOfEdit(files, 'spec:', '# A note.\nspec:'), []);
  assert.deepEqual(await rulesOf({ 't.yaml': strimzi() }, files), ['setting-unknown template']);
});

test('topics that give way to a loop may still be there', async () => {
  const two = [strimzi({ name: 'a' }), strimzi({ name: 'b' })].join('---\n');
  const loop = `{{ range .Values.topics }}\n---\n${strimzi({ name: '{{ . }}' })}{{ end }}\n`;
  const findings = await findingsOf({ 't.yaml': two }, { 't.yaml': loop });
  assert.deepEqual(
    [...new Set(findings.map(({ rule, contract }) => `${rule} ${contract}`))],
    ['topic-setting-unknown {{ . }}'],
  );
});

test('an indented manifest ends where the next begins', async () => {
  const indented = `{{ if .a }}\n---\n${strimzi({ name: 'a' })}{{ end }}`.replace(/^/gm, '  ');
  const files = { 't.yaml': `${indented}\n${strimzi({ partitions: 12 })}` };
  assert.deepEqual(await rulesOfEdit(files, 'partitions: 12', 'partitions: 3'), ['partitions-decreased partitions']);
});

test('a template past a limit is refused', async () => {
  for (const more of ['{{ if .a }}\n'.repeat(401), '# {{ .a }}\n'.repeat(10_001)]) {
    assert.deepEqual(await rulesOf({}, { 't.yaml': strimzi() + more }), ['limit-exceeded']);
  }
});

test('a call of a named template that writes a whole topic is not safe to edit', async () => {
  const files = {
    'templates/_topic.tpl': `{{ define "topic" }}\n${strimzi({ partitions: '{{ .size }}' })}{{ end }}\n{{ define "other" }}a: 1{{ end }}`,
    'templates/orders.yaml': '{{ include "topic" (dict "size" 12 "ms" .Values.ms) }}\n',
    'values.yaml': 'ms: 9000\n',
    'templates/other.yaml': '{{ include "other" 77 }}\n',
  };
  assert.deepEqual(await rulesOfEdit(files, '12', '3'), ['setting-unknown template']);
  assert.deepEqual(await rulesOfEdit(files, '9000', '9'), ['setting-unknown template']);
  assert.deepEqual(await rulesOfEdit(files, '77', '7'), []);
});

test('however a template is mangled, it is not invalid and fewer partitions do not pass', async () => {
  const pieces = [
    '{{',
    '}}',
    '{{ end }}',
    '{{ else }}',
    '{{ if .a }}',
    '{{ .b }}',
    '{{ c | nindent 2 }}',
    '{% ',
    '%}',
    '${',
    '}',
    '\n',
    '\n---\n',
    '  ',
    '- ',
    ': ',
    '"',
    '[',
    '|',
    '*',
    '\uE000',
    '{{/*',
  ];
  const [head, tail] = strimzi({ config: 'retention.ms: {{ .Values.ms }}\n    cleanup.policy: compact' }).split(
    'partitions: 6\n',
  );
  const insertions = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...pieces)), { maxLength: 8 });
  const property = fc.asyncProperty(insertions, async (inserted) => {
    const mangled = inserted.reduce(
      (text, [at, piece]) => text.slice(0, at % text.length) + piece + text.slice(at % text.length),
      tail,
    );
    const file = (partitions) => ({ 't.yaml': `{{ $a := 1 }}\n${head}partitions: ${partitions}\n${mangled}` });
    const rules = await rulesOf(file(6), file(3));
    assert.equal(rules.length, 1);
    assert.match(rules[0], /^(partitions-decreased|setting-unknown) /);
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
});
