import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import type { Span } from '../lines.js';
import type { Document, Pointer } from './document.js';
import { eventsOf } from './yaml-events.js';

interface Node extends Span {
  keyStart?: number;
  children?: Map<string, Node>;
}

export function spanOf(root: Node | undefined, pointer: Pointer): ReturnType<Document['spanOf']> {
  const node = pointer.reduce((parent, key) => parent?.children?.get(String(key)), root);
  return node && { start: node.start, end: node.end, keyStart: node.keyStart };
}

/** Where everything stands in a valid YAML text: one root for each document. */
export function spansOf(text: string): Node[] {
  const events = eventsOf(text);
  const anchors = new Map<string, Node>();
  let [next, reached] = [0, 0];

  /** Events leave out some punctuation. It is the first such character since the last node, outside comments. */
  const find = (marks: RegExp): number => {
    marks.lastIndex = reached;
    let found = marks.exec(text);
    while (found?.[0].startsWith('#')) found = marks.exec(text);
    return found?.index ?? reached;
  };

  const scalar = ({ style, valueStart, valueEnd }: ScalarEvent): Node => {
    if (style === SCALAR_STYLE.LITERAL_BLOCK || style === SCALAR_STYLE.FOLDED_BLOCK)
      return { start: find(/#.*|[|>]/g), end: valueEnd };
    if (style !== SCALAR_STYLE.PLAIN) return { start: valueStart - 1, end: valueEnd + 1 };
    if (valueStart >= 0) return { start: valueStart, end: valueEnd };
    const empty = reached + Number(text[reached] === ':');
    return { start: empty, end: empty };
  };

  const collection = (start: number, isMap: boolean, isFlow: boolean): Node => {
    const children = new Map<string, Node>();
    // In `[a: b]` the map has no braces of its own.
    const isBracketed = isFlow && text[start] === (isMap ? '{' : '[');
    reached = start;
    for (let first = events[next]; first && first.type !== EVENT_ID.POP; first = events[next]) {
      const keyStart = isMap ? read().start : undefined;
      const key = isMap ? first.type === EVENT_ID.SCALAR && getScalarValue(text, first) : children.size;
      const child = read();
      child.keyStart = keyStart;
      children.set(String(key), child);
    }
    next++;
    return { start, end: isBracketed ? find(/#.*|[\]}]/g) + 1 : reached, children };
  };

  const nodeOf = (event: Event): Node => {
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) return { start: reached, end: reached };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS)
      return { start: event.anchorStart - 1, end: event.anchorEnd, children: anchors.get(anchor)?.children };
    const node =
      event.type === EVENT_ID.SCALAR
        ? scalar(event)
        : collection(event.start, event.type === EVENT_ID.MAPPING, event.style === COLLECTION_STYLE.FLOW);
    if (anchor) anchors.set(anchor, node);
    return node;
  };

  const read = (): Node => {
    const node = nodeOf(events[next++] as Event);
    reached = node.end;
    return node;
  };

  const roots: Node[] = [];
  // Each document is its opening event, one node and its closing event.
  for (next = 1; next < events.length; next += 2) roots.push(read());
  return roots;
}
