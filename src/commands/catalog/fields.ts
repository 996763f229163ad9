import type { Field } from '../../formats/format.js';
import { pathOf, type Route } from '../../model/fields.js';
import type { Lifecycle } from '../../model/lifecycle.js';
import { inlineTags, type Tags } from '../../model/registry-tags.js';
import type { Resource } from '../../model/resource.js';
import type { Entry } from '../../records/record.js';
import type { CatalogField, Stage } from '../../report/catalog.js';
import { unique } from '../../support/collections.js';

/** Types that each hold another twice make a tree that doubles at every level. */
export const MOST_FIELDS = 1000;

interface Branch {
  route: Route;
  recursive?: boolean;
  below: Branch[];
}

/** Most fields have this one, and share it. */
export const UNREMARKED: Stage = { lifecycle: 'stable', replacement: [], guidance: [] };
export const NO_TAGS: readonly string[] = [];

export function stageOf(lifecycle: Lifecycle): Stage {
  const { deprecated, experimental, sunset, reason, replacement, classification } = lifecycle;
  if (!deprecated && !experimental && lifecycle.statements.length === 0) return UNREMARKED;
  const entries: (Entry & { stability?: string; consumerGuidance?: string })[] = lifecycle.statements.map(
    ({ entry }) => entry,
  );
  const stated = (key: 'deprecatedSince' | 'removalCondition' | 'migrationGuide'): string | undefined =>
    entries.find((entry) => entry[key])?.[key];
  return {
    lifecycle: deprecated ? 'deprecated' : experimental ? 'experimental' : 'stable',
    deprecatedSince: stated('deprecatedSince'),
    sunset,
    reason,
    replacement,
    removalCondition: stated('removalCondition'),
    migrationGuide: stated('migrationGuide'),
    guidance: unique(
      entries.flatMap(({ stability, consumerGuidance }) => [stability ?? [], consumerGuidance ?? []].flat()),
    ),
    classification,
  };
}

export interface Fields {
  /** Each followed by those inside it. Past the limit it is the deepest that are left out. */
  fields: CatalogField[];
  /** The routes to the deprecated ones, without those that only go with what holds them. */
  deprecated: Route[];
}

export function fieldsOf(resource: Resource, tags?: Tags): Fields {
  const root: Branch = { route: [], below: [] };
  const queue = [root];
  for (const branch of queue) {
    const { route } = branch;
    const inside = (route.at(-1) ?? resource.contract).fields();
    if (inside.length === 0) continue;
    const origins = new Set(route.map(({ origin }) => origin));
    branch.recursive = inside.some(({ origin }) => origins.has(origin));
    if (branch.recursive) continue;
    branch.below = inside
      .slice(0, MOST_FIELDS + 1 - queue.length)
      .map((field) => ({ route: [...route, field], below: [] }));
    queue.push(...branch.below);
  }
  const found: Fields = { fields: [], deprecated: [] };
  const list = (branch: Branch, isGoing: boolean): void => {
    const row = rowOf(resource, branch, tags);
    const isDeprecated = row.stage.lifecycle === 'deprecated';
    found.fields.push(row);
    if (isDeprecated && (!isGoing || row.stage.sunset)) found.deprecated.push(branch.route);
    for (const each of branch.below) list(each, isGoing || isDeprecated);
  };
  for (const branch of root.below) list(branch, false);
  return found;
}

function rowOf(resource: Resource, { route, recursive = false }: Branch, registered?: Tags): CatalogField {
  const { name, type, kind, optional, description } = route.at(-1) as Field;
  const { stage, tags } = remarksOn(resource, route, registered);
  return { stage, name, path: pathOf(route), type, kind, optional, recursive, description, tags };
}

/** What records, marks and the registry say of the field that a route ends at. */
export function remarksOn(
  { contract, repository }: Resource,
  route: Route,
  registered?: Tags,
): Pick<CatalogField, 'stage' | 'tags'> {
  const field = route.at(-1) as Field;
  const tags = [...inlineTags(field), ...(registered?.(pathOf(route), field.origin) ?? [])];
  return {
    stage: stageOf(repository.fields.lifecycleAt(contract, route)),
    tags: tags.length > 0 ? unique(tags) : NO_TAGS,
  };
}
