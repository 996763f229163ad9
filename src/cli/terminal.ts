import { printable, withoutWorkflowCommands } from '../outputs/plain.js';
import { Style } from '../outputs/text/style.js';

export const EXIT = { passed: 0, blocked: 1, couldNotCheck: 2 } as const;

/** Longer lines are hard to read, however wide the window. */
const WIDEST = 120;

export function terminalStyle(): Style {
  const { stdout, env } = process;
  if (!stdout.isTTY) return new Style();
  return new Style({ colour: !env.NO_COLOR && env.TERM !== 'dumb', width: Math.min(stdout.columns || WIDEST, WIDEST) });
}

/** For what an output has rendered, and so has made printable. */
export function print(text: string): void {
  write(process.stdout, text);
}

export function warn(message: string): void {
  write(process.stderr, printable(message));
}

function write(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${process.env.GITHUB_ACTIONS ? withoutWorkflowCommands(text) : text}\n`);
}
