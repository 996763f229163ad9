import type { Links } from '../model/links/linked.js';
import type { Scope } from '../model/scope.js';
import { type PolicyInForce, readPolicy } from '../policy/read.js';
import type { Snapshot } from '../sources/snapshot.js';

/** Undefined where the policy links nothing, and then nothing is loaded for it. */
export async function linksOf(policy: PolicyInForce): Promise<Links | undefined> {
  if (policy.links.length === 0) return undefined;
  const scopeOf = async (snapshot: Snapshot): Promise<Scope> => (await readPolicy(snapshot)).scope;
  return (await import('../model/links/open.js')).openLinks(policy.links, scopeOf);
}
