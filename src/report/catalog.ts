import type { FormatName, Problem, ValueKind } from '../formats/format.js';
import type { Consumer } from '../records/consumers/inventory.js';
import type { Day } from '../support/days.js';
import type { FindingClass } from '../support/vocabulary.js';
import type { Sunset } from './sunsets.js';

/** Every event of a repository, as plain data. */
export interface Catalog {
  today: Day;
  /** By name, then path. */
  events: CatalogEvent[];
  topics: CatalogTopic[];
  /** Soonest first. */
  sunsets: CatalogSunset[];
  /** What could not be read, and so is missing. */
  problems: Problem[];
}

/** Where an event, a topic or a field is in its life. */
export interface Stage {
  lifecycle: 'stable' | 'experimental' | 'deprecated';
  deprecatedSince?: Day;
  sunset?: Day;
  reason?: string;
  replacement: string[];
  removalCondition?: string;
  migrationGuide?: string;
  /** How settled it is, and how to use it. */
  guidance: string[];
  classification?: string;
}

export type Reader = Pick<Consumer, 'name' | 'owner' | 'fields' | 'lag'>;

export interface CatalogEvent extends Stage {
  /** Unique in any case, at most 63 characters, and fit for a file's name, a URL and a Backstage name. */
  id: string;
  name: string;
  /** Without its namespace. */
  title: string;
  /** As its path spells it. */
  version?: string;
  /** The ids of its nearest other major versions. */
  siblings: string[];
  /** The linked repository that it is published by. `path` is then a path there, and it has no history. */
  repository?: string;
  path: string;
  format: FormatName;
  mode: string;
  /** The text of its file, or where to find it when that is too much to repeat. */
  definition: string;
  description?: string;
  meaning?: string;
  timing?: string;
  authority?: string;
  owner?: string;
  /** In the registry. */
  subject?: string;
  producers: string[];
  topics: string[];
  /** Absent when no inventory says. */
  consumers?: Reader[];
  /** Each followed by those inside it. */
  fields: CatalogField[];
  hasMoreFields: boolean;
  examples: CatalogExample[];
  history: EventHistory;
}

export interface CatalogField {
  stage: Stage;
  name: string;
  path: string;
  depth: number;
  type: string;
  kind: ValueKind;
  optional: boolean;
  /** All its format's fields are, so it says nothing of this one. */
  optionalByFormat?: boolean;
  /** Its type is one that it is already inside, so its fields are not listed again. */
  recursive: boolean;
  description?: string;
  /** From its schema and the registry. */
  tags: string[];
}

export interface CatalogExample {
  /** Absent for one that was made from the schema. */
  path?: string;
  json: string;
}

export interface EventHistory {
  /** Newest first. */
  versions: EventVersion[];
  /** Why the oldest that is listed may not be the first. */
  cutBy?: 'shallow-clone' | 'limit';
  /** Commits in a row that edit only the types it uses are one version. */
  isCondensed?: boolean;
}

export interface EventVersion {
  /** `first`: nothing comes before it. `major`: it stands beside the version that it is compared with. */
  kind: 'first' | 'edit' | 'next' | 'major';
  /** As its path spells it. */
  label?: string;
  /** Absent when it is not committed. */
  day?: Day;
  commit?: string;
  /** The worst first. */
  changes: { rule: string; class: FindingClass; message: string }[];
}

export interface CatalogTopic extends Stage {
  name: string;
  /** Absent for Kafka. */
  broker?: string;
  owner?: string;
  /** The files that define it. */
  paths: string[];
  /** By id. */
  events: string[];
  consumers?: Reader[];
}

export interface CatalogSunset extends Sunset {
  /** The id of its event, when it is one event's. */
  event?: string;
}
