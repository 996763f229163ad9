import type { Direction } from './vocabulary.js';
export declare const MODES: readonly ['none', 'backward', 'forward', 'full', 'backward-transitive', 'forward-transitive', 'full-transitive'];
export type Mode = (typeof MODES)[number];
export declare function directionsOf(mode: Mode): Direction[];
export declare function isTransitive(mode: Mode): boolean;
