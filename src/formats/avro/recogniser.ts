import type { Recogniser } from '../format.js';

export const avro: Recogniser = {
  name: 'avro',
  extensions: [],
  recognises: () => false,
  referredToBy: [],
  engine: () => Promise.reject(new Error('The avro engine is not built yet.')),
};
