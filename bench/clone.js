// Times a local clone's newest commits that edit contracts. The clone is only read: all is done in a copy.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { built, cli } from './doors.js';
import { measure, median } from './measure.js';
import { installPeers } from './peers.js';

const FILES = {
  Protobuf: ['*.proto'],
  Avro: ['*.avsc'],
  'JSON Schema': ['*.json'],
  AsyncAPI: ['*.yaml', '*.yml', '*.json'],
};
const POLICY = '.github/evolvent.yml';
const AUTHOR = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];

/** `roots` are the folders that Protobuf imports start from. For the other formats they only narrow the search. */
export async function timeClone(source, scratch, { format, roots, commits, turns, withPeers, withCommands }) {
  const folder = join(scratch, 'clone');
  execFileSync('git', ['clone', '--quiet', resolve(source), folder]);
  const git = (args, input) =>
    execFileSync('git', args, { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 30 }).trim();
  const pathspecs = roots.flatMap((root) => FILES[format].map((glob) => join(root, glob)));
  const installed = join(scratch, 'peers');
  const peers = withPeers ? installPeers(format, installed) : {};

  const withPolicy = (commit, parent) => {
    git(['read-tree', commit]);
    const blob = git(['hash-object', '-w', '--stdin'], 'compatibility: { schema: backward }\n');
    git(['update-index', '--add', '--cacheinfo', `100644,${blob},${POLICY}`]);
    return git([...AUTHOR, 'commit-tree', '-m', 'Change', '-p', parent, git(['write-tree'])]);
  };
  const unpack = (commit, side) => {
    const place = join(scratch, side);
    rmSync(place, { recursive: true, force: true });
    mkdirSync(place);
    git(['read-tree', commit]);
    git(
      ['checkout-index', `--prefix=${place}/`, '-z', '--stdin'],
      git(['ls-files', '-z', '--', ...(format === 'Protobuf' ? pathspecs : roots)]),
    );
    const config = { version: 'v2', modules: roots.map((path) => ({ path })), breaking: { use: ['WIRE_JSON'] } };
    writeFileSync(join(place, 'buf.yaml'), JSON.stringify(config));
    return place;
  };
  const check = (base, head) => ({
    command: cli('check', '--base', base, '--head', head, '--format', 'json'),
    cwd: folder,
    statuses: [0, 1],
    verify: (output) => assert.ok(JSON.parse(output).verdict),
  });

  const heads = git([
    'log',
    '--first-parent',
    '--format=%H',
    '-s',
    '--diff-filter=M',
    `-${commits}`,
    '--',
    ...pathspecs,
  ]).split('\n');
  const rows = [];
  for (const head of heads) {
    const base = `${head}~1`;
    const baseWithPolicy = withPolicy(base, base);
    const jobs = {
      check: check(base, head),
      '`schema: backward`': check(baseWithPolicy, withPolicy(head, baseWithPolicy)),
    };
    const edited = git(['diff', '--name-only', '-z', '--diff-filter=M', base, head, '--', ...pathspecs])
      .split('\0')
      .filter(Boolean);
    const setting = { before: unpack(base, 'before'), after: unpack(head, 'after'), edited, installed };
    for (const [name, job] of Object.entries(peers)) jobs[name] = { ...job(setting), mayFail: true };
    if (rows.length === 0) printHeading(['Commit', ...Object.keys(jobs)]);
    rows.push(await measure(Object.values(jobs), turns));
    printRow(head.slice(0, 8), rows.at(-1));
  }
  printSummary(rows);
  git(['reset', '--quiet', '--hard']);
  if (withCommands) await timeCommands(folder, scratch, heads[0], turns);
}

async function timeCommands(folder, scratch, head, turns) {
  const site = join(scratch, 'site');
  const {
    lastReport,
    project: _,
    ...setting
  } = await (await import('./action-job.js')).actionSetting(folder, scratch, head);
  const jobs = {
    status: { command: cli('status') },
    'backtest --last 10': { command: cli('backtest', '--last', '10') },
    catalog: { command: cli('catalog', '--out', site), verify: () => rmSync(site, { recursive: true }) },
    action: { command: [process.execPath, built('action.js')], ...setting, statuses: [0, 1], verify: lastReport },
  };
  console.log();
  printHeading(['', ...Object.keys(jobs)]);
  printRow(
    '',
    await measure(
      Object.values(jobs).map((job) => ({ cwd: folder, ...job })),
      turns,
    ),
  );
}

/** A peer's figures are of the commits that it could read. */
function printSummary(rows) {
  const columns = rows[0].map((_, at) => rows.map((row) => row[at]).filter(({ failure }) => !failure));
  for (const [title, pick] of [
    ['Median', median],
    ['Worst', (values) => Math.max(...values)],
  ]) {
    const of = (runs, key) => pick(runs.map((run) => run[key]));
    const summary = (runs) => ({
      seconds: of(runs, 'seconds'),
      cpu: of(runs, 'cpu'),
      megabytes: of(runs, 'megabytes'),
    });
    printRow(
      title,
      columns.map((runs) => (runs.length > 0 ? summary(runs) : { failure: 'on every commit' })),
    );
  }
}

function printHeading(names) {
  console.log(`| ${names.join(' | ')} |\n|---|${'--:|'.repeat(names.length - 1)}`);
}

function printRow(title, results) {
  const cell = ({ failure, seconds, cpu, megabytes }) =>
    failure ? `fails: ${failure}` : `${seconds.toFixed(2)} s (CPU ${cpu.toFixed(2)}), ${Math.round(megabytes)} MB`;
  console.log(`| ${[title, ...results.map(cell)].join(' | ')} |`);
}
