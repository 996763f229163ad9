import { asyncApi } from './asyncapi/recogniser.js';
import { avro } from './avro/recogniser.js';
import type { FormatName, Recogniser } from './format.js';
import { jsonSchema } from './json-schema/recogniser.js';
import { protobuf } from './protobuf/recogniser.js';
import { topic } from './topics/recogniser.js';

export const recognisers: Readonly<Record<FormatName, Recogniser>> = {
  avro,
  protobuf,
  'json-schema': jsonSchema,
  asyncapi: asyncApi,
  topic,
};
