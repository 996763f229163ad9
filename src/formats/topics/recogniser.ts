import type { Recogniser } from '../format.js';

export const topic: Recogniser = {
  name: 'topic',
  extensions: [],
  recognises: () => false,
  referredToBy: [],
  engine: () => Promise.reject(new Error('The topic engine is not built yet.')),
};
