import { governingPath } from '../diff/change.js';
import { formatOf } from '../formats/index.js';
import { CONTRACT_EXTENSIONS, ContractIndex } from '../model/contract-index.js';
import type { PathScope, Scope } from '../model/scope.js';
import type { Judged } from '../policy/judging.js';
import { quietening } from '../policy/quietening.js';
import type { PolicyInForce } from '../policy/read.js';
import { isRecordPath } from '../records/record.js';
import type { Backtest, Cause, JudgedCommit, UncheckedCommit } from '../report/backtest.js';
import { rules } from '../rules/index.js';
import type { Branch, Merge } from '../sources/comparison.js';
import type { Snapshot } from '../sources/snapshot.js';
import { compareText, groupBy, unique } from '../support/collections.js';
import { CouldNotCheckError } from '../support/errors.js';
import { extensionOf } from '../support/paths.js';
import { judgeChange } from './check.js';
import { linksOf } from './links.js';
import { contentsOf, surveyOf } from './survey.js';

export interface BacktestOptions {
  /** How many commits to judge. */
  last: number;
  /** Told before each commit is looked at how many were judged and seen. It ends the run by answering false. */
  goOn(judged: number, seen: number): boolean;
}

/** A file that changed this often with no contract coming of it, such as a lock file, is not read again. */
const MOST_IDLE_CHANGES = 3;

/** Judges a branch's last commits that touch contracts, each as a pull request on its own date, by one policy. */
export async function backtest(branch: Branch, inForce: PolicyInForce, options: BacktestOptions): Promise<Backtest> {
  // Neither a registry nor a linked repository can say what it held on the day.
  const scope = await withCopiesAsReaders(branch.tip, inForce);
  const policy = { ...inForce, scope, links: [], policy: { ...inForce.policy, registry: undefined } };
  const { known, guarded } = await filesOf(branch.tip, policy.scope);
  const index = new ContractIndex(branch.tip, policy.scope);
  const idle = new Map<string, number>();

  const mayTouch = async ({ path, before, after, submodule }: Merge['changes'][number]): Promise<boolean> => {
    if (known.has(path) || isRecordPath(path)) return true;
    const times = idle.get(path) ?? 0;
    idle.set(path, times + 1);
    if (times >= MOST_IDLE_CHANGES) return false;
    if (submodule) return true;
    if (!CONTRACT_EXTENSIONS.includes(extensionOf(path))) return false;
    const files = await Promise.all([before?.load(), after?.load()]);
    return files.some((file) => file && index.sourcesOf(file).length > 0);
  };

  const commits: JudgedCommit[] = [];
  const blocks: Block[] = [];
  const judge = async (merge: Merge): Promise<void> => {
    if (!(await Promise.all(merge.changes.map(mayTouch))).includes(true)) return;
    const { commit, day } = merge;
    const change = await judgeChange(merge.comparison(), policy, { today: day });
    const { delta, judged } = change;
    const report = await change.report(judged.map(unproved));
    // Most edits to infrastructure or an API's document are to something else than its contracts.
    const isOfSchemas = delta.pairs.some(({ contract }) => formatOf(contract).declares === 'schemas');
    if (report.findings.length === 0 && !(isOfSchemas && report.contracts.length > 0)) return;
    const used = delta.pairs.flatMap(({ before, after }) => [before?.files() ?? [], after?.files() ?? []]);
    for (const path of [...unique(used).flat(), ...delta.editedPaths]) known.add(path);
    for (const { path, submodule } of merge.changes) if (submodule) known.add(path);
    const { verdict, classification } = report;
    const findings = report.findings.filter(({ blocking }) => blocking);
    commits.push({ commit, date: day, title: await merge.title(), verdict, classification, findings });
    for (const each of judged) if (each.judgement.blocking) blocks.push(blockOf(commit, each));
  };

  const unchecked: UncheckedCommit[] = [];
  let seen = 0;
  for await (const merge of branch.merges()) {
    if (Math.max(commits.length, unchecked.length) >= options.last || !options.goOn(commits.length, seen++)) break;
    await judge(merge).catch(async (error: unknown) => {
      if (!(error instanceof CouldNotCheckError)) throw error;
      unchecked.push({ commit: merge.commit, date: merge.day, title: await merge.title(), reason: error.message });
    });
  }
  if (unchecked[0] && commits.length === 0) throw new CouldNotCheckError(unchecked[0].reason);

  const causes = Array.from(
    groupBy(blocks, ({ rule }) => rule),
    ([rule, own]) => {
      const paths = unique(own.flatMap((block) => block.paths)).sort(compareText);
      return {
        rule,
        summary: rules[rule].summary,
        commits: unique(own.map(({ commit }) => commit)),
        findings: own.length,
        paths,
        policy: quietening([{ rule, paths }], policy, guarded),
      } satisfies Cause;
    },
  ).sort((a, b) => b.commits.length - a.commits.length || b.findings - a.findings || compareText(a.rule, b.rule));
  return { commits, unchecked, causes, policy: quietening(causes, policy, guarded) };
}

/** What is a copy today was synced and not designed, and its commits must not lead to a looser policy. */
async function withCopiesAsReaders(tip: Snapshot, policy: PolicyInForce): Promise<Scope> {
  const links = await linksOf(policy);
  if (!links) return policy.scope;
  const { contracts, repository } = await surveyOf(await contentsOf(tip, policy, links));
  const copies = new Map<string, PathScope>();
  for (const [path, own] of groupBy(contracts, ({ path }) => path)) {
    if (own.every((each) => repository.resourceOf(each).isCopy))
      copies.set(path, { ...policy.scope(path), role: 'consumer' });
  }
  return (path) => copies.get(path) ?? policy.scope(path);
}

/** The tip's contract files, and all that they use. What cannot be read here is told of the commits that need it. */
async function filesOf(tip: Snapshot, scope: Scope): Promise<{ guarded: string[]; known: Set<string> }> {
  const readable: Snapshot = {
    ...tip,
    read: (path) => tip.read(path).catch(() => undefined),
    search: (...asked) => tip.search(...asked).catch(() => []),
  };
  const contracts = (await new ContractIndex(readable, scope).everything()).flatMap((loaded) => loaded.contracts);
  return {
    guarded: unique(contracts.map(({ path }) => path)),
    known: new Set(unique(contracts.map((contract) => contract.files())).flat()),
  };
}

/** One blocking finding. */
interface Block {
  commit: string;
  rule: Judged['violation']['rule'];
  paths: string[];
}

function blockOf(commit: string, { violation: { rule, impacts, at } }: Judged): Block {
  return { commit, rule, paths: impacts.length > 0 ? impacts.map(({ pair }) => governingPath(pair)) : [at.path] };
}

/** A witness changes no verdict, and costs more than the rest of its finding. */
function unproved(judged: Judged): Judged {
  return { ...judged, violation: { ...judged.violation, prove: undefined } };
}
