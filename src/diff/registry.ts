// What a pull request does to the subjects in a schema registry.
import type { Change, Contract, Refusal } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { firstDifference } from '../formats/keys.js';
import type { ContractIndex } from '../model/contract-index.js';
import { isFixtureFile } from '../model/fixtures.js';
import type { EarlierVersion } from '../model/history/git-versions.js';
import { keyOf } from '../model/identity.js';
import {
  findRegistration,
  type Registered,
  type Registration,
  type Search,
  statedSubject,
} from '../model/registrations.js';
import type { Scope } from '../model/scope.js';
import type { Registry } from '../sources/registry.js';
import { unique } from '../support/collections.js';
import { directionsOf, isTransitive, MODES, type Mode } from '../support/modes.js';
import { DIRECTIONS, type Direction } from '../support/vocabulary.js';
import { type Addition, type ContractChange, changesBetween, governingPath, isCopy, isIntroduced } from './change.js';
import type { Delta } from './delta.js';
import type { Lineage } from './earlier-versions.js';

export interface RegistryView {
  lookups: Map<ContractChange, Lookup>;
  /** The registered versions, as more history. */
  lineages: Lineage[];
  /** Set when the registry could not be asked. */
  outage?: { pairs: readonly ContractChange[]; cause: string; fix: string };
}

/** What the registry holds of one contract. */
export interface Lookup {
  /** The names that were asked for, in order. */
  tried: string[];
  /** The subject that its record states, where the registry should have it and does not. */
  missingSubject?: string;
  found?: Found;
}

export interface Found {
  registration: Registration;
  /** The versions that the policy holds the change to, newest first. */
  due: Registered[];
  /** From the latest version to the base's. Empty when the pull request brings git in line. */
  drift: Change[];
  admission: Admission;
}

/** What the registry would say to the head's schema. */
export type Admission =
  | { answer: 'accepted' | 'disabled' | 'unknown-mode' }
  | {
      answer: 'refused';
      mode: Mode;
      against: string;
      refusal: Refusal;
      /** The first edit that really breaks the mode. A registry can also refuse where there is none. */
      breach?: Refusal;
    };

/** The pairs on which the registry has a bearing. Nothing else is asked about. */
export async function registeredPairs({ pairs, head }: Delta): Promise<Addition[]> {
  const registered = new Set(
    pairs.flatMap(({ after }) => (after?.subject && after.payload ? keyOf(after.payload) : [])),
  );
  const chosen = pairs.map(async (pair): Promise<Addition[]> => {
    // A file that a host registers is asked about through the host, which knows its subject.
    if (registered.has(keyOf(pair.contract)) && pair.is && !statedSubject(pair.is)) return [];
    if (!pair.is || !pair.after.codec || pair.after.kind === 'type') return [];
    // The subject is its producer's.
    if (isCopy(pair)) return [];
    if (pair.role === 'fixture' && (await hasRealNamesake(head.index, pair.after))) return [];
    if (pair.relation !== 'edited' || pair.changes.length > 0) return [pair];
    if (statedSubject(pair.was) !== statedSubject(pair.is)) return [pair];
    // Confluent can refuse what no reader notices, such as the removal of another message from the file.
    const before = schemaOf(pair.before);
    if (before.format !== schemaOf(pair.after).format || (await isSameSchema(before, pair))) return [];
    return (await refusalOf(before, pair, DIRECTIONS, false)) ? [pair] : [];
  });
  return (await Promise.all(chosen)).flat();
}

/** A subject of that name is the real contract's, and not its copy's in a test. */
async function hasRealNamesake(index: ContractIndex, { name }: Contract): Promise<boolean> {
  const namesakes = await index.named([name]);
  return (await Promise.all(namesakes.map((each) => isFixtureFile(index, each)))).includes(false);
}

export async function lookUp(registry: Registry, pairs: readonly Addition[], scope: Scope): Promise<RegistryView> {
  const lookups = new Map(
    await Promise.all(pairs.map(async (pair) => [pair, await lookupOf(registry, pair, scope)] as const)),
  );
  const lineages = Array.from(lookups).flatMap(([pair, { found }]): Lineage[] => {
    const { directions } = scope(governingPath(pair));
    return found && pair.relation !== 'next-major'
      ? [{ pair, versions: readable(found.due), directions, complete: true }]
      : [];
  });
  return { lookups, lineages };
}

async function lookupOf(registry: Registry, pair: Addition, scope: Scope): Promise<Lookup> {
  const stated = statedSubject(pair.is);
  // The base's records come first, so that an edit cannot step out of a subject's history.
  const was = pair.relation !== 'next-major' && pair.changes.length > 0 ? pair.was : undefined;
  const onBase = was && (await findRegistration(registry, was));
  const isSettled = onBase?.registration && (!stated || stated === onBase.registration.subject.name);
  const onHead = isSettled ? undefined : await findRegistration(registry, pair.is);
  const searches: Search[] = [onBase ?? [], onHead ?? []].flat();
  const registration = onBase?.registration ?? onHead?.registration;
  return {
    tried: unique(searches.flatMap(({ tried }) => tried)),
    // A new contract is registered only after the merge.
    missingSubject: onHead && !onHead.registration && !isIntroduced(pair) ? stated : undefined,
    found: registration && (await compared(pair, registration, scope)),
  };
}

