import type { SourceFile } from '../../snapshots/snapshot.js';
import type { Recogniser } from '../format.js';

export function sourceOf({ path, text }: SourceFile): 'records' | undefined {
  return /\.contract\.ya?ml$/i.test(path) && /\btopic["']?\s*:/.test(text) ? 'records' : undefined;
}

export const topic: Recogniser = {
  name: 'topic',
  extensions: ['.yaml', '.yml'],
  recognises: (file) => sourceOf(file) !== undefined,
  referredToBy: [],
  engine: async () => (await import('./engine.js')).topicEngine,
};
