import { oneLine, printable } from '../plain.js';

export interface Terminal {
  colour?: boolean;
  /** Sentences wrap at this column. Absent: they never do. */
  width?: number;
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 };
export type Colour = keyof typeof CODES;

/** Lays out text for a terminal. Whatever it is given comes out with no control character of its own. */
export class Style {
  constructor(private readonly terminal: Terminal = {}) {}

  paint(colour: Colour, text: string): string {
    return this.coloured(colour, printable(text).replaceAll('\n', '\\n'));
  }

  /** A sentence in which backticks mark code. Its first line follows `indent` columns that the caller fills. */
  sentence(text: string, indent = 0): string {
    const wrapped = this.wrap(oneLine(text), indent).join(`\n${' '.repeat(indent)}`);
    return this.terminal.colour ? wrapped.replace(/`([^`]+)`/g, (_, name) => this.coloured('cyan', name)) : wrapped;
  }

  /** A sentence beside its label, both indented. */
  row(label: string, text: string, column: number): string {
    const start = `  ${label}`.padEnd(column - 1);
    return `${this.paint('dim', start)} ${this.sentence(text, start.length + 1)}`;
  }

  /** Lines to copy, so with no mark beside them. */
  block(text: string, indent: number): string {
    return printable(text)
      .trimEnd()
      .replace(/^.+$/gm, (line) => ' '.repeat(indent) + this.coloured('blue', line));
  }

  private coloured(colour: Colour, text: string): string {
    return this.terminal.colour ? `\u001b[${CODES[colour]}m${text}\u001b[0m` : text;
  }

  private wrap(text: string, indent: number): string[] {
    const room = Math.max(30, (this.terminal.width ?? Number.POSITIVE_INFINITY) - indent);
    const lines: string[] = [];
    for (const word of text.match(/(?:`[^`]*`|\S)+/g) ?? []) {
      const last = lines.at(-1);
      if (last !== undefined && last.length + word.length < room) lines[lines.length - 1] = `${last} ${word}`;
      else lines.push(word);
    }
    return lines;
  }
}
