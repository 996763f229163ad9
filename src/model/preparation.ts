// The edit that lets readers do without a field, made at the start of its notice.
import type { Contract, Requirement } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { audienceOf } from './audience.js';
import type { ContractIndex } from './contract-index.js';
import type { Route } from './fields.js';
import type { Resource } from './resource.js';
import { isExperimental } from './resource.js';
import { isSpared } from './survival.js';
import { seriesAround, versionOfPath } from './versions.js';

/** Undefined where the field can go at its sunset as it is. */
export async function preparationFor(resource: Resource, route: Route): Promise<Requirement | undefined> {
  const { contract, repository } = resource;
  const requirement = route.at(-1)?.requirement?.();
  const owesNotice = resource.role === 'event' && repository.index.scope(contract.path).deprecation.required;
  if (!requirement || !owesNotice || isExperimental(resource, route)) return undefined;
  if (await isSpared({ resource, route, audience: await audienceOf(resource) })) return undefined;
  if (await isRelease(contract, repository.index)) return { remedy: `${requirement.remedy} in the next version` };
  return requirement;
}

/** One numbered file among a contract's revisions, which is followed by the next and never edited. */
async function isRelease(contract: Contract, index: ContractIndex): Promise<boolean> {
  if (versionOfPath(contract.path)?.major) return true;
  return formatOf(contract).countsRevisions && (await seriesAround(index, contract)).earlier.length > 0;
}
