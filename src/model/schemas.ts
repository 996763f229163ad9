import type { Change, Contract } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import { rules } from '../rules/index.js';
import { simpleName } from '../support/words.js';
import type { ContractIndex } from './contract-index.js';
import { routeTowards } from './fields.js';
import { usedAmong } from './shared-types.js';
import { familyName } from './versions.js';

/** The event in a file that a record points to: the one with its name, or else the file's only root. */
export async function schemaAt(index: ContractIndex, path: string, name: string): Promise<Contract | undefined> {
  const contracts = (await index.inFiles([path])).filter(({ codec }) => codec);
  const used = usedAmong(contracts);
  const roots = contracts.filter((contract) => !used.has(contract));
  return (
    contracts.find((contract) => contract.name === name || simpleName(contract.name) === simpleName(name)) ??
    contracts.find((contract) => familyName(contract.name) === familyName(name)) ??
    (roots.length === 1 ? roots[0] : undefined)
  );
}

/** What its messages are written with. An application's message wraps that. */
export function schemaOf(contract: Contract): Contract {
  return contract.payload ?? contract;
}

/** The schema that stands in a registration's own file, and may once have had a file to itself. */
export function heldSchemaOf({ format, path, payload }: Contract): Contract[] {
  return recognisers[format].declares === 'registrations' && payload?.path === path ? [payload] : [];
}

/** Undefined across formats, which no engine can compare. The settings of `path` apply. */
export async function differences(
  index: ContractIndex,
  old: Contract,
  next: Contract,
  path = next.path,
): Promise<Change[] | undefined> {
  if (old.format !== next.format) return undefined;
  return (await recognisers[next.format].engine()).compare(old, next, index.scope(path).options);
}

/** Between what two parties hold of one event, where neither follows from the other. */
export async function differencesOnWire(
  index: ContractIndex,
  old: Contract,
  next: Contract,
  path: string,
): Promise<Change[] | undefined> {
  const changes = await messageDifferences(index, old, next, path);
  return changes?.filter(({ rule }) => !rules[rule].concernsThirdVersion);
}

/** Of two applications only the messages count, not what they do with them. */
async function messageDifferences(
  index: ContractIndex,
  old: Contract,
  next: Contract,
  path: string,
): Promise<Change[] | undefined> {
  const isWrapped = Boolean(old.payload || next.payload);
  if (!isWrapped || (old.format === next.format && old.scope === next.scope))
    return differences(index, old, next, path);
  const [inside, whole = []] = await Promise.all([
    differences(index, schemaOf(old), schemaOf(next), path),
    differences(index, old, next, path),
  ]);
  // As headers are.
  const isBesidePayload = ({ field }: Change): boolean =>
    [old, next].some((each) => field && routeTowards(each, field)[0] && !routeTowards(schemaOf(each), field)[0]);
  return inside && [...inside, ...whole.filter(isBesidePayload)];
}

export async function readsBackward(index: ContractIndex, old: Contract, next: Contract): Promise<boolean> {
  return (await differences(index, old, next))?.every(({ backward }) => backward === 'compatible') ?? false;
}
