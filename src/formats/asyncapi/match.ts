// Which channel and message became which. Keys and titles are not on the wire, so addresses and content decide.
import { cached, unique } from '../../support/collections.js';
import { byNearness } from '../../support/paths.js';
import { shapeOf } from '../addresses.js';
import type { Application, Channel, Definition, Message, Placement } from './model.js';
import { mostAlike, Pairing } from './pairing.js';

/** Old to new, between two versions of one document. */
export interface Alignment {
  channels: Map<Channel, Channel>;
  placements: Map<Placement, Placement>;
  messages: Map<Message, Message>;
}

export function matchAcrossDocuments<Own extends Channel | Message>(
  before: readonly Own[],
  after: readonly Own[],
): Map<Own, Own> {
  const applicationsOf = (contracts: readonly Own[]): Application[] =>
    unique(contracts.map((each) => each.application));
  const nearest = <Item extends { path: string }>(old: Item, free: Item[]): Item | undefined =>
    byNearness(old.path, free, ({ path }) => path)[0];
  const applications = new Pairing(applicationsOf(before), applicationsOf(after))
    .by(({ path, identity }) => `${path}\0${identity}`)
    .by(({ path }) => path)
    .by((each) => [each.identity, ...namesIn(each)].join('\0'), nearest)
    .by(({ identity }) => identity, nearest)
    .by(({ title }) => title, nearest)
    .by((each) => namesIn(each).join('\0') || undefined, nearest)
    .by(
      () => '',
      (old, free) => mostAlike(old, free, namesIn, 0.5),
    );

  const contracts = new Pairing<Channel | Message>(
    before,
    after,
    (old, next) => applications.pairs.get(old.application) !== next.application,
  );
  for (const [old, next] of applications.pairs) {
    const { channels, messages } = align(old, next);
    for (const [was, is] of [...channels, ...messages]) contracts.add(was, is);
  }
  // What is left may have gone to another document.
  contracts.by(
    (each) => [each.kind, shapeOf(each.name), ...(each.topics ?? []).map(shapeOf).sort()].join('\0'),
    nearest,
  );
  return contracts.pairs as Map<Own, Own>;
}

function namesIn({ channels, messages }: Application): string[] {
  return (channels.length > 0 ? channels.map(({ name }) => name) : [...messages.keys()]).sort();
}

const alignments = new WeakMap<Application, WeakMap<Application, Alignment>>();

export function align(before: Application, after: Application): Alignment {
  return cached(
    cached(alignments, before, () => new WeakMap()),
    after,
    () => {
      const channels = alignChannels(before, after);
      const placements = new Map(Array.from(channels).flatMap(([old, next]) => [...alignPlacements(old, next)]));
      return { channels, placements, messages: alignMessages(before, after, placements) };
    },
  );
}

function alignChannels(before: Application, after: Application): Map<Channel, Channel> {
  const carrying =
    (signOf: (placement: Placement) => string | undefined) =>
    ({ placements }: Channel): string | undefined => {
      const signs = placements.map(signOf);
      return signs.length > 0 && signs.every(Boolean) ? signs.sort().join('\n') : undefined;
    };
  return new Pairing(before.channels, after.channels)
    .by(({ name }) => shapeOf(name))
    .by(({ key }) => key)
    .by(carrying((each) => each.definition.name && `${rolesOf(each)} ${each.definition.name}`))
    .by(carrying((each) => (each.definition.name ? undefined : contentWithRoles(each)))).pairs;
}

const isNamed = ({ definitions }: Message): boolean => definitions[0].name !== undefined;
const rolesOf = ({ sends, receives }: Placement): string => `${sends} ${receives}`;
const fieldNames = ({ payload }: Definition): string[] =>
  payload?.read?.contract.fields().map(({ name }) => name) ?? [];
const contentOf = ({ payload, headers }: Definition): string | undefined =>
  payload && `${payload.text()}\n${headers?.text()}`;
const contentWithRoles = (each: Placement): string | undefined =>
  contentOf(each.definition) && `${rolesOf(each)} ${contentOf(each.definition)}`;

export function alignPlacements(before: Channel, after: Channel): Map<Placement, Placement> {
  const [unknown] = after.opaque ? after.placements : [];
  if (unknown) return new Map(before.placements.map((old) => [old, unknown]));
  const isNameless = ({ message, definition }: Placement): boolean => !isNamed(message) || definition.opaque;
  const soleNameless = (old: Placement, [next, ...others]: Placement[]): Placement | undefined =>
    next && others.length === 0 && (isNameless(old) || isNameless(next)) ? next : undefined;
  // With no name to tell otherwise, any shared field is a sign.
  const sharingFields = (old: Placement, free: Placement[]): Placement | undefined =>
    mostAlike(old, free, ({ definition }) => fieldNames(definition), isNameless(old) ? 0 : 0.5);
  return new Pairing(before.placements, after.placements, mayBecome)
    .by(({ message }) => (isNamed(message) ? message.name : undefined))
    .by(contentWithRoles)
    .by(({ definition }) => definition.payload?.text())
    .by(({ definition }) => definition.payload?.name)
    .by(({ key, definition }) => (definition.name ? key : undefined))
    .by(rolesOf, sharingFields)
    .by(({ definition }) => (definition.payload ? undefined : ''))
    .by(rolesOf, soleNameless)
    .by(() => '', soleNameless).pairs;
}

/** A message that lives on under its name has not become another one here, unless a copy was split off from it. */
function mayBecome(old: Placement, next: Placement): boolean {
  if (old.message.name === next.message.name || !isNamed(old.message)) return true;
  const same = next.channel.application.messages.get(old.message.name);
  if (!same) return true;
  const wasOn = new Set(old.message.channels?.map(({ name }) => name));
  const wentElsewhere = same.channels?.some(({ name }) => !wasOn.has(name));
  return !wentElsewhere && !old.channel.application.messages.has(next.message.name);
}

function alignMessages(
  before: Application,
  after: Application,
  placements: ReadonlyMap<Placement, Placement>,
): Map<Message, Message> {
  const pairing = new Pairing([...before.messages.values()], [...after.messages.values()]);
  for (const old of before.messages.values()) {
    const namesake = after.messages.get(old.name);
    const [inItsPlace] = old.placements.flatMap((placement) => placements.get(placement)?.message ?? []);
    const next = isNamed(old) ? (namesake ?? inItsPlace) : inItsPlace;
    if (next) pairing.add(old, next);
  }
  // Off its channel, a message with no name of its own is known by its payload, and so is a library's under a new key.
  const isLoose = (message: Message): boolean => !isNamed(message) || message.placements.length === 0;
  return pairing
    .by((each) => (isLoose(each) ? contentOf(each.definitions[0]) : undefined))
    .by((each) => (each.definitions[0].payload?.name === each.name ? each.name : undefined)).pairs;
}
