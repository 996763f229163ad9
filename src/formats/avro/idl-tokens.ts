import { limits } from '../../support/limits.js';
import { code } from '../../support/words.js';
import type { Span } from '../lines.js';

export interface Token extends Span {
  kind: 'word' | 'text' | 'number' | 'mark' | 'end';
  /** As typed, so that a word in backticks is never a keyword. */
  raw: string;
  /** The documentation comment just before it. */
  doc?: string;
}

export class IdlError extends Error {
  constructor(
    readonly offset: number,
    message: string,
    readonly limit?: 'nesting' | 'size',
  ) {
    super(message);
  }
}

const SPACE = /\s+|\/\/.*/y;
const PATTERNS = [
  [
    'number',
    /[+-]?(?:0x[\da-f]+l?|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[lfd]?|(?:Infinity|NaN)(?![\w.]))(?![\p{L}_])/iuy,
  ],
  ['word', /[\p{L}_$`][\p{L}\p{N}\p{M}_$`.-]*/uy],
  ['mark', /[{}()[\]<>,;:=?@]/y],
] as const;

/** Avro IDL's tokens, one at a time. */
export class Tokens {
  next: Token;
  /** Where the last token taken ends. */
  end = 0;
  private taken = 0;
  private depth = 0;

  constructor(private readonly source: string) {
    this.next = this.scan(0);
  }

  take(): Token {
    const token = this.next;
    if (++this.taken > limits.idlTokens) throw new IdlError(token.start, '', 'size');
    this.end = token.end;
    this.next = this.scan(token.end);
    return token;
  }

  at(raw: string): boolean {
    return this.next.raw === raw;
  }

  accept(raw: string): boolean {
    return this.at(raw) && Boolean(this.take());
  }

  expect(raw: string): void {
    // A missing semicolon belongs to the line before the token that shows it.
    if (!this.accept(raw)) throw this.unexpected(code(raw), raw === ';' ? this.end : this.next.start);
  }

  word(what: string): string {
    if (this.next.kind !== 'word' && !/^(infinity|nan)$/i.test(this.next.raw)) throw this.unexpected(what);
    return this.take().raw.replaceAll('`', '');
  }

  text(what: string): string {
    if (this.next.kind !== 'text') throw this.unexpected(what);
    return this.take()
      .raw.slice(1, -1)
      .replace(/\\(u[\da-f]{4}|[0-3]?[0-7]{1,2}|.)/gis, unescaped);
  }

  number(what: string): number {
    if (this.next.kind !== 'number') throw this.unexpected(what);
    const { raw } = this.take();
    const digits = raw.replace(/^[+-]/, '').replace(/0x/i.test(raw) ? /l$/i : /[lfd]$/i, '');
    return (raw.startsWith('-') ? -1 : 1) * Number(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
  }

  /** Items between commas, up to and including `close`. */
  list<Item>(close: string, item: (index: number) => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(close)) return items;
    do items.push(item(items.length));
    while (this.accept(','));
    if (!this.accept(close)) throw this.unexpected(`a comma or ${code(close)}`);
    return items;
  }

  nested<Value>(read: () => Value): Value {
    if (++this.depth > limits.nesting) throw new IdlError(this.next.start, '', 'nesting');
    const value = read();
    this.depth--;
    return value;
  }

  unexpected(what: string, offset = this.next.start): IdlError {
    const found = this.next.kind === 'end' ? 'the file ends' : `found ${code(this.next.raw)}`;
    return new IdlError(offset, `expected ${what}, but ${found}`);
  }

  private scan(from: number): Token {
    const { source } = this;
    const { start, doc } = this.skip(from);
    const token = (kind: Token['kind'], end: number): Token => ({
      kind,
      raw: source.slice(start, end),
      start,
      end,
      doc,
    });
    if (start >= source.length) return token('end', start);
    if (source[start] === '"') return token('text', this.endOfText(start));
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      if (pattern.test(source)) return token(kind, pattern.lastIndex);
    }
    throw new IdlError(start, `the character ${code(source[start] ?? '')} does not belong here`);
  }

  private skip(from: number): { start: number; doc?: string } {
    const { source } = this;
    let [start, doc]: [number, string?] = [from];
    for (;;) {
      SPACE.lastIndex = start;
      if (SPACE.test(source)) start = SPACE.lastIndex;
      else if (source.startsWith('/*', start)) {
        const close = source.indexOf('*/', start + 2);
        if (close < 0) throw new IdlError(start, 'a comment is not closed');
        if (source[start + 2] === '*' && close > start + 2) doc = docOf(source.slice(start + 3, close));
        start = close + 2;
      } else return { start, doc };
    }
  }

  private endOfText(start: number): number {
    for (let at = start + 1; at < this.source.length; at++) {
      if (this.source[at] === '"') return at + 1;
      if (this.source[at] === '\\') at++;
    }
    throw new IdlError(start, 'a string is not closed');
  }
}

const ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

function unescaped(_: string, sequence: string): string {
  if (sequence.length === 5) return String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
  if (/^[0-7]/.test(sequence)) return String.fromCharCode(Number.parseInt(sequence, 8));
  return ESCAPES[sequence] ?? sequence;
}

function docOf(comment: string): string {
  return comment
    .split('\n')
    .map((line) => line.trim().replace(/^\*+ ?/, ''))
    .join('\n')
    .trim();
}
