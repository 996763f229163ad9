import { CONTRACT_EXTENSIONS } from '../model/contract-index.js';
import { lastValid } from '../model/history/last-valid.js';
import { borrowedFolderOf, type Scope } from '../model/scope.js';
import type { History } from '../sources/comparison.js';
import {
  addressOf,
  isSameRepository,
  keyOf,
  type Link,
  NO_REPOSITORIES,
  type Repositories,
} from '../sources/linked.js';
import { readAll, type Snapshot } from '../sources/snapshot.js';
import { cached, groupBy } from '../support/collections.js';
import { extensionsSpeltBy, matcherOf } from '../support/globs.js';
import { directionsOf, isTransitive } from '../support/modes.js';
import { extensionOf } from '../support/paths.js';
import type { ParsedPolicy } from './parse.js';
import { type PathEntry, POLICY_PATHS, type Policy, type Settings } from './policy.js';
import { defaultPolicy, layered } from './presets.js';

export interface PathSettings extends Settings, Partial<Pick<PathEntry, 'paths' | 'format' | 'role' | 'versioning'>> {
  ignored: boolean;
  /** The rows of `topicFiles` that match. */
  layouts?: Policy['topicFiles'];
}

/** A snapshot's policy, ready to be asked about paths. */
export interface PolicyInForce extends ParsedPolicy {
  settingsFor(path: string): PathSettings;
  /** The entry of `contracts` whose settings apply to it. */
  entryFor(path: string): PathEntry | undefined;
  scope: Scope;
  /** Those of `repositories`, each once, without the repository itself. */
  links: Link[];
}

/** An invalid policy keeps its problems, and has the settings of its last valid state, or else the defaults. */
export async function readPolicy(
  snapshot: Snapshot,
  history?: History,
  repositories: Repositories = NO_REPOSITORIES,
): Promise<PolicyInForce> {
  const parsed = await parsedIn(snapshot);
  const groups = parsed.problems.length > 0 ? [parsed.files.map(({ path }) => path)] : [];
  const [last] = await lastValid(history, groups, async ({ whole }) => {
    const { policy, problems } = await parsedIn(whole);
    return problems.length === 0 ? policy : undefined;
  });
  const policy = last?.state ?? parsed.policy;
  const { records, dualPublish } = policy;
  const settingsFor = withLayouts(settingsByPath(policy), policy.topicFiles);
  const scopes = new Map<PathSettings, ReturnType<Scope>>();
  const scope: Scope = (path) => {
    const settings = settingsFor(path);
    return cached(scopes, settings, () => {
      const { schema, jsonSchema, protobuf, since } = settings.compatibility;
      const { ignored, format, role, versioning, deprecation, paths = [], layouts = [] } = settings;
      const [directions, transitive] = [directionsOf(schema), isTransitive(schema)];
      return {
        ignored,
        format,
        forcedExtensions: paths.flatMap(extensionsSpeltBy),
        layouts,
        role,
        versioning,
        options: { jsonSchema, protobuf },
        directions,
        transitive,
        since,
        deprecation,
        recordsRequired: records.required,
        longestDualPublish: dualPublish.maximumDays,
      };
    });
  };
  const entryFor: PolicyInForce['entryFor'] = (path) =>
    policy.contracts.find(({ paths }) => paths === settingsFor(path).paths);
  return { ...parsed, policy, settingsFor, entryFor, scope, links: await linksOf(policy, repositories) };
}

/** Where a linked repository can hold contracts, records and catalogs. */
function isLikely(path: string): boolean {
  const extension = extensionOf(path);
  return extension === ''
    ? path.endsWith('CODEOWNERS')
    : CONTRACT_EXTENSIONS.includes(extension) && !borrowedFolderOf(path);
}

async function linksOf({ repositories: labels }: Policy, repositories: Repositories): Promise<Link[]> {
  const self = labels.length > 0 ? await repositories.self() : undefined;
  const others = labels.map(addressOf).filter(({ name }) => !isSameRepository(name, self));
  return Array.from(groupBy(others, keyOf).values(), ([address]) => ({
    ...address,
    open: () => repositories.open(address, { isLikely }),
  }));
}

async function parsedIn(snapshot: Snapshot): Promise<ParsedPolicy> {
  const [file] = await readAll(snapshot, POLICY_PATHS);
  return file
    ? (await import('./parse.js')).parsePolicy(snapshot, file)
    : { policy: defaultPolicy, files: [], problems: [] };
}

/** Paths that are alike in settings and rows share one object. */
function withLayouts(settingsFor: PolicyInForce['settingsFor'], rows: Policy['topicFiles']): typeof settingsFor {
  if (rows.length === 0) return settingsFor;
  const matchers = rows.map(({ paths }) => matcherOf(paths));
  const known = new Map<string, PathSettings>();
  const combined = new Map<PathSettings, Map<string, PathSettings>>();
  return (path) =>
    cached(known, path, () => {
      const [settings, matching] = [settingsFor(path), matchers.map((matches) => matches(path))];
      if (!matching.includes(true)) return settings;
      const byRows = cached(combined, settings, () => new Map<string, PathSettings>());
      return cached(byRows, matching.join(), () => ({ ...settings, layouts: rows.filter((_, at) => matching[at]) }));
    });
}

function settingsByPath(policy: Policy): (path: string) => PathSettings {
  const { compatibility, deprecation, rules, ignore, contracts } = policy;
  const general: PathSettings = { compatibility, deprecation, rules, ignored: false };
  if (ignore.length === 0 && contracts.length === 0) return () => general;
  const entries = [
    ...contracts.map((entry) => ({ matches: matcherOf(entry.paths), settings: layered(general, entry) })),
    { matches: matcherOf(ignore), settings: { ...general, paths: ignore, ignored: true } },
  ];
  const onlyRoles = new Set(
    contracts.flatMap(({ paths: _, role, ...rest }, at) =>
      role && Object.keys(rest).length === 0 ? (entries[at]?.settings ?? []) : [],
    ),
  );
  const known = new Map<string, PathSettings>();
  const withRoles = new Map<PathSettings, Map<PathSettings, PathSettings>>();
  return (path) =>
    cached(known, path, () => {
      const matching = entries.filter(({ matches }) => matches(path)).map(({ settings }) => settings);
      // An entry that only gives a role takes no settings away, and one that gives none takes no role away.
      const settings = matching.findLast((each) => !onlyRoles.has(each)) ?? general;
      const cast = matching.findLast(({ role }) => role);
      if (!cast || cast === settings) return settings;
      const casts = cached(withRoles, settings, () => new Map<PathSettings, PathSettings>());
      return cached(casts, cast, () => ({ paths: cast.paths, ...settings, role: cast.role }));
    });
}
