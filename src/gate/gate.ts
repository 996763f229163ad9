import { adviceFacts } from '../changes/advice/advice.js';
import { contractFacts } from '../changes/contract-facts.js';
import { findLineages } from '../changes/earlier-versions.js';
import { withEnvelopes } from '../changes/envelope-facts.js';
import { type Fact, mergeAlike } from '../changes/fact.js';
import { withHistory } from '../changes/history-facts.js';
import { audienceOf } from '../changes/lifecycle/audience.js';
import { findLifecycle, type Lifecycle, type Terms } from '../changes/lifecycle/lifecycle.js';
import { lifecycleFacts } from '../changes/lifecycle/record-facts.js';
import { findReverts } from '../changes/reverts.js';
import { type Grounds, judge } from '../policy/judge.js';
import { looserHomeFacts, policyFacts } from '../policy/policy-facts.js';
import { type PolicyInForce, readPolicy } from '../policy/read.js';
import { findSanctions, type Sanctions } from '../policy/sanctions/index.js';
import { parseUsage, type UsageText } from '../records/sources/consumer-groups.js';
import { buildReport } from '../report/build.js';
import type { JudgedFact } from '../report/findings.js';
import type { Report } from '../report/report.js';
import { rules } from '../rules/index.js';
import type { Comparison } from '../snapshots/comparison.js';
import { unique } from '../support/collections.js';
import type { Day } from '../support/days.js';
import type { RegistryAccess } from './registry.js';

export interface GateOptions {
  today: Day;
  usage?: UsageText;
  /** Absent where there is no network. */
  registry?: RegistryAccess;
}

/** The whole check, behind every door. It reads only through the comparison, and never asks the time. */
export async function runGate(comparison: Comparison, options: GateOptions): Promise<Report> {
  const { usage, today } = options;
  const policy = await readPolicy(comparison.base);
  const lifecycle = await findLifecycle(comparison, policy.scope, termsOf(policy, today), usage && parseUsage(usage));
  const { changeSet } = lifecycle;
  const settings = policy.policy.registry;
  const [ofContracts, ofRecords, inRepository, ofPolicy, registered] = await Promise.all([
    contractFacts(changeSet),
    lifecycleFacts(lifecycle),
    findLineages(changeSet, comparison.history),
    policyFacts(comparison, policy),
    settings &&
      import('./registry.js').then(({ consultRegistry }) => consultRegistry(settings, lifecycle, options.registry)),
  ]);
  const lineages = [...inRepository, ...(registered?.lineages ?? [])];
  const merged = mergeAlike([
    ...(await withHistory(ofContracts, lineages, policy.scope)),
    ...ofRecords,
    ...ofPolicy,
    ...(registered?.facts ?? []),
    ...looserHomeFacts(changeSet.pairs, policy),
  ]);
  const advice = await adviceFacts(
    lifecycle,
    comparison.changedPaths,
    (pair, path) => registered?.registrations.get(pair)?.tags(path) ?? [],
  );
  const facts = [...(await withEnvelopes(merged, lifecycle)), ...advice];
  const sanctions = await findSanctions(lifecycle, facts, lineages);
  const grounds = { settingsFor: policy.settingsFor, coverOf: sanctions.coverOf };
  const judged = await judgeAll(facts, grounds, comparison, today);
  return buildReport(
    changeSet,
    withoutEchoes(judged).map((each) => explained(each, lifecycle, sanctions)),
    policy,
    registered?.registrations,
  );
}

/** That the registry would reject a change is news only where the policy does not. */
function withoutEchoes(judged: readonly JudgedFact[]): JudgedFact[] {
  const breaks = judged.filter(({ judgement }) => judgement.needs === 'override');
  const broken = new Set(breaks.flatMap(({ fact }) => fact.reaches.map(({ pair }) => pair)));
  return judged.filter(
    ({ fact }) => fact.rule !== 'registry-would-reject' || !fact.reaches.every(({ pair }) => broken.has(pair)),
  );
}

export function termsOf({ policy, settingsFor }: PolicyInForce, today: Day): Terms {
  return {
    today,
    longestDualPublish: policy.dualPublish.maximumDays,
    recordsRequired: policy.records.required,
    deprecationFor: (path) => settingsFor(path).deprecation,
  };
}

function explained({ fact, judgement }: JudgedFact, lifecycle: Lifecycle, sanctions: Sanctions): JudgedFact {
  return { fact: sanctions.retold(fact, judgement.blocking), judgement, audience: audienceOf(lifecycle, fact) };
}

/** Looking for a revert costs a walk of the history, so only a break that would block pays for it. */
async function judgeAll(
  facts: readonly Fact[],
  grounds: Grounds,
  comparison: Comparison,
  today: Day,
): Promise<JudgedFact[]> {
  const judgeWith = (fact: Fact, isRevert: boolean): JudgedFact[] => {
    const judgement = judge(fact, grounds, isRevert);
    return judgement ? [{ fact, judgement }] : [];
  };
  const judged = facts.flatMap((fact) => judgeWith(fact, false));
  const isBreak = ({ fact, judgement }: JudgedFact): boolean =>
    judgement.needs === 'override' && !rules[fact.rule].fixed;
  const reverts = await findReverts(comparison, unique(judged.filter(isBreak).map(({ fact }) => fact.at.path)), today);
  return judged.flatMap((each) => {
    const revert = isBreak(each) ? reverts.get(each.fact.at.path) : undefined;
    if (!revert) return [each];
    const message = `${each.fact.message} This exactly reverts commit ${revert.commit.slice(0, 7)} of ${revert.mergedOn}.`;
    const fix = 'Check what was published since that commit, then have the revert reviewed.';
    return judgeWith({ ...each.fact, message, fix, edit: undefined, record: undefined, checklist: undefined }, true);
  });
}
