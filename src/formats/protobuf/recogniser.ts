import type { Recogniser } from '../format.js';

export const protobuf: Recogniser = {
  name: 'protobuf',
  extensions: [],
  recognises: () => false,
  referredToBy: [],
  engine: () => Promise.reject(new Error('The protobuf engine is not built yet.')),
};
