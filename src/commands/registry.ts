import type { Delta } from '../diff/delta.js';
import { lookUp, type RegistryView, registeredPairs } from '../diff/registry.js';
import type { Registry, RegistrySettings } from '../sources/registry.js';
import { cached, lazy } from '../support/collections.js';
import { CouldNotCheckError } from '../support/errors.js';

/** A door's way to the network. */
export interface RegistryAccess {
  open(settings: RegistrySettings): Promise<Registry>;
  /** The run has no secrets, as on a fork. A registry that cannot be read is then a finding, so that it has a way out. */
  withoutSecrets?: boolean;
  /** Told why the registry could not be read. The door then says "could not check", unless the finding is approved. */
  onOutage?(cause: string): void;
}

const opened = new WeakMap<RegistryAccess, Promise<Registry>>();

/** A change is judged again for its edits, and that sends no request twice. */
function askedOnce(registry: Registry): Registry {
  const subjects = new Map<string, ReturnType<Registry['subject']>>();
  const ask: Registry['subject'] = async (name) => {
    const subject = await registry.subject(name);
    return (
      subject && {
        ...subject,
        compatibility: lazy(() => subject.compatibility()),
        earlier: lazy(() => subject.earlier()),
      }
    );
  };
  return {
    subject: (name) => cached(subjects, name, () => ask(name)),
    valueSubjects: (topic) => registry.valueSubjects(topic),
  };
}

export async function consultRegistry(
  settings: RegistrySettings,
  delta: Delta,
  access?: RegistryAccess,
): Promise<RegistryView> {
  const pairs = await registeredPairs(delta);
  const unchecked = (cause: string, fix: string): RegistryView => ({
    lookups: new Map(),
    lineages: [],
    outage: { pairs, cause, fix },
  });
  if (!access || pairs.length === 0) {
    return unchecked(
      'The policy names a registry, and this comparison uses no network.',
      'Run `evolvent check`, which reads the registry.',
    );
  }
  try {
    return await lookUp(await cached(opened, access, () => access.open(settings).then(askedOnce)), pairs, delta.scope);
  } catch (error) {
    if (!(error instanceof CouldNotCheckError)) throw error;
    if (!access.withoutSecrets) {
      if (!access.onOutage) throw error;
      access.onOutage(error.message);
      return unchecked(error.message, 'Check again once the registry can be read, or override this if it cannot wait.');
    }
    return unchecked(
      'A pull request from a fork or from Dependabot gets no secrets, and the registry could not be read without them.',
      "A maintainer runs `evolvent check --head` on this pull request's commit with the registry's credentials, then approves; or pushes the commit to a branch of this repository.",
    );
  }
}
