// Fails when an import in src/ goes against the flow of data, does I/O away from the two ends, or closes a cycle.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { cyclesOf } from './cycles.js';

/** A stage may import the stages before it. The doors come last and cannot import each other. */
const STAGES = [
  'support',
  'rules',
  'sources',
  'formats',
  'records',
  'model',
  'diff',
  'checks',
  'policy',
  'report',
  'outputs',
  'commands',
  'github',
];
const DOORS = ['action', 'cli', 'library'];

const DOES_IO = /^(sources\/(git\/|registry\/|(disk|folders)\.)|github\/|action\/|cli\/)/;
const IO_PACKAGES = /^(node:(fs|child_process|https?|net|os|process)|simple-git)\b/;
const GITHUB_PACKAGES = /^@(actions|octokit)\//;
/** These stages know a format only by the interface in formats/format.ts. */
const KNOWS_NO_FORMAT = /^(records|model|diff|checks|policy|report|outputs|commands)\//;
const ONE_FORMAT = /^formats\/(?!documents\/)[^/]+\//;

const IMPORT = /(?:^(?:import|export) [\w ,*$]*(?:\{[^{}]*\})? from |^import |\bimport\(\s*)'([^']+)'/gm;
/** Types are erased, and `import()` runs once its file has loaded, so neither can meet a value that is not yet made. */
const CLOSES_NO_CYCLE = /^((import|export) type |import\()/;

const stageOf = (path) => path.split(/[/.]/)[0];
const targetOf = (file, specifier) => posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');
const rankOf = (stage) => (DOORS.includes(stage) ? STAGES.length : STAGES.indexOf(stage));

function objection(file, specifier) {
  const from = stageOf(file);
  if (GITHUB_PACKAGES.test(specifier) && from !== 'github' && from !== 'action')
    return 'only the action talks to GitHub';
  if (IO_PACKAGES.test(specifier) && !DOES_IO.test(file)) return 'only the two ends do I/O';
  const target = targetOf(file, specifier);
  if (!specifier.startsWith('.') || target.startsWith('..')) return undefined;
  const to = stageOf(target);
  if (to !== from && rankOf(to) >= rankOf(from)) return `${from} comes before ${to}`;
  if (to === 'github' && from !== 'github' && from !== 'action') return 'only the action talks to GitHub';
  if (KNOWS_NO_FORMAT.test(file) && ONE_FORMAT.test(target)) return `${from} must not know a single format`;
  return DOES_IO.test(target) && !DOES_IO.test(file) ? 'only the two ends do I/O' : undefined;
}

const root = process.argv[2] ?? 'src';
const faults = [];
const valueImports = new Map();
for (const file of readdirSync(root, { recursive: true })
  .filter((name) => /(?<!\.d)\.ts$/.test(name))
  .sort()) {
  const text = readFileSync(`${root}/${file}`, 'utf8');
  if (rankOf(stageOf(file)) < 0) faults.push(`${file}: its folder is no stage`);
  valueImports.set(file, []);
  for (const [statement, specifier] of text.matchAll(IMPORT)) {
    const reason = objection(file, specifier);
    if (reason) faults.push(`${file} imports ${specifier}: ${reason}`);
    if (specifier.startsWith('.') && !CLOSES_NO_CYCLE.test(statement))
      valueImports.get(file).push(targetOf(file, specifier));
  }
}
for (const [first, ...rest] of cyclesOf(valueImports))
  faults.push(`${first} is in a cycle: ${[...rest, first].join(' -> ')}`);
for (const fault of faults) console.error(`${root}/${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
