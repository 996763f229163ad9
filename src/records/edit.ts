import { isDeepStrictEqual } from 'node:util';
import {
  type Alias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  type Node,
  type Pair,
  parseAllDocuments,
  visit,
  type YAMLMap,
  type Document as YamlDocument,
} from 'yaml';
import { type Document, type Pointer, valueAt } from '../formats/documents/document.js';
import { parseDocuments } from '../formats/documents/index.js';
import { type Draft, spliced } from '../formats/drafts.js';
import { lineAt } from '../formats/lines.js';
import { type Snapshot, sourceFile } from '../sources/snapshot.js';
import { cached, isObject } from '../support/collections.js';
import type { ContractRecord } from './record.js';
import { type Fields, inline, type Keys, recordText } from './text.js';

type Value = string | readonly string[];
type Entry = Pair<Node, Node | null>;

const parse = (text: string): YamlDocument[] => parseAllDocuments(text, { merge: true, schema: 'core' });
const startOf = (node: Node): number => node.range?.[0] ?? 0;

/** The record files that a command changes. They are spliced, since printing one afresh would move its comments. */
export class RecordEditor {
  private readonly files = new Map<string, Promise<EditedFile>>();

  constructor(private readonly snapshot: Snapshot) {}

  async set(record: ContractRecord, pointer: Pointer, keys: Keys): Promise<void> {
    const [file, index] = await this.placeOf(record);
    for (const [key, value] of Object.entries(keys)) {
      const path = [...pointer, key];
      const isInside = record.kind === 'topic' && !parse(file.text)[index]?.has(path[0]);
      if (value !== undefined) file.text = withValue(file.text, index, isInside ? ['topic', ...path] : path, value);
    }
  }

  /** False where there is no draft. */
  async change(record: ContractRecord, draft: (document: Document) => Draft | undefined): Promise<boolean> {
    const [file, index] = await this.placeOf(record);
    const document = (await parseDocuments(sourceFile(record.path, file.text))).value?.[index];
    const splices = document && draft(document);
    if (splices) file.text = spliced(file.text, splices);
    return splices !== undefined;
  }

  async remove(record: ContractRecord): Promise<void> {
    const [file, index] = await this.placeOf(record);
    file.removed.add(index);
  }

  /** Those with one heading become one record. */
  async add(path: string, heading: Fields, more: Fields = {}): Promise<void> {
    const { added } = await this.open(path);
    const known = added.get(JSON.stringify(heading));
    const merged = Object.entries(more).map(([key, value]) => {
      const earlier = known?.[key];
      return [key, isObject(earlier) && isObject(value) ? { ...earlier, ...value } : value];
    });
    added.set(JSON.stringify(heading), { ...heading, ...known, ...Object.fromEntries(merged) });
  }

  /** Undefined for a file that has no record left. */
  async texts(): Promise<Map<string, string | undefined>> {
    const files = await Promise.all(
      Array.from(this.files, async ([path, file]) => [path, textOf(await file)] as const),
    );
    return new Map(files);
  }

  private open(path: string): Promise<EditedFile> {
    return cached(this.files, path, async () => {
      const file = (await this.snapshot.read(path)) ?? sourceFile(path, '');
      const lines = parse(file.text).map(({ contents }) =>
        isMap(contents) ? lineAt(file, startOf(contents)) : Infinity,
      );
      return { text: file.text, lines, removed: new Set<number>(), added: new Map() };
    });
  }

  private async placeOf(record: ContractRecord): Promise<[EditedFile, index: number]> {
    const file = await this.open(record.path);
    return [file, file.lines.findLastIndex((line) => line <= (record.locate().line ?? 1))];
  }
}

interface EditedFile {
  text: string;
  /** Where each document began, before any edit. */
  lines: number[];
  removed: Set<number>;
  added: Map<string, Fields>;
}

function textOf({ text, removed, added }: EditedFile): string | undefined {
  const kept = removed.size > 0 ? without(text, removed) : text;
  if (added.size === 0) return kept.trim() ? kept : undefined;
  return `${kept}${/[^\n]$/.test(kept) ? '\n' : ''}${kept.trim() ? '---\n' : ''}${recordText([...added.values()])}`;
}

