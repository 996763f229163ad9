// Where each tool keeps a schema, its language and its name. A new tool is one more row.
import type { SCHEMA_TYPES } from '../terraform/signs.js';

/** `json-schema` takes EventBridge's OpenAPI too. */
export type Language = 'avro' | 'protobuf' | 'json-schema';

export interface Registry {
  /** By the registry's own words for them, in upper case. The first is its default. */
  languages: Readonly<Record<string, Language>>;
  /** Its names are subjects, which a policy's `registry` can be asked about. */
  hasSubjects?: boolean;
}

/** The keys, with dots between those inside each other. */
export interface Shape {
  registry: Registry;
  schema: string;
  language: string;
  name?: string;
  /** Of the registry that it is put in. The first that is given counts. */
  home?: readonly string[];
  /** The registry of one that names none. */
  defaultHome?: string;
  /** Of the resource whose next version it is. */
  follows?: string;
}

export const CONFLUENT: Registry = {
  languages: { AVRO: 'avro', PROTOBUF: 'protobuf', JSON: 'json-schema' },
  hasSubjects: true,
};
const GLUE: Registry = { ...CONFLUENT };
const APICURIO: Registry = { languages: CONFLUENT.languages };
const PUBSUB: Registry = { languages: { AVRO: 'avro', PROTOCOL_BUFFER: 'protobuf' } };
const EVENTBRIDGE: Registry = { languages: { OPENAPI3: 'json-schema', JSONSCHEMADRAFT4: 'json-schema' } };
/** Whatever a message's encoding, Pulsar describes it in Avro. */
const PULSAR: Registry = { languages: { AVRO: 'avro', JSON: 'avro', PROTOBUF: 'avro' } };

const inGlue = (...home: string[]): Partial<Shape> => ({ home, defaultHome: 'default-registry' });

/** Lambda's console keeps its test events there. */
export const TEST_EVENTS = 'lambda-testevent-schemas';

export const TERRAFORM_RESOURCES: Readonly<Record<(typeof SCHEMA_TYPES)[number], Shape>> = {
  confluent_schema: { registry: CONFLUENT, schema: 'schema', language: 'format', name: 'subject_name' },
  aiven_kafka_schema: { registry: CONFLUENT, schema: 'schema', language: 'schema_type', name: 'subject_name' },
  redpanda_schema: { registry: CONFLUENT, schema: 'schema', language: 'schema_type', name: 'subject' },
  aws_glue_schema: {
    registry: GLUE,
    schema: 'schema_definition',
    language: 'data_format',
    name: 'schema_name',
    ...inGlue('registry_arn'),
  },
  aws_schemas_schema: {
    registry: EVENTBRIDGE,
    schema: 'content',
    language: 'type',
    name: 'name',
    home: ['registry_name'],
  },
  google_pubsub_schema: { registry: PUBSUB, schema: 'definition', language: 'type', name: 'name' },
  awscc_glue_schema: {
    registry: GLUE,
    schema: 'schema_definition',
    language: 'data_format',
    name: 'name',
    ...inGlue('registry.name', 'registry.arn'),
  },
  'terraform-google-modules/pubsub/google': {
    registry: PUBSUB,
    schema: 'schema.definition',
    language: 'schema.type',
    name: 'schema.name',
  },
};

const EVENTBRIDGE_SCHEMA: Shape = {
  registry: EVENTBRIDGE,
  schema: 'Content',
  language: 'Type',
  name: 'SchemaName',
  home: ['RegistryName'],
};
const GLUE_SCHEMA: Shape = { registry: GLUE, schema: 'SchemaDefinition', language: 'DataFormat', name: 'Name' };

export const STACK_RESOURCES: Readonly<Record<string, Shape>> = {
  'AWS::EventSchemas::Schema': EVENTBRIDGE_SCHEMA,
  'AWS::Glue::Schema': { ...GLUE_SCHEMA, ...inGlue('Registry.Name', 'Registry.Arn', 'Registry') },
  'AWS::Glue::SchemaVersion': {
    ...GLUE_SCHEMA,
    name: 'Schema.SchemaName',
    home: ['Schema.RegistryName'],
    follows: 'Schema.SchemaArn',
  },
};

