import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { importSource } from '../../scripts/source.js';
import { branchWith } from '../cli/support.js';
import { evolvent, ROOT } from '../support/product.js';
import { field, order } from '../support/schemas.js';

// No real change gives every field of a finding any text at all, so most reports here are made by hand.
const { renderReport } = await importSource(`${ROOT}src/outputs/markdown/report.ts`);
const parser = new MarkdownIt({ html: true, linkify: true });
parser.linkify.set({ fuzzyLink: false });

function findingWith(text, more) {
  return {
    ...{ rule: 'field-removed', class: 'breaking', blocking: true, needs: 'override', fingerprint: 'f00d' },
    ...{
      contract: text('contract'),
      path: text('path'),
      line: 7,
      field: text('field'),
      message: text('message'),
      fix: text('fix'),
    },
    ...{ backward: 'misread', forward: 'incompatible', version: text('version'), events: [text('event')] },
    edit: { path: text('editPath'), line: 7, endLine: 9, text: text('edit') },
    record: { path: text('recordPath'), text: text('record') },
    checklist: [{ item: text('item'), done: true }],
    consumers: [text('consumer'), 'constructor'],
    consumerDetails: { [text('consumer')]: { owner: text('owner'), lag: 1200 } },
    witnesses: [{ direction: 'backward', message: { a: text('witness') }, outcome: text('outcome') }],
    ...more,
  };
}

function reportWith(text, copies = 1, kindsOfRule = copies) {
  const passing = { blocking: false, needs: undefined };
  const kinds = [
    {},
    { ...passing, sanction: { by: 'deprecation', detail: text('sanction') } },
    { ...passing, class: 'safe' },
    { ...passing, class: 'advice' },
  ];
  return {
    ...{ verdict: 'blocked', classification: 'breaking', rollout: 'consumers-first' },
    notJudged: [],
    labels: { override: text('override'), approval: text('approval') },
    contracts: Array(copies).fill({
      name: text('name'),
      path: text('path'),
      format: 'avro',
      mode: 'full',
      status: 'added',
    }),
    findings: kinds.flatMap((kind) =>
      Array.from({ length: copies }, (_, at) => findingWith(text, { ...kind, rule: `rule-${at % kindsOfRule}` })),
    ),
  };
}

const named = (name) => `the-${name}-here`;

test('the comment of a real change leads with the verdict, and ends with the way out', () => {
  const { status, stdout } = evolvent(branchWith(order(), order(field('currency'))).dir, [
    'check',
    '--format',
    'markdown',
  ]);
  assert.equal(status, 1);
  assert.match(stdout, /^## ⛔ Blocked: 1 breaking change\n/);
  assert.match(
    stdout,
    /`currency`[\s\S]*Unknown[\s\S]*Replay[\s\S]*```json[\s\S]*`contract-override`[\s\S]*Producers first/,
  );
});

test('every field of a finding is shown, and the sections come in order of urgency', () => {
  const used = new Set();
  const text = renderReport(reportWith((name) => used.add(name) && named(name)));
  for (const name of used) assert.ok(text.includes(named(name)), name);
  assert.match(text, /`the-consumer-here` \(`the-owner-here`, 1,200 messages behind\) and `constructor`\n/);
  assert.match(text, /silently misreads messages written with version `the-version-here`/);
  assert.match(text, /- ✅ the-item-here/);
  assert.match(text, /Blocked[\s\S]*Allowed[\s\S]*unblock[\s\S]*Rollout[\s\S]*>1 safe change<[\s\S]*Design advice/);
  assert.doesNotMatch(text, /Left out/);
});

test('no inventory reads as unknown, and an empty one as nobody', () => {
  const withConsumers = (consumers) =>
    renderReport({ ...reportWith(named), findings: [findingWith(named, { consumers })] });
  assert.match(withConsumers(undefined), /Affected\W+Unknown: no consumers are listed/);
  assert.match(withConsumers([]), /Affected\W+No known consumer/);
});

test('the caller supplies links and the ways out', () => {
  const text = renderReport(reportWith(named), {
    linkTo: (path, line) => `https://example.com/a (b)/${path}#L${line}`,
    waysOut: '### Ask **someone**',
  });
  assert.ok(parser.render(text).includes('href="https://example.com/a%20%28b%29/the-path-here#L7"'));
  assert.match(text, /\n### Ask \*\*someone\*\*\n/);
  assert.doesNotMatch(text, /--approve/);
});

test('3,000 findings fit any limit, and what is shown and left out adds up', () => {
  const reports = [750, 30, 1].map((kindsOfRule) => reportWith((name) => `${name}-é`, 750, kindsOfRule));
  const limits = [65_536, 20_000, 4000, 1200, 80];
  for (const [report, maxLength] of reports.flatMap((report) => limits.map((limit) => [report, limit]))) {
    const text = renderReport(report, { maxLength });
    assert.ok(Buffer.byteLength(text) <= maxLength, `${maxLength}`);
    assert.match(text, /Blocked: 750 breaking changes/);
    assert.match(text, /left out for length/i);
    assert.equal(text.split('<details').length, text.split('</details>').length);
    if (maxLength < 20_000) continue;
    assert.ok(Buffer.byteLength(text) > maxLength * 0.9);
    assert.match(text, /Proof[\s\S]*unblock[\s\S]*Rollout[\s\S]*750 safe changes/);
    const shown = text.slice(0, text.indexOf('### Allowed')).match(/🔴/g).length;
    assert.equal(shown + Number(/(\d+) blocking finding/.exec(text)?.[1] ?? 0), 750);
  }
});

const PIECES = [
  ...['`', '``', '```', '~~~', '\\', '|', '*', '**', '_', '~~', '\n', '\n\n', '\r', '    ', ' ', 'a', '.', ')'],
  ...['# ', '> ', '- ', '+ ', '1. ', '===', '---', '[x](y)', '![x](y)', '[', ']', '[^1]', '&amp;', '&#64;', '$x$'],
  ...['<b>', '</details>', '<!--', '-->', '@someone', '@acme/team', '#12', 'GH-12', 'a/b#3', ':smile:'],
  ...['https://example.com', 'www.example.com', 'a@example.com', '{{x}}'],
];

/** The document's structure, and the words that GitHub would search for mentions and references. */
function anatomyOf(markdown) {
  const tokens = parser.parse(markdown, {}).flatMap((token) => token.children ?? token);
  const structure = tokens.filter(({ type }) => type !== 'text' && type !== 'code_inline');
  return {
    structure: structure.map(({ type, content }) => (type.startsWith('html') ? content : type)),
    words: tokens.map(({ type, content }) => (type === 'text' ? content : ' ')).join(''),
  };
}

test('no text from a schema becomes markup, a link, a mention or a reference', () => {
  const expected = anatomyOf(renderReport(reportWith(named, 4, 1))).structure;
  const odd = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(odd, odd, (start, end) => {
      const { structure, words } = anatomyOf(renderReport(reportWith(() => `${start}x${end}`, 4, 1)));
      assert.deepEqual(structure, expected);
      assert.doesNotMatch(words, /@\w|#\d|\bGH-\d|:\/\/|\bwww\.|:smile:|\$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});
