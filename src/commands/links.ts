import type { Links } from '../model/links/linked.js';
import { type PolicyInForce, readPolicy } from '../policy/read.js';
import type { Snapshot } from '../sources/snapshot.js';

/** Undefined where the policy links nothing, and then nothing is loaded for it. */
export async function linksOf(policy: PolicyInForce): Promise<Links | undefined> {
  if (policy.links.length === 0) return undefined;
  const { linkedAmong, openNeighbourhood } = await import('../model/links/open.js');
  const around = openNeighbourhood(policy.links, async (snapshot) => (await policyOfLinked(snapshot, policy)).scope);
  return async (wanted) => linkedAmong(await around(wanted));
}

/** It says how a linked repository's files are to be read. Its own links are never followed. */
export function policyOfLinked(snapshot: Snapshot, own: PolicyInForce): Promise<PolicyInForce> {
  return readPolicy(snapshot, undefined, own.forLinked);
}
