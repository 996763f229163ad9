// A message level by level, as people read it. `fields()` is for paths, and so leaves out lists, maps and unions.
import type { ValueKind } from './format.js';

export interface Structure {
  /** In the format's own words, short: `array<Item>`, `string (uuid)`. */
  type: string;
  /** Ignoring null. */
  kind: ValueKind;
  /** The same wherever its type is used. Types can be recursive: a walk must stop at one that it is already inside. */
  identity?: unknown;
  isNullable?: boolean;
  /** Its type is not in the repository. */
  isUnresolved?: boolean;
  /** All that it may be, each as it would be typed. */
  values?: { text: string; description?: string }[];
  /** What else a value must meet, each in a few words. */
  limits?: string[];
  parts?(): Part[];
  /** Values that its author gives, or that its format has a spelling of its own for. As plain JSON. */
  examples?: unknown[];
  /** Absent where any value of its kind, made of its parts, is valid. */
  accepts?(value: unknown): boolean;
  /** A valid value, found at some cost. */
  solve?(): unknown;
}

export interface Part {
  /**
   * An `item` is one of a list, and an `entry` one of a map. A value is one of its `alternative`s, and a `condition`
   * adds to it. A `oneof` has fields of which a message sets one.
   */
  role: 'field' | 'item' | 'entry' | 'alternative' | 'condition' | 'oneof';
  /** Of an item, its index, and of an entry, a pattern of its keys. Empty where it stands for all. */
  name: string;
  /** Of a field: that of its `Field`. */
  origin?: string;
  /** Of an entry: a key for it, where any text will not do. */
  key?: string;
  description?: string;
  /** Absent where the format leaves its author no choice. */
  presence?: 'required' | 'optional';
  /** As it would be typed. */
  default?: string;
  structure: Structure;
}
