// Regular expressions by derivatives: the state after a character is the expression for what may still follow.
// Nothing backtracks, and states are built only as they are reached, each paid for from a budget.
import { cached } from '../../../support/collections.js';
import type { Budget } from '../solver/budget.js';
import { ANY, type Characters, includes, WORD } from './characters.js';

type Form =
  | { kind: 'empty' | 'start' | 'end' }
  | { kind: 'boundary'; negated: boolean }
  | { kind: 'characters'; set: Characters }
  | { kind: 'sequence'; head: State; tail: State }
  | { kind: 'choice'; options: readonly State[] }
  | { kind: 'repeat'; body: State; min: number; max: number }
  /** Holds where all the rest of the text matches `body`. */
  | { kind: 'ahead'; body: State; negated: boolean };

export type State = Form & { id: number };

/** What stands before the present position. */
export const Before = { Start: 0, Word: 1, Other: 2 } as const;
export type Before = (typeof Before)[keyof typeof Before];

export function beforeOf(point: number): Before {
  return includes(WORD, point) ? Before.Word : Before.Other;
}

export class Automaton {
  readonly sets: Characters[] = [];
  private readonly states = new Map<string, State>();
  private readonly moves = new Map<number, State>();
  private readonly endings = new Map<number, boolean>();
  readonly empty: State;
  readonly nothing: State;
  readonly anything: State;

  constructor(private readonly budget: Budget) {
    this.empty = this.state('empty', { kind: 'empty' });
    this.nothing = this.state('|', { kind: 'choice', options: [] });
    this.anything = this.repeat(this.characters(ANY), 0, Number.POSITIVE_INFINITY);
  }

  edge(kind: 'start' | 'end'): State {
    return this.state(kind, { kind });
  }

  boundary(negated: boolean): State {
    this.characters(WORD);
    return this.state(`b${negated}`, { kind: 'boundary', negated });
  }

  characters(set: Characters): State {
    const key = `[${set}`;
    if (!this.states.has(key)) this.sets.push(set);
    return this.state(key, { kind: 'characters', set });
  }

  sequence(head: State, tail: State): State {
    if (head === this.nothing || tail === this.empty) return head;
    if (tail === this.nothing || head === this.empty) return tail;
    if (head.kind === 'sequence') return this.sequence(head.head, this.sequence(head.tail, tail));
    const isRepeated = head === tail || (tail.kind === 'sequence' && tail.head === head);
    if (isRepeated && (head.kind === 'ahead' || head === this.anything)) return tail;
    return this.state(`${head.id}.${tail.id}`, { kind: 'sequence', head, tail });
  }

  choice(given: readonly State[]): State {
    const options = [...new Set(given.flatMap((option) => (option.kind === 'choice' ? option.options : option)))];
    if (options.includes(this.anything)) return this.anything;
    if (options.length === 1) return options[0] as State;
    this.budget.spend(options.length / 2);
    options.sort((a, b) => a.id - b.id);
    return this.state(`|${options.map(({ id }) => id)}`, { kind: 'choice', options });
  }

  repeat(body: State, min: number, max: number): State {
    if (max === 0) return this.empty;
    return this.state(`${body.id}{${min},${max}`, { kind: 'repeat', body, min, max });
  }

  ahead(body: State, negated: boolean): State {
    if (body === this.anything || body === this.nothing) {
      return (body === this.anything) === negated ? this.nothing : this.empty;
    }
    return this.state(`?${body.id}${negated}`, { kind: 'ahead', body, negated });
  }

  /** Whether the text may end here. */
  accepts(state: State, before: Before): boolean {
    return cached(this.endings, state.id * 3 + before, () => {
      switch (state.kind) {
        case 'start':
          return before === Before.Start;
        case 'boundary':
          return (before === Before.Word) !== state.negated;
        case 'sequence':
          return this.accepts(state.head, before) && this.accepts(state.tail, before);
        case 'choice':
          return state.options.some((option) => this.accepts(option, before));
        case 'repeat':
          return state.min === 0 || this.accepts(state.body, before);
        case 'ahead':
          return this.accepts(state.body, before) !== state.negated;
        default:
          return state.kind !== 'characters';
      }
    });
  }

  /** What must follow once the state has consumed the character. */
  next(state: State, before: Before, point: number): State {
    return cached(this.moves, (state.id * 3 + before) * 2 ** 21 + point, () => {
      this.budget.spend(2);
      const next = (part: State): State => this.next(part, before, point);
      const afterSkipping = (head: State, tail: State): State => {
        const condition = this.skipped(head, before, point);
        return condition === this.nothing ? condition : this.before(condition, next(tail));
      };
      switch (state.kind) {
        case 'characters':
          return includes(state.set, point) ? this.empty : this.nothing;
        case 'choice':
          return this.choice(state.options.map(next));
        case 'sequence':
          return this.choice([this.before(next(state.head), state.tail), afterSkipping(state.head, state.tail)]);
        case 'repeat': {
          const rest = this.repeat(state.body, Math.max(0, state.min - 1), state.max - 1);
          const consumed = this.before(next(state.body), rest);
          return state.min === 0 ? consumed : this.choice([consumed, afterSkipping(state.body, rest)]);
        }
        default:
          return this.nothing;
      }
    });
  }

  /** A sequence with its choices brought to the top, where equal ones merge. That keeps the states few. */
  private before(head: State, tail: State): State {
    if (head.kind === 'choice') return this.choice(head.options.map((option) => this.before(option, tail)));
    if (tail.kind !== 'choice' || head.kind !== 'ahead') return this.sequence(head, tail);
    return this.choice(tail.options.map((option) => this.sequence(head, option)));
  }

  /** What must hold after the character for the state to have matched no text before it. */
  private skipped(state: State, before: Before, point: number): State {
    this.budget.spend(0.25);
    const skipped = (part: State): State => this.skipped(part, before, point);
    const when = (holds: boolean): State => (holds ? this.empty : this.nothing);
    switch (state.kind) {
      case 'start':
        return when(before === Before.Start);
      case 'boundary':
        return when(((before === Before.Word) !== includes(WORD, point)) !== state.negated);
      case 'sequence': {
        const head = skipped(state.head);
        return head === this.nothing ? head : this.sequence(head, skipped(state.tail));
      }
      case 'choice':
        return this.choice(state.options.map(skipped));
      case 'repeat':
        return state.min === 0 ? this.empty : skipped(state.body);
      case 'ahead':
        return this.ahead(this.next(state.body, before, point), state.negated);
      default:
        return when(state.kind === 'empty');
    }
  }

  private state(key: string, form: Form): State {
    return cached(this.states, key, () => {
      this.budget.spend(6);
      return { id: this.states.size, ...form };
    });
  }
}
