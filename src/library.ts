import { type GateOptions, runGate } from './commands/check.js';
import type { Fixed } from './report/fixed.js';
import type { Report } from './report/report.js';
import type { Sunsets } from './report/sunsets.js';
import type { Included } from './sources/included.js';
import { givenRepositories, type Repositories } from './sources/linked.js';
import { memoryComparison, memoryFolder, memoryGenerated, memorySnapshot } from './sources/memory.js';
import type { Generated } from './sources/tree.js';
import { dayOf, isDay } from './support/days.js';

export { createUpcaster, type Upcaster } from './records/adapter.js';
export { type Step, upcast } from './records/upcast.js';
export type { Fixed } from './report/fixed.js';
export type { ContractResult, Finding, Report, Rollout } from './report/report.js';
export type { Sunset, Sunsets } from './report/sunsets.js';
export type { Answer, CopyLocation, Direction, Edit, FindingClass, Sanction, Witness } from './support/vocabulary.js';

/** Repository paths and their text. */
export type Files = Readonly<Record<string, string>>;

export interface CompareOptions {
  /** As YYYY-MM-DD. The default is today in UTC. */
  today?: string;
  /** The output of `kafka-consumer-groups --describe --all-groups`. Other text is refused. */
  usage?: string;
  /** The files of the repositories that the policy links or extends, by `OWNER/NAME` or `OWNER/NAME@REF`. */
  repositories?: Readonly<Record<string, Files>>;
  /** `OWNER/NAME` of the repository being judged, for a policy that lists it among the others. */
  self?: string;
  /** Folders that serve references and are not judged, each as its files. The first that has a file wins. */
  include?: Files | readonly Files[];
  /** For `compare`: the schemas that a build wrote for `before`, by their paths in the repository. */
  generatedBase?: Files;
  /** The same for `after`. Give both, or neither. */
  generatedHead?: Files;
}

/** Judges the change from `before` to `after` by the policy in `before`. It uses no git, disk or network. */
export async function compare(
  before: Files,
  after: Files,
  { today = dayOf(Date.now()), ...others }: CompareOptions = {},
): Promise<Report> {
  checkArguments(today, { before, after });
  return runGate(memoryComparison(before, after), await gateOptionsOf({ today, ...others }));
}

export interface Fixes {
  /** The new text of each file that was edited or added. */
  files: Files;
  fixed: Fixed[];
  /** Of `after` with those files. */
  report: Report;
}

/** Makes the edits that `evolvent fix` would make to `after`. It uses no git, disk or network. */
export async function fix(
  before: Files,
  after: Files,
  { today = dayOf(Date.now()), ...others }: CompareOptions = {},
): Promise<Fixes> {
  checkArguments(today, { before, after });
  const [{ planFixes }, { editedBytes }] = await Promise.all([
    import('./commands/fixes/plan.js'),
    import('./sources/edited-bytes.js'),
  ]);
  const plan = await planFixes(memoryComparison(before, after), await gateOptionsOf({ today, ...others }));
  const files = plan.files.map(({ path, after: text = '' }) => {
    const key = Object.hasOwn(after, `./${path}`) ? `./${path}` : path;
    return [key, editedBytes(path, Buffer.from(after[key] ?? ''), text).toString()];
  });
  return { files: Object.fromEntries(files), fixed: plan.fixed, report: plan.report };
}

export interface DeployOptions extends CompareOptions {
  /** `next` is older than `running`. Files alone cannot tell, and a rollback is judged more strictly. */
  rollback?: boolean;
}

/** Whether `next` may go out while `running` runs. It uses no git, disk or network. */
export async function canDeploy(
  running: Files,
  next: Files,
  { today = dayOf(Date.now()), rollback = false, ...others }: DeployOptions = {},
): Promise<Report> {
  checkArguments(today, { running, next });
  if (typeof rollback !== 'boolean') throw new TypeError('`rollback` must be `true` or `false`.');
  return (await import('./commands/deployment.js')).checkDeployment(
    { ...memoryComparison(running, next), course: async () => ({ kind: rollback ? 'rollback' : 'release' }) },
    await gateOptionsOf({ today, ...others }),
  );
}

/** Every deprecation with a sunset and every dual publish in the files, soonest first. */
export async function sunsets(
  files: Files,
  { today = dayOf(Date.now()), usage, ...others }: CompareOptions = {},
): Promise<Sunsets> {
  checkArguments(today, { files });
  const own = memorySnapshot(files);
  return (await import('./commands/calendar.js')).findSunsets((await includedIn(others))?.serve(own) ?? own, {
    usage: usageText(usage),
    today,
    repositories: repositoriesIn(others),
  });
}

async function gateOptionsOf({ today, usage, ...others }: CompareOptions & { today: string }): Promise<GateOptions> {
  return {
    usage: usageText(usage),
    today,
    repositories: repositoriesIn(others),
    generated: generatedIn(others),
    included: await includedIn(others),
  };
}

function repositoriesIn({ repositories = {}, self }: CompareOptions): Repositories {
  if (!isPlainObject(repositories))
    throw new TypeError("`repositories` must map each `OWNER/NAME` to that repository's files.");
  const given = Object.entries(repositories);
  for (const [label, files] of given) checkFiles(`repositories['${label}']`, files);
  const snapshots = given.map(([label, files]) => [label, memorySnapshot(files)] as const);
  return givenRepositories(snapshots, 'Pass its files in the option `repositories`.', self);
}

function generatedIn({ generatedBase: base, generatedHead: head }: CompareOptions): Generated | undefined {
  if (base === undefined && head === undefined) return undefined;
  const side = (name: string, files?: Files): Generated['base'] => {
    checkFiles(name, files as Files);
    return memoryGenerated(`\`${name}\``, files as Files);
  };
  return { base: side('generatedBase', base), head: side('generatedHead', head) };
}

async function includedIn({ include = [] }: CompareOptions): Promise<Included | undefined> {
  const folders = [include].flat();
  if (folders.length === 0) return undefined;
  for (const files of folders) checkFiles('include', files);
  return (await import('./sources/included.js')).Included.of(folders.map((files) => memoryFolder('include', files)));
}

function usageText(text?: string): GateOptions['usage'] {
  if (text === undefined) return undefined;
  if (typeof text !== 'string') throw new TypeError('`usage` must be the text that `kafka-consumer-groups` printed.');
  return { name: '`usage`', text };
}

function checkArguments(today: string, sides: Readonly<Record<string, Files>>): void {
  if (!isDay(today)) throw new TypeError('`today` must be a real date written as YYYY-MM-DD.');
  for (const [side, files] of Object.entries(sides)) checkFiles(side, files);
}

function checkFiles(name: string, files: Files): void {
  if (!isPlainObject(files) || Object.values(files).some((text) => typeof text !== 'string'))
    throw new TypeError(`\`${name}\` must be an object that maps each path to the file's text.`);
}

function isPlainObject(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}
