import type { Profile } from '../../changes/lifecycle/ledger.js';
import { findRegistration } from '../../changes/registrations.js';
import type { Problem } from '../../formats/format.js';
import { POLICY_PATHS } from '../../policy/policy.js';
import type { PolicyInForce } from '../../policy/read.js';
import { unique } from '../../support/collections.js';
import { CouldNotCheckError } from '../../support/errors.js';
import { matcherOf } from '../../support/globs.js';
import type { RegistryAccess } from '../registry.js';
import type { Tags } from './fields.js';

/** What a registry adds to an event. */
export interface Registered {
  subject: string;
  owner?: string;
  tags: Tags;
}

export async function askRegistry(
  { policy, files }: PolicyInForce,
  access: RegistryAccess,
  profiles: readonly Profile[],
): Promise<{ registered: Map<Profile, Registered>; problems: Problem[] }> {
  const registered = new Map<Profile, Registered>();
  if (!policy.registry) return { registered, problems: [] };
  try {
    const registry = await access.open(policy.registry);
    await Promise.all(
      profiles.map(async (profile) => {
        const subject = (await findRegistration(registry, profile))?.subject;
        if (!subject) return;
        const { owner, tags } = subject.latest;
        registered.set(profile, { subject: subject.name, owner, tags: tagsBy(tags) });
      }),
    );
    return { registered, problems: [] };
  } catch (error) {
    if (!(error instanceof CouldNotCheckError)) throw error;
    const message = `The registry's owners and tags are missing. ${error.message}`;
    return { registered: new Map(), problems: [{ path: files[0]?.path ?? POLICY_PATHS[0], message }] };
  }
}

/** The registry's wildcards are a glob's, with dots for slashes. */
function tagsBy(patterns: Readonly<Record<string, readonly string[]>>): Tags {
  const asPath = (dotted: string): string => dotted.replaceAll('.', '/');
  const entries = Object.entries(patterns).map(([pattern, tags]) => ({ matches: matcherOf([asPath(pattern)]), tags }));
  return (names) =>
    unique(entries.flatMap(({ matches, tags }) => (names.some((name) => matches(asPath(name))) ? tags : [])));
}