async function compared(pair: Addition, registration: Registration, scope: Scope): Promise<Found> {
  const { directions, transitive, since = '' } = scope(governingPath(pair));
  const { latest } = registration;
  const all = transitive ? [latest, ...(await registration.earlier())] : [latest];
  // A version is replaced on the day that the next one is registered.
  const due = all.filter((_, index) => (all[index - 1]?.version.registeredOn ?? since) >= since);
  return {
    registration,
    due: directions.length > 0 ? due : [],
    drift: await driftOf(pair, latest, scope),
    admission: await admissionOf(pair, registration, scope),
  };
}

function readable(versions: readonly Registered[]): EarlierVersion[] {
  return versions.flatMap(({ label, contract }) => (contract ? [{ label, contract }] : []));
}

async function driftOf(pair: Addition, { contract }: Registered, scope: Scope): Promise<Change[]> {
  if (!contract || !pair.before || pair.relation === 'next-major') return [];
  const [toBase = [], toHead = []] = await Promise.all(
    [pair.before, pair.contract].map((side) => changesBetween(contract, side, scope, pair)),
  );
  return toHead.length > 0 ? toBase : [];
}

async function admissionOf(pair: Addition, registration: Registration, scope: Scope): Promise<Admission> {
  const { subject, latest, earlier } = registration;
  const { mode: setting, rules, isLenient = false } = await subject.compatibility();
  const mode = MODES.find((each) => each === (setting ?? 'none'));
  let admission: Admission = { answer: setting === 'disabled' ? 'disabled' : 'unknown-mode' };
  if (mode) {
    const versions = readable([latest, ...(isTransitive(mode) ? await earlier() : [])]);
    const breachOf = (old: Contract): Promise<Change | undefined> => firstBreach(old, pair, directionsOf(mode), scope);
    // Where a registry's rules are not published, it is taken to refuse what breaks.
    const refused = await firstAmong(versions, (old) =>
      rules ? refusalOf(old, pair, directionsOf(mode), isLenient) : breachOf(old),
    );
    const breach = refused && (await firstAmong(versions, breachOf))?.found;
    admission = refused
      ? { answer: 'refused', mode, against: refused.label, refusal: refused.found, breach }
      : { answer: 'accepted' };
  }
  const isAccepted = admission.answer === 'accepted' || (await isRegistered(pair, registration, !mode, scope));
  return isAccepted ? { answer: 'accepted' } : admission;
}

/** A registry answers with the id that it has, and checks nothing. `byMeaning` overlooks how a serializer prints it. */
async function isRegistered(pair: Addition, found: Registration, byMeaning: boolean, scope: Scope): Promise<boolean> {
  const { contract: latest } = found.latest;
  if (byMeaning && latest && (await changesBetween(latest, pair.contract, scope, pair)).length === 0) return true;
  const versions = readable([found.latest, ...(await found.earlier())]);
  return (await Promise.all(versions.map(({ contract }) => isSameSchema(contract, pair)))).includes(true);
}

const schemaOf = (contract: Contract): Contract => contract.payload ?? contract;

async function isSameSchema(old: Contract, { contract }: Addition): Promise<boolean> {
  const { registry } = await formatOf(old).engine();
  return !registry || !firstDifference(registry.canonicalForm(old), registry.canonicalForm(schemaOf(contract)));
}

async function firstAmong(
  versions: readonly EarlierVersion[],
  find: (old: Contract) => Promise<Refusal | undefined>,
): Promise<{ label: string; found: Refusal } | undefined> {
  for (const { label, contract } of versions) {
    const found = await find(contract);
    if (found) return { label, found };
  }
  return undefined;
}

/** By Confluent's rules. */
async function refusalOf(
  old: Contract,
  { contract }: Addition,
  directions: readonly Direction[],
  isLenient: boolean,
): Promise<Refusal | undefined> {
  const { registry } = await formatOf(old).engine();
  return directions
    .map((direction) => registry?.refusal(old, schemaOf(contract), { direction, isLenient }))
    .find(Boolean);
}

/** As registries see it: plain set inclusion, Protobuf by its bytes, and misreads pass. */
async function firstBreach(
  old: Contract,
  pair: Addition,
  directions: readonly Direction[],
  scope: Scope,
): Promise<Change | undefined> {
  const changes = await changesBetween(old, pair.contract, scope, pair, { jsonSchema: 'strict', protobuf: 'binary' });
  return changes.find((change) => directions.some((direction) => change[direction] === 'incompatible'));
}