export interface ObjectShape extends Shape {
  /** The API groups. */
  groups: readonly string[];
  kind: string;
}

/** Kubernetes objects. One that gives no `name` is registered under its own. */
export const OBJECTS: readonly ObjectShape[] = [
  {
    groups: ['pubsub.gcp.upbound.io', 'pubsub.gcp.m.upbound.io'],
    kind: 'Schema',
    registry: PUBSUB,
    schema: 'spec.forProvider.definition',
    language: 'spec.forProvider.type',
  },
  {
    groups: ['pubsub.cnrm.cloud.google.com'],
    kind: 'PubSubSchema',
    registry: PUBSUB,
    schema: 'spec.definition',
    language: 'spec.type',
    name: 'spec.resourceID',
  },
  {
    groups: ['cluster.redpanda.com'],
    kind: 'Schema',
    registry: CONFLUENT,
    schema: 'spec.text',
    language: 'spec.schemaType',
  },
  {
    groups: ['aiven.io'],
    kind: 'KafkaSchema',
    registry: CONFLUENT,
    schema: 'spec.schema',
    language: 'spec.schemaType',
    name: 'spec.subjectName',
  },
];

export interface Upload extends Shape {
  /** Whether a file with these top-level keys is one. */
  fits(keys: readonly string[]): boolean;
}

/** `others` may stand beside the `needed` keys, and nothing else: many a tool's settings hold a schema too. */
function upload(shape: Shape, needed: string, others: string): Upload {
  const [must, may] = [needed.split(' '), `${needed} ${others}`.split(' ')];
  return {
    ...shape,
    fits: (keys) => must.every((key) => keys.includes(key)) && keys.every((key) => may.includes(key)),
  };
}

/** The bodies of the calls that register a schema, and of the replies that return one. */
export const UPLOADS: readonly Upload[] = [
  upload(
    { registry: CONFLUENT, schema: 'schema', language: 'schemaType', name: 'subject' },
    'schema',
    'schemaType subject references version id guid metadata ruleSet schemaTags schemaTagsToAdd schemaTagsToRemove ts deleted compatibility',
  ),
  upload({ registry: PULSAR, schema: 'schema', language: 'type' }, 'type schema', 'properties name'),
  upload({ registry: PULSAR, schema: 'data', language: 'type' }, 'type data properties', 'version timestamp'),
  upload(
    { registry: PUBSUB, schema: 'schema.definition', language: 'schema.type', name: 'schema.name' },
    'schema',
    'name parent schemaId',
  ),
  upload(
    { registry: PUBSUB, schema: 'definition', language: 'type', name: 'name' },
    'type definition',
    'name revisionId revisionCreateTime',
  ),
  upload(
    { ...GLUE_SCHEMA, name: 'SchemaName', ...inGlue('RegistryId.RegistryName', 'RegistryId.RegistryArn') },
    'SchemaDefinition DataFormat',
    'SchemaName RegistryId Compatibility Description Tags SchemaArn SchemaVersionId VersionNumber Status CreatedTime',
  ),
  upload(
    { ...GLUE_SCHEMA, name: 'SchemaId.SchemaName', home: ['SchemaId.RegistryName'] },
    'SchemaDefinition SchemaId',
    '',
  ),
  upload(
    EVENTBRIDGE_SCHEMA,
    'Content Type',
    'SchemaName RegistryName Description Tags SchemaArn SchemaVersion LastModified VersionCreatedDate',
  ),
  upload(
    { registry: APICURIO, schema: 'firstVersion.content.content', language: 'artifactType', name: 'artifactId' },
    'firstVersion',
    'artifactId artifactType name description labels',
  ),
  upload(
    { registry: APICURIO, schema: 'content.content', language: 'artifactType' },
    'content',
    'version name description labels branches isDraft',
  ),
];
