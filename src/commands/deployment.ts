import { deploymentViolations } from '../checks/deployment.js';
import { mergeByCause } from '../checks/merge.js';
import { findDelta } from '../diff/delta.js';
import { asDeployed } from '../diff/deployment.js';
import { judgeDeployment } from '../policy/deployment/judging.js';
import { POLICY_PATHS } from '../policy/policy.js';
import { type PolicyInForce, readPolicy } from '../policy/read.js';
import { byRole, withoutServices } from '../policy/roles.js';
import { parseUsage } from '../records/consumers/consumer-groups.js';
import { buildReport } from '../report/build.js';
import type { Report } from '../report/report.js';
import { asTrial } from '../report/verdict.js';
import type { Course, Deployment } from '../sources/deployment.js';
import type { Repositories } from '../sources/linked.js';
import { CouldNotCheckError } from '../support/errors.js';
import { code } from '../support/words.js';
import type { GateOptions } from './check.js';
import { withFolders } from './folders.js';
import { linksOf } from './links.js';

/** May the head go out while the base runs? Only the wire and the consumers count: the rest was settled at the merge. */
export async function checkDeployment(deployment: Deployment, options: GateOptions): Promise<Report> {
  const { usage, today } = options;
  const policy = await laterPolicy(deployment, options.repositories);
  const { comparison } = await withFolders(deployment, options, policy.scope);
  const groups = usage && parseUsage(usage);
  const delta = await asDeployed(await findDelta(comparison, policy.scope, today, groups, await linksOf(policy)));
  const asked = delta.pairs.length > 0 ? await deployment.course() : undefined;
  const course: Course = asked ?? { kind: 'unknown' };
  const found = await deploymentViolations(delta, course);
  const violations = mergeByCause(byRole(found, delta, ({ role }) => role)).map(withoutServices);
  // The order of a rollout is advice for a merge. Here it is what was checked.
  const { rollout: _, ...built } = await buildReport(
    delta,
    await judgeDeployment(violations, delta, course, policy),
    policy,
  );
  const { running } = deployment;
  const report = {
    ...built,
    deployment: { ...(running && { running }), ...(asked && { kind: asked.kind }) },
  };
  return policy.policy.enforce ? report : asTrial(report);
}

/** A rollback must not bring back an old list of consumers, nor a release be held to one. */
async function laterPolicy(deployment: Deployment, repositories?: Repositories): Promise<PolicyInForce> {
  const { base, head, changedPaths } = deployment;
  const differs = (paths: readonly string[]): boolean => paths.some((path) => changedPaths.includes(path));
  let policy = differs(POLICY_PATHS) ? undefined : await readPolicy(head, undefined, repositories);
  if (!policy || differs(policy.files.map(({ path }) => path)))
    policy = await readPolicy((await deployment.course()).kind === 'release' ? head : base, undefined, repositories);
  const [problem] = policy.problems;
  if (problem) throw new CouldNotCheckError(`${code(problem.path)} is invalid. ${problem.message}`);
  return policy;
}
