// One way to look into a manifest, whether it is plain or a template.
import { isObject, lazy } from '../../../support/collections.js';
import type { Location } from '../../../support/vocabulary.js';
import type { Pointer } from '../../documents/document.js';
import type { Computed, Setting, Statement } from '../topic.js';
import type { Expressions } from './expressions.js';
import { BRANCH_MARK, type Branch, type Template } from './template.js';

export interface Origin {
  locate(pointer: Pointer): Location;
  templated?: { template: Template; expressions: Expressions };
}

export class Node {
  constructor(
    readonly value: unknown,
    private readonly origin: Origin,
    private readonly pointer: Pointer = [],
    private readonly branch?: Branch,
  ) {}

  readonly locate = (): Location => this.origin.locate(this.pointer);

  /** Several when the branches of a template each give one. */
  all(...keys: string[]): Node[] {
    const [first, ...rest] = keys;
    if (first === undefined) return [this];
    return this.entries().flatMap(([key, node]) => (key === first ? node.all(...rest) : []));
  }

  at(...keys: string[]): Node | undefined {
    return this.all(...keys).find(({ value }) => value !== null && value !== '');
  }

  items(): Node[] {
    return Array.isArray(this.value) ? this.value.map((item, index) => this.child(item, index, this.branch)) : [];
  }

  /** As people would write it, with its actions. */
  text(): string {
    return this.computed()?.expression ?? this.typed();
  }

  computed(): Computed | undefined {
    return this.origin.templated?.expressions.computed(this.typed());
  }

  /** What decides whether this stands in the output, given that `owner` does. */
  condition(owner?: Node): Computed | undefined {
    return this.origin.templated?.expressions.condition(this.branch, owner?.branch);
  }

  /** The parts of this map that actions write, and whose keys are therefore not known. */
  unknownParts(): Node[] {
    if (!isObject(this.value)) return this.computed() ? [this] : [];
    return this.entries().flatMap(([key, { value, pointer, branch }]) => {
      const part = new Node(value === null ? key : `${key}: ${JSON.stringify(value)}`, this.origin, pointer, branch);
      return this.origin.templated?.expressions.computed(key) ? [part] : [];
    });
  }

  statement(setting: Setting, owner: Node): Statement {
    const computed = this.computed();
    return {
      setting,
      ...(computed ? { computed } : { value: this.value }),
      when: this.condition(owner),
      locate: this.locate,
    };
  }

  private typed(): string {
    const text = typeof this.value === 'string' ? this.value : JSON.stringify(this.value);
    return text.replace(BRANCH_MARK, '');
  }

  private readonly entries = lazy((): [string, Node][] => {
    return Object.entries(isObject(this.value) ? this.value : {}).map(([key, value]) => {
      const [[mark = '', index] = []] = key.matchAll(BRANCH_MARK);
      const branch = mark ? this.origin.templated?.template.branches[Number(index)] : this.branch;
      return [key.slice(mark.length), this.child(value, key, branch)];
    });
  });

  private child(value: unknown, key: string | number, branch?: Branch): Node {
    return new Node(value, this.origin, [...this.pointer, key], branch);
  }
}
