import { isObject, unique } from '../../support/collections.js';
import type { Location } from '../../support/vocabulary.js';
import { valueAt } from '../documents/document.js';
import { childOf, itemsOf, locationOf, type Node, placeOf, textOf } from './nodes.js';
import type { References, Trail } from './references.js';

/** A setting as the document gives it. */
export interface Stated {
  value: string;
  locate(): Location;
}

/** Most are empty, and there are several for each message. */
const NO_SETTINGS: ReadonlyMap<string, Stated> = new Map();

/** An object with its traits, read as JSON Merge Patch would join them, with each value's own place kept. */
export class Merged {
  /** @param layers Followed already; the last one wins. */
  constructor(
    readonly layers: readonly Node[],
    readonly references: References,
    readonly trail: Trail,
  ) {}

  static of(node: Node, references: References, trail: Trail): Merged {
    return new Merged([references.follow(node, trail)], references, trail);
  }

  /** The layer that wins. Undefined when nothing is said. */
  get top(): Node | undefined {
    return this.layers.at(-1);
  }

  /** Before version 3 a trait overrides what it is applied to; from then on it only fills gaps. */
  withTraits(traitsWin: boolean): Merged {
    const listed = this.layers.flatMap((layer) => itemsOf(childOf(layer, 'traits')));
    // A release candidate of 2.0 allowed a pair of a trait and its variables.
    const traits = listed.map((trait) => this.references.follow(itemsOf(trait)[0] ?? trait, this.trail));
    if (traits.length === 0) return this;
    return this.of(traitsWin ? [...this.layers, ...traits] : [...traits, ...this.layers]);
  }

  at(...keys: string[]): Merged {
    return keys.reduce<Merged>((merged, key) => merged.child(key), this);
  }

  keys(): string[] {
    return unique(this.layers.flatMap(({ value }) => (isObject(value) ? Object.keys(value) : [])));
  }

  text(...keys: string[]): string | undefined {
    return textOf(this.at(...keys).top);
  }

  stated(...keys: string[]): Stated | undefined {
    const { top } = this.at(...keys);
    const value = textOf(top);
    return top && value !== undefined ? { value, locate: () => locationOf(top) } : undefined;
  }

  /** By dotted path, those of the settings that are stated. */
  settings(paths: readonly string[]): ReadonlyMap<string, Stated> {
    const stated = (this.top ? paths : []).flatMap((path) => {
      const value = this.stated(...path.split('.'));
      return value ? [[path, value] as const] : [];
    });
    return stated.length > 0 ? new Map(stated) : NO_SETTINGS;
  }

  private child(key: string): Merged {
    if (!this.top) return this;
    let layers: Node[] = [];
    for (const layer of this.layers) {
      if (valueAt(layer.value, [key]) === undefined) continue;
      const node = this.references.follow(childOf(layer, key), this.trail);
      const joins = (other: Node): boolean => isObject(other.value) && placeOf(other) !== placeOf(node);
      if (node.value === null) layers = [];
      else layers = isObject(node.value) ? [...layers.filter(joins), node] : [node];
    }
    return this.of(layers);
  }

  private of(layers: readonly Node[]): Merged {
    return new Merged(layers, this.references, this.trail);
  }
}
