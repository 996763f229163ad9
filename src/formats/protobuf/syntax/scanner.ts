import { code } from '../../../support/words.js';
import { Flaw } from './declarations.js';

const [NEWLINE, SPACE, QUOTE, APOSTROPHE, STAR, SLASH, BACKSLASH] = [10, 32, 34, 39, 42, 47, 92];
const LONGEST_NAME = 512;
const NUMBER = /(?:[eE][+-]\d|[\w.])+/y;
const INTEGER = /^(?:0[xX][\da-fA-F]+|0[0-7]*|[1-9]\d*)$/;
const ESCAPE = /\\(?:([0-7]{1,3})|[xX]([\da-fA-F]{1,2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/g;
const ESCAPED: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;
const isLetter = (unit: number): boolean => (unit >= 97 && unit <= 122) || unit === 95 || (unit >= 65 && unit <= 90);

/** Decimal, hexadecimal or octal, with no sign. */
export function integerOf(text: string): bigint | undefined {
  return INTEGER.test(text) ? BigInt(text.replace(/^0(?=\d)/, '0o')) : undefined;
}

/** Stands on one token at a time, and keeps no list of them. */
export class Scanner {
  token = '';
  kind: 'word' | 'number' | 'string' | 'symbol' | 'end' = 'end';
  start = 0;
  end = 0;
  previousEnd = 0;

  constructor(private readonly text: string) {
    this.take();
  }

  /** Gives the current token and moves to the next. */
  take(): string {
    const { text, token } = this;
    const start = this.skipBlank(this.end);
    const first = text.charCodeAt(start);
    let end = start + 1;
    if (start >= text.length) {
      this.kind = 'end';
      end = start;
    } else if (isLetter(first)) {
      this.kind = 'word';
      while (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end))) end++;
    } else if (isDigit(first)) {
      this.kind = 'number';
      NUMBER.lastIndex = start;
      NUMBER.test(text);
      end = NUMBER.lastIndex;
    } else if (first === QUOTE || first === APOSTROPHE) {
      this.kind = 'string';
      end = this.endOfString(start);
    } else this.kind = 'symbol';
    this.previousEnd = this.end;
    this.start = start;
    this.end = end;
    this.token = text.slice(start, end);
    return token;
  }

  /** Whether the text after this token matches a sticky pattern. */
  isBefore(pattern: RegExp): boolean {
    pattern.lastIndex = this.skipBlank(this.end);
    return pattern.test(this.text);
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.take();
    return true;
  }

  expect(token: string): void {
    if (this.accept(token)) return;
    // A forgotten semicolon belongs to the line before.
    throw this.unexpected(code(token), token === ';' ? this.previousEnd : this.start);
  }

  word(what: string): string {
    if (this.kind !== 'word') throw this.unexpected(what);
    return this.short(this.take());
  }

  /** `a.b.C`, or `.a.b.C`. */
  dottedName(what: string): string {
    let name = this.accept('.') ? `.${this.word(what)}` : this.word(what);
    while (this.accept('.')) name = this.short(`${name}.${this.word(what)}`);
    return name;
  }

  /** A name is repeated in the full name of all that it holds. */
  private short(name: string): string {
    if (name.length <= LONGEST_NAME) return name;
    throw new Flaw(`A name is longer than the limit of ${LONGEST_NAME} characters.`, this.previousEnd, true);
  }

  integer(what: string): number {
    const negative = this.accept('-');
    const quick = Number(this.token);
    const value = quick > 0 && String(quick) === this.token ? quick : Number(integerOf(this.token));
    if (!Number.isInteger(value)) throw this.unexpected(what);
    this.take();
    return negative ? 0 - value : value;
  }

  /** Strings that follow each other are one. */
  string(what: string): string {
    if (this.kind !== 'string') throw this.unexpected(what);
    let value = '';
    while (this.kind === 'string') value += this.take().slice(1, -1).replace(ESCAPE, unescaped);
    return value;
  }

  unexpected(what: string, offset = this.start): Flaw {
    if (this.kind === 'end') return new Flaw(`Expected ${what}, but the file ended.`, this.previousEnd);
    const unit = this.token.charCodeAt(0);
    const found = unit > 126 ? `the character U+${unit.toString(16).toUpperCase().padStart(4, '0')}` : code(this.token);
    return new Flaw(`Expected ${what}, but found ${found}.`, offset);
  }

  private skipBlank(from: number): number {
    const { text } = this;
    let at = from;
    while (at < text.length) {
      const unit = text.charCodeAt(at);
      if (unit <= SPACE) at++;
      else if (unit !== SLASH) break;
      else if (text.charCodeAt(at + 1) === SLASH) at = text.indexOf('\n', at) + 1 || text.length;
      else if (text.charCodeAt(at + 1) === STAR) {
        const close = text.indexOf('*/', at + 2);
        if (close < 0) throw new Flaw('A comment is never closed.', at);
        at = close + 2;
      } else break;
    }
    return at;
  }

  private endOfString(start: number): number {
    const { text } = this;
    for (let at = start + 1; at < text.length && text.charCodeAt(at) !== NEWLINE; at++) {
      if (text.charCodeAt(at) === text.charCodeAt(start)) return at + 1;
      if (text.charCodeAt(at) === BACKSLASH) at++;
    }
    throw new Flaw('A string is not closed on its line.', start);
  }
}

function unescaped(_escape: string, octal = '', byte = '', short = '', long = '', letter = ''): string {
  if (letter) return ESCAPED[letter] ?? letter;
  return String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number.parseInt(byte || short || long, 16));
}
