import type { Recogniser } from '../format.js';

export const asyncApi: Recogniser = {
  name: 'asyncapi',
  extensions: [],
  recognises: () => false,
  referredToBy: [],
  engine: () => Promise.reject(new Error('The asyncapi engine is not built yet.')),
};
