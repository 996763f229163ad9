import type { Recogniser } from '../format.js';

export const jsonSchema: Recogniser = {
  name: 'json-schema',
  extensions: [],
  recognises: () => false,
  referredToBy: [],
  engine: () => Promise.reject(new Error('The json-schema engine is not built yet.')),
};
