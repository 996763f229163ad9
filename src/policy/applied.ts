import type { Scope } from '../model/scope.js';
import { cached } from '../support/collections.js';
import { extensionsSpeltBy, matcherOf } from '../support/globs.js';
import { directionsOf, isTransitive } from '../support/modes.js';
import type { PathEntry, Policy, Settings } from './policy.js';
import { layered } from './presets.js';

export interface PathSettings extends Settings, Partial<Pick<PathEntry, 'paths' | 'format' | 'role' | 'versioning'>> {
  ignored: boolean;
  /** The rows of `topicFiles` that match. */
  layouts?: Policy['topicFiles'];
}

/** A policy, ready to be asked about paths. */
export interface Applied {
  policy: Policy;
  settingsFor(path: string): PathSettings;
  /** The entry of `contracts` whose settings apply to it. */
  entryFor(path: string): PathEntry | undefined;
  scope: Scope;
}

export function applied(policy: Policy, settingsFor = withLayouts(settingsByPath(policy), policy.topicFiles)): Applied {
  const { records, dualPublish } = policy;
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
  const entryFor: Applied['entryFor'] = (path) =>
    policy.contracts.find(({ paths }) => paths === settingsFor(path).paths);
  return { policy, settingsFor, entryFor, scope };
}

/** Paths that are alike in settings and rows share one object. */
function withLayouts(settingsFor: Applied['settingsFor'], rows: Policy['topicFiles']): typeof settingsFor {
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
