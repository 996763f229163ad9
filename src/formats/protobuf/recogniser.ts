import type { Recogniser } from '../format.js';

export const protobuf: Recogniser = {
  name: 'protobuf',
  extensions: ['.proto'],
  recognises: () => true,
  referredToBy: ['protobuf', 'asyncapi'],
  engine: async () => (await import('./engine.js')).engine,
};
