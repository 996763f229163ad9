import type { Recogniser } from '../format.js';

const VERSION = String.raw`\s*:\s*["']?\d+\.\d`;
/** In YAML the key stands at the margin, or first in the file. Indented, it is a copy inside a catalog entry or a chart. */
const IN_YAML = new RegExp(String.raw`(?:^|(?<![\s\S])[\s{]+)["']?asyncapi["']?${VERSION}`, 'm');
const IN_JSON = new RegExp(`"asyncapi"${VERSION}`);

export const asyncApi: Recogniser = {
  name: 'asyncapi',
  extensions: ['.yaml', '.yml', '.json'],
  recognises: ({ text }) => text.includes('asyncapi') && (IN_YAML.test(text) || IN_JSON.test(text)),
  referredToBy: ['asyncapi', 'json-schema'],
  engine: async () => (await import('./engine.js')).asyncApiEngine,
};
