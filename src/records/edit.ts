import { isMap, parseAllDocuments, type Document as YamlDocument } from 'yaml';
import type { Pointer } from '../formats/documents/document.js';
import { lineAt } from '../formats/lines.js';
import type { SourceFile } from '../snapshots/snapshot.js';
import type { SubjectRecord } from './record.js';
import type { Fields } from './text.js';

/** The file's text with keys set in one record. Its comments stay, and its other records are not touched. */
export function withKeys(file: SourceFile, record: SubjectRecord, pointer: Pointer, keys: Fields): string {
  const line = record.locate().line ?? 1;
  const documents: YamlDocument.Parsed[] = parseAllDocuments(file.text, { merge: true, schema: 'core' });
  const document = documents.findLast(({ contents }) => isMap(contents) && lineAt(file, contents.range[0]) <= line);
  const [start, end] = document?.contents?.range ?? [0, 0];
  const own = file.text.slice(start, end);
  const [part] = parseAllDocuments(own, { merge: true, schema: 'core' }) as YamlDocument[];
  if (!part) return file.text;
  for (const [key, value] of Object.entries(keys)) {
    if (value === undefined) continue;
    const place = [...(record.kind === 'topic' && !part.has(key) ? ['topic'] : []), ...pointer];
    for (let length = 1; length <= place.length; length++) ensureMap(part, place.slice(0, length));
    part.setIn([...place, key], Array.isArray(value) ? part.createNode(value, { flow: true }) : value);
  }
  const text = part.toString({
    lineWidth: 0,
    indent: /^( +)[^\s#-]/m.exec(own)?.[1]?.length ?? 2,
    indentSeq: !/^- /m.test(own),
  });
  return (
    file.text.slice(0, start) +
    keepingUntouchedLines(own, text) +
    file.text.slice(end).replace(/^\n/, own.endsWith('\n') ? '\n' : '')
  );
}

/** A key with nothing after it, or an alias of another entry, becomes a map of its own. */
function ensureMap(document: YamlDocument, place: Pointer): void {
  if (isMap(document.getIn(place, true))) return;
  const value = place.reduce((holder, key) => holder?.[key], document.toJS());
  const { comment } = (document.getIn(place, true) ?? {}) as { comment?: string };
  document.setIn(place, Object.assign(document.createNode(value ?? {}), { commentBefore: comment }));
}

/** The library spaces brackets and comments its own way. A line that differs only so stays as it was typed. */
function keepingUntouchedLines(typed: string, printed: string): string {
  const bare = (line: string): string => line.replace(/(?<=\S) +(?=[#\]}])|(?<=[[{,]) +| +$/g, '');
  const originals = new Map(typed.split('\n').map((line) => [bare(line), line]));
  const tidy = (line: string): string => line.replace(/^(\s*replacement: \[) (.*) \]$/, '$1$2]');
  return printed
    .split('\n')
    .map((line) => originals.get(bare(line)) ?? tidy(line))
    .join('\n');
}