/** A record takes its own comments along. The file's heading, and comments that stand apart after it, stay. */
function without(text: string, removed: ReadonlySet<number>): string {
  const starts = parse(text).map(({ range }, index) => (index > 0 ? (range?.[0] ?? 0) : 0));
  if (removed.size === starts.length) return '';
  const parts = starts.map((start, index) => {
    const own = text.slice(start, starts[index + 1]);
    if (!removed.has(index)) return own;
    const heading = index === 0 ? /^(#.*\n)+(\n|(?=---))/.exec(own)?.[0] : undefined;
    return (heading ?? '') + (/(?<=\n)\n(#.*\n)+\n?$/.exec(own)?.[0] ?? '');
  });
  return removed.has(0) ? parts.join('').replace(/^---\n/, '') : parts.join('');
}

/** Makes one edit towards the value, and reads the text again for the next. */
function withValue(text: string, index: number, path: Pointer, value: Value): string {
  const document = parse(text)[index] as YamlDocument;
  const said = (length: number): unknown => valueAt(document.toJS(), path.slice(0, length));
  if (isDeepStrictEqual(said(path.length), value)) return text;
  const goOn = (edited: string): string => withValue(edited, index, path, value);

  const entries = entriesTowards(document, path);
  const nodes = [document.contents, ...entries.map((entry) => entry.value)];
  // What an anchor shares is written out first, so that the edit stays with its own field.
  const alias = aliasAmong(document, nodes);
  if (alias) {
    const shared = JSON.stringify(alias.resolve(document)?.toJS(document));
    return goOn(text.slice(0, startOf(alias)) + shared + text.slice(endOf(text, alias)));
  }
  const [last, holder] = [entries.at(-1) as Entry, nodes.at(-1)];
  if (entries.length === path.length) return replaced(text, last, inline(value));

  // A merge key may have brought in what the new key would hide.
  const merged = said(entries.length + 1);
  const added = `${inline(String(path[entries.length]))}:${isObject(merged) ? ` ${JSON.stringify(merged)}` : ''}`;
  if (isMap(holder)) return goOn(appended(text, holder as YAMLMap<Node, Node | null>, added));
  if ((nodes.at(-2) as YAMLMap).flow || (isScalar(holder) && holder.source)) return goOn(replaced(text, last, '{}'));
  const step = last === entries[0] ? '  ' : indentOf(text, last).slice(indentOf(text, entries.at(-2) as Entry).length);
  return goOn(withLine(text, endOf(text, last), indentOf(text, last) + step + added));
}

function entriesTowards(document: YamlDocument, path: Pointer): Entry[] {
  const entries: Entry[] = [];
  for (const name of path) {
    const holder = entries.length > 0 ? entries.at(-1)?.value : document.contents;
    const entry = isMap(holder) && holder.items.find(({ key }) => String(isScalar(key) ? key.value : key) === name);
    if (!entry) break;
    entries.push(entry as Entry);
  }
  return entries;
}

function aliasAmong(document: YamlDocument, nodes: readonly unknown[]): Alias | undefined {
  const aliases: Alias[] = [];
  visit(document, { Alias: (_key, alias) => void aliases.push(alias) });
  return aliases.find((alias) => nodes.includes(alias) || nodes.includes(alias.resolve(document)));
}

/** Where its last word ends, before any comment. */
function endOf(text: string, node: Node | Entry): number {
  if (isPair(node)) return endOf(text, node.value ?? node.key);
  if (isCollection(node) && !node.flow) return endOf(text, node.items.at(-1) as Node | Entry);
  return text.slice(0, node.range?.[1]).trimEnd().length;
}

/** What stands between the key and its value stays, such as a comment or the spaces that align it. */
function replaced(text: string, entry: Entry, value: string): string {
  const [keyEnd, end, old] = [endOf(text, entry.key), endOf(text, entry), entry.value];
  const start = old ? Math.min(startOf(old), end) : end;
  const isBlock = isCollection(old) && !old.flow;
  if (old && start < end && !isBlock && !old.tag) return text.slice(0, start) + value + text.slice(end);
  const comments = /[ \t\n]+#.*(\s+#.*)*/.exec(text.slice(keyEnd, start))?.[0] ?? '';
  return `${text.slice(0, keyEnd)}: ${value}${comments}${text.slice(end)}`;
}

function appended(text: string, map: YAMLMap<Node, Node | null>, added: string): string {
  const last = map.items.at(-1);
  const end = last ? endOf(text, last) : startOf(map) + 1;
  if (last && !map.flow) return withLine(text, end, indentOf(text, last) + added);
  return `${text.slice(0, end)}${last ? ', ' : ''}${added}${text.slice(end)}`;
}

function indentOf(text: string, { key }: Entry): string {
  return /^ */.exec(text.slice(text.lastIndexOf('\n', startOf(key)) + 1))?.[0] ?? '';
}

function withLine(text: string, after: number, line: string): string {
  // Comments that are indented further belong to what stands above them.
  const rest = new RegExp(`^.*(?:\\n {${line.search(/\S/) + 1},}#.*)*`).exec(text.slice(after));
  const end = after + (rest?.[0].length ?? 0);
  return `${text.slice(0, end)}\n${line}${text.slice(end)}`;
}
