// Everything that the action prints goes through here, so that text from a pull request is never a command.
import { error, info, notice, summary, warning } from '@actions/core';
import type { Annotation } from '../outputs/annotations.js';
import { printable, withoutWorkflowCommands } from '../outputs/plain.js';

/** The runner drops a summary of more than 1 MiB. */
export const MOST_SUMMARY_BYTES = 1_000_000;

const COMMANDS = { error, warning, notice };

const harmless = (text: string): string => withoutWorkflowCommands(printable(text));

export function say(text: string): void {
  info(harmless(text));
}

export function announce(level: Annotation['level'], message: string): void {
  COMMANDS[level](harmless(message), { title: 'Evolvent' });
}

export function annotate({ level, message, title, path, line }: Annotation): void {
  COMMANDS[level](harmless(message), { title: harmless(title), file: harmless(path), startLine: line });
}

/** A summary that cannot be written changes no verdict. */
export async function summarise(markdown: string): Promise<void> {
  await summary
    .addRaw(markdown, true)
    .write()
    .catch((failure: Error) => say(`The job summary was not written: ${failure.message}`));
}
