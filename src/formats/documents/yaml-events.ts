import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { countBelow } from '../../support/collections.js';
import { limits } from '../../support/limits.js';

/** The parser counts a scalar as a level. The exact limit is applied to the values. */
const OPTIONS = { maxDepth: limits.nesting + 2 };
const CLOSING_LINE = /(?<![|>][-+]?)\n(?= *[\]}])/g;
const OFFSET = /^start$|Start$|End$/;

/** The flat list of what a YAML text holds, each with its offsets. */
export function eventsOf(text: string): Event[] {
  try {
    return parseEvents(text, OPTIONS);
  } catch (error) {
    if (!(error instanceof YAMLException && /[\]}]/.test(text[error.mark?.position ?? 0] ?? ''))) throw error;
    return withBracketsIndented(text);
  }
}

/** People close a `[` or `{` right below its key. Common tools allow that, though YAML 1.2 wants one more space. */
function withBracketsIndented(text: string): Event[] {
  const indented = text.replace(CLOSING_LINE, '\n ');
  const spaces = Array.from(text.matchAll(CLOSING_LINE), ({ index }, earlier) => index + earlier + 1);
  const original = (offset: number): number => offset - countBelow(spaces, offset);
  try {
    const events = parseEvents(indented, OPTIONS);
    for (const event of events as unknown as Record<string, unknown>[]) {
      for (const key in event)
        if (typeof event[key] === 'number' && OFFSET.test(key)) event[key] = original(event[key]);
    }
    return events;
  } catch (error) {
    if (error instanceof YAMLException && error.mark) error.mark.position = original(error.mark.position);
    throw error;
  }
}
