import type { Impact, Violation } from '../../checks/violation.js';
import { mayFail } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import type { Lineage } from '../../diff/earlier-versions.js';
import type { FindRecent } from '../../diff/recent-versions.js';
import { familyOf } from '../../model/identity.js';
import { rules } from '../../rules/index.js';
import type { ExemptionKind } from '../../rules/rule.js';
import { experimentalExemption } from './experimental.js';
import { ruleOnFieldRemoval, ruleOnOldName } from './field-removal.js';
import { majorMigration, topicMigration } from './migration.js';
import { preparationExemption } from './preparation.js';
import { ruleOnRetirement } from './retirement.js';
import type { Case, Exemption, Remedy, Ruling } from './ruling.js';
import { upcasterExemption } from './upcaster.js';

const FORWARD_ONLY =
  'The upcaster takes care of old messages, but not of consumers on the old schema. Move those first, then have the change approved; or publish it as a new major version.';

const RULINGS: Record<Exclude<ExemptionKind, 'nothing'>, (each: Case) => Ruling | Promise<Ruling>> = {
  sunset: ruleOnFieldRemoval,
  preparation: (each) => ({ exemption: preparationExemption(each) }),
  retirement: ruleOnRetirement,
  'major-migration': async (each) => ({ exemption: await majorMigration(each) }),
  'topic-migration': (each) => ({ exemption: topicMigration(each) }),
  'experimental-edits'({ impact, was }) {
    const all = impact.pair.changes
      .filter(({ backward }) => backward !== 'compatible')
      .map((change) => experimentalExemption(change, change, was));
    return { exemption: all.every(Boolean) ? all[0] : undefined };
  },
};

export interface Rulings {
  exemptionOf(impact: Impact): Exemption | undefined;
  /** Undefined where the violation's own fix stands. */
  remedy(blocks: boolean): Remedy | undefined;
}

/** What the repository exempts of one violation. It is worked out ahead, since an upcaster has to be run before it counts. */
export async function ruleOn(
  delta: Delta,
  violation: Violation,
  lineages: readonly Lineage[],
  recent: FindRecent,
): Promise<Rulings> {
  const rulings = new Map<Impact, Ruling>();
  const deciding = mayBeExempt(violation) ? decidingImpacts(violation) : [];
  for (const impact of deciding) {
    const { was } = impact.pair;
    if (was) rulings.set(impact, await ruleOnCase({ delta, violation, impact, was, recent }, lineages));
  }
  const all = [...rulings.values()];
  // A shared type has no readers of its own. Each of its events is judged too, and the hardest judgement holds.
  const ofShared = deciding[0] && rulings.get(deciding[0]);
  const decides = new Set(deciding);
  return {
    exemptionOf: (impact) => (decides.has(impact) ? rulings.get(impact) : ofShared)?.exemption,
    remedy(blocks) {
      const { edit, restore, record } = violation;
      const exemptions = all.map(({ exemption }) => exemption);
      if (all.length === 0) return undefined;
      if (!blocks)
        return exemptions.every((each) => each && !each.backwardOnly) ? { checklist: all[0]?.checklist } : undefined;
      if (exemptions.every((each) => each?.backwardOnly)) return { fix: FORWARD_ONLY };
      const { refusal, checklist } =
        all.find((each) => each.refusal && !each.exemption) ?? all.find((each) => each.refusal) ?? {};
      return refusal && { edit, restore, record, checklist, ...refusal() };
    },
  };
}

function mayBeExempt({ rule, impacts }: Violation): boolean {
  const { floor, fixed, exemptBy } = rules[rule];
  return !fixed && exemptBy !== 'nothing' && (floor === 'dangerous' || floor === 'breaking' || impacts.some(mayFail));
}

export function decidingImpacts({ impacts }: Violation): Impact[] {
  const roots = impacts.filter(({ pair }) => pair.isEvent || familyOf(pair.contract.kind) !== 'schema');
  // A type in a stable package does not become free because only alpha packages use it.
  return roots.some(({ pair }) => !pair.before?.experimental) ? roots : impacts;
}

async function ruleOnCase(each: Case, lineages: readonly Lineage[]): Promise<Ruling> {
  const { delta, violation, impact, was } = each;
  const experimental = experimentalExemption(violation, impact, was);
  if (experimental) return { exemption: experimental };
  const { exemptBy = 'nothing', outsideMode } = rules[violation.rule];
  const ruling = exemptBy === 'nothing' ? {} : await RULINGS[exemptBy](each);
  const failsReplay = !outsideMode && (impact.backward ?? 'compatible') !== 'compatible';
  // An earlier version, which lacks the new field, sees a rename where the base sees the old one removed.
  if (violation.version && !failsReplay) return (await ruleOnOldName(each)) ?? ruling;
  if (ruling.exemption || !failsReplay || !delta.head.records.some(({ kind }) => kind === 'upcaster')) return ruling;
  const versions = lineages.flatMap((lineage) => (lineage.pair === impact.pair ? lineage.versions : []));
  const upcast = await upcasterExemption(
    each,
    versions.find(({ label }) => label === violation.version)?.contract ?? was.contract,
  );
  return (upcast && (await ruleOnOldName(each))) ?? { ...ruling, exemption: upcast };
}
