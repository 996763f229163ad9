// Metadata change proposals, as DataHub's `file` source reads them.
import type { ValueKind } from '../../formats/format.js';
import type { Catalog, CatalogEvent, CatalogField, CatalogTopic, Stage } from '../../report/catalog.js';
import { groupBy, unique } from '../../support/collections.js';
import { renderJson } from '../json.js';
import type { OutputFile } from './files.js';
import { deprecationNote, ownersIn, propertiesOf, type Service, servicesIn } from './inventory.js';

/** Events have a platform of their own: one topic can carry many, and its schema is the Kafka source's to write. */
const PLATFORM = 'urn:li:dataPlatform:evolvent';
const FLOW = 'urn:li:dataFlow:(evolvent,services,PROD)';
const ACTOR = 'urn:li:corpuser:evolvent';
const PRESENT = { status: { removed: false } };

const TYPES: Record<ValueKind, string> = {
  string: 'String',
  integer: 'Number',
  float: 'Number',
  decimal: 'Number',
  boolean: 'Boolean',
  bytes: 'Bytes',
  time: 'Time',
  enum: 'Enum',
  object: 'Record',
  list: 'Array',
  map: 'Map',
  other: 'Union',
};

type Aspects = Record<string, object | undefined>;

export function datahubFiles(catalog: Catalog): OutputFile[] {
  const services = servicesIn(catalog);
  const platform = { name: 'evolvent', displayName: 'Events', type: 'MESSAGE_BROKER', datasetNameDelimiter: '.' };
  const brokers = new Map(catalog.topics.map(({ name, broker }) => [name, broker]));
  const topicUrn = (name: string): string =>
    `urn:li:dataset:(urn:li:dataPlatform:${brokers.get(name) ?? 'kafka'},${inUrn(name)},PROD)`;
  const proposals = [
    ...proposalsFor(PLATFORM, { dataPlatformInfo: platform }),
    ...catalog.events.flatMap((event) => proposalsFor(eventUrn(event), eventAspects(event))),
    ...catalog.topics.flatMap((topic) => proposalsFor(topicUrn(topic.name), topicAspects(topic))),
    ...(services.length > 0 ? proposalsFor(FLOW, { dataFlowInfo: { name: 'Services', customProperties: {} } }) : []),
    ...services.flatMap((each) =>
      proposalsFor(`urn:li:dataJob:(${FLOW},${inUrn(each.name)})`, serviceAspects(each, topicUrn)),
    ),
  ];
  return [{ path: 'datahub.json', text: `${renderJson(proposals)}\n` }];
}

function proposalsFor(entityUrn: string, aspects: Aspects): object[] {
  const entityType = entityUrn.split(':')[2];
  return Object.entries(aspects).flatMap(([aspectName, json]) =>
    json ? [{ entityType, entityUrn, changeType: 'UPSERT', aspectName, aspect: { json } }] : [],
  );
}

/** Commas and brackets are a URN's own syntax. */
function inUrn(name: string): string {
  return name.replace(/[,()]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

function eventUrn({ id }: CatalogEvent): string {
  return `urn:li:dataset:(${PLATFORM},${id},PROD)`;
}

function eventAspects(event: CatalogEvent): Aspects {
  const { name, title, meaning, description, definition, lifecycle } = event;
  // The branches of a union can each have a field of one path, and DataHub takes a path once.
  const fields = Array.from(groupBy(event.fields, ({ path }) => path).values(), ([field]) => fieldOf(field));
  return {
    ...PRESENT,
    datasetProperties: {
      name: title,
      qualifiedName: name,
      description: meaning ?? description,
      customProperties: { ...propertiesOf(event), lifecycle },
    },
    subTypes: { typeNames: ['Event'] },
    schemaMetadata: {
      schemaName: name,
      platform: PLATFORM,
      version: 0,
      hash: '',
      platformSchema: { 'com.linkedin.schema.OtherSchema': { rawSchema: definition } },
      fields,
    },
    ownership: ownershipOf(event.owner),
    deprecation: deprecationOf(event),
  };
}

function fieldOf(field: CatalogField): object {
  const { path, type, kind, optional, recursive, stage } = field;
  const { lifecycle, classification } = stage;
  const tags = unique([...field.tags, classification ?? [], lifecycle === 'stable' ? [] : lifecycle].flat());
  const description = [field.description, lifecycle === 'deprecated' && deprecationNote(stage)];
  return {
    fieldPath: path,
    nativeDataType: type,
    type: { type: { [`com.linkedin.schema.${TYPES[kind]}Type`]: {} } },
    nullable: optional,
    recursive,
    description: description.filter(Boolean).join(' ') || undefined,
    globalTags: tags.length > 0 ? { tags: tags.map((tag) => ({ tag: `urn:li:tag:${inUrn(tag)}` })) } : undefined,
  };
}

/** An aspect is replaced whole, so of a topic, which DataHub may know already, only a deprecation is told. */
function topicAspects(topic: CatalogTopic): Aspects {
  return { ...PRESENT, deprecation: topic.lifecycle === 'deprecated' ? deprecationOf(topic) : undefined };
}

function serviceAspects(
  { name, owner, produces, consumes, topics }: Service,
  topicUrn: (name: string) => string,
): Aspects {
  return {
    ...PRESENT,
    dataJobInfo: { name, type: { string: 'SERVICE' }, customProperties: {} },
    dataJobInputOutput: {
      inputDatasets: [...consumes.map(eventUrn), ...topics.map(topicUrn)],
      outputDatasets: unique(produces.flatMap((event) => [eventUrn(event), ...event.topics.map(topicUrn)])),
    },
    ownership: ownershipOf(owner),
  };
}

function ownershipOf(owner?: string): object | undefined {
  const owners = ownersIn(owner).map(({ kind, name }) => ({
    owner: `urn:li:${kind === 'user' ? 'corpuser' : 'corpGroup'}:${inUrn(name)}`,
    type: 'TECHNICAL_OWNER',
  }));
  return owners.length > 0 ? { owners } : undefined;
}

function deprecationOf(stage: Stage): object {
  return {
    deprecated: stage.lifecycle === 'deprecated',
    decommissionTime: stage.sunset && Date.parse(stage.sunset),
    note: deprecationNote(stage),
    actor: ACTOR,
  };
}
