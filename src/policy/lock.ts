// Holds a policy to the locked ones that it extends. A looser setting has no effect, however it got there.
import type { Snapshot } from '../sources/snapshot.js';
import { cached } from '../support/collections.js';
import { type Applied, applied, type PathSettings } from './applied.js';
import { displacedFormats, findLoosenings, type PlacedLoosening } from './differences.js';
import { type Loosening, levelsHeldTo, loosenedForPath, loosenedOverall } from './loosening.js';
import type { Lock } from './parse.js';
import type { Policy } from './policy.js';
import { narrowedTopicFiles } from './topic-files.js';

export interface Held extends Applied {
  /** The settings that are looser than a lock, and so have no effect. */
  breaches(snapshot: Snapshot): Promise<PlacedLoosening[]>;
}

/** `locks` has the nearest first. Each is held to those beyond it. */
export async function heldTo(locks: readonly Lock[], written: Applied, snapshot: Snapshot): Promise<Held> {
  const [nearest, ...beyond] = locks;
  if (!nearest) return { ...written, breaches: async () => [] };
  const floor = await heldTo(beyond, applied(nearest.policy), snapshot);
  const own = { ...written, policy: withRegistryFree(written.policy, floor.policy) };
  const misread = await misreadFiles(snapshot, floor, own);

  const known = new Map<PathSettings, Map<PathSettings, Map<boolean, PathSettings>>>();
  const settingsFor = (path: string): PathSettings => {
    const [least, settings, isMisread] = [floor.settingsFor(path), written.settingsFor(path), misread.has(path)];
    const byFloor = cached(known, settings, () => new Map<PathSettings, Map<boolean, PathSettings>>());
    return cached(
      cached(byFloor, least, () => new Map<boolean, PathSettings>()),
      isMisread,
      () => heldForPath(least, isMisread ? { ...settings, format: least.format, layouts: least.layouts } : settings),
    );
  };
  const general = heldForPath({ ...floor.policy, ignored: false }, { ...written.policy, ignored: false });
  const { compatibility, deprecation, rules } = general;
  const overall = restored(written.policy, floor.policy, loosenedOverall(floor.policy, own.policy));
  return {
    ...applied({ ...overall, compatibility, deprecation, rules }, settingsFor),
    breaches: async (files) => [
      ...(await findLoosenings(files, floor, own)),
      ...(await narrowedTopicFiles(files, floor, own)),
    ],
  };
}

/** A registry only adds versions to be held to, so where the lock names none, any will do. */
function withRegistryFree(policy: Policy, floor: Policy): Policy {
  return floor.registry ? policy : { ...policy, registry: undefined };
}

/** The files whose contracts a `format` or a row of `topicFiles` would hide, which only their content tells. */
async function misreadFiles(snapshot: Snapshot, floor: Applied, own: Applied): Promise<Set<string>> {
  // `ignore` has no effect, so it must not excuse them.
  const judging = applied({ ...own.policy, ignore: [] });
  const [formats, topics] = await Promise.all([
    own.policy.contracts.some(({ format }) => format)
      ? displacedFormats(snapshot, floor, judging)
      : new Map<string, unknown>(),
    narrowedTopicFiles(snapshot, floor, judging),
  ]);
  return new Set([...formats.keys(), ...topics.flatMap(({ paths }) => paths)]);
}

function heldForPath(floor: PathSettings, written: PathSettings): PathSettings {
  if (floor.ignored) return written;
  // The globs of a forced format also say which extensions it reads.
  const own = { ...written, ignored: false, paths: floor.format ? floor.paths : written.paths };
  const loosenings = loosenedForPath(floor, own);
  const others = loosenings.filter(({ setting }) => !setting.startsWith('rules.'));
  const rules = others.length < loosenings.length ? levelsHeldTo(floor, own) : own.rules;
  return { ...restored(own, floor, others), rules };
}

/** With the floor's value at each setting that is looser. */
function restored<Value extends object>(own: Value, floor: Value, loosenings: readonly Loosening[]): Value {
  type Section = Record<string, unknown>;
  const copy = (to: Section, from: Section, [key = '', ...rest]: string[]): Section => ({
    ...to,
    [key]: rest.length > 0 ? copy(to[key] as Section, from[key] as Section, rest) : from[key],
  });
  return loosenings.reduce(
    (held, { setting }) => copy(held, floor as Section, setting.split('.')),
    own as Section,
  ) as Value;
}
