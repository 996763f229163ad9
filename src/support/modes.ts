import type { Direction } from './vocabulary.js';

export const MODES = [
  'none',
  'backward',
  'forward',
  'full',
  'backward-transitive',
  'forward-transitive',
  'full-transitive',
] as const;
export type Mode = (typeof MODES)[number];

export function directionsOf(mode: Mode): Direction[] {
  if (mode === 'none') return [];
  return mode.startsWith('full') ? ['backward', 'forward'] : [mode.startsWith('backward') ? 'backward' : 'forward'];
}

export function isTransitive(mode: Mode): boolean {
  return mode.endsWith('-transitive');
}
