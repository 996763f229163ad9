import { unique } from '../support/collections.js';
import { asyncApi } from './asyncapi/recogniser.js';
import { avro } from './avro/recogniser.js';
import { embedded } from './embedded/recogniser.js';
import type { Contract, FormatName, Recogniser } from './format.js';
import { openApi } from './http/recogniser.js';
import { jsonSchema } from './json-schema/recogniser.js';
import { protobuf } from './protobuf/recogniser.js';
import { topic } from './topics/recogniser.js';

export const recognisers: Readonly<Record<FormatName, Recogniser>> = {
  avro,
  protobuf,
  'json-schema': jsonSchema,
  asyncapi: asyncApi,
  topic,
  openapi: openApi,
  embedded,
};

export function formatOf({ format }: Pick<Contract, 'format'>): Recogniser {
  return recognisers[format];
}

export function formatsDeclaring(...kinds: Recogniser['declares'][]): Recogniser[] {
  return Object.values(recognisers).filter(({ declares }) => kinds.includes(declares));
}

export function extensionsOf(formats: readonly Recogniser[]): string[] {
  return unique(formats.flatMap(({ extensions }) => extensions));
}
