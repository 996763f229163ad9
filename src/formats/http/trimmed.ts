// A large OpenAPI document without what no webhook leads to, found with no parsing. Every line stays where it is.
import { unescape as percentDecoded } from 'node:querystring';
import type { SourceFile } from '../../sources/snapshot.js';
import { cached } from '../../support/collections.js';
import { parsePointer } from '../documents/document.js';
import { heldIn, lineAt, type Span } from '../lines.js';
import { CALLBACKS } from './recogniser.js';

/** A smaller document costs less to parse than a run does to start. */
const LARGE = 200_000;
const REFERENCE = /#(\/(?:components\/(?!examples\/)[\w-]+|paths)\/[^/"'\n]+)/g;
/** Such a part can be referred to by another name than its place. */
const NAMES_ITSELF = /[\s[,]&\w|\$(id|anchor|dynamicAnchor)\b/;

/** The span is that of its value. */
interface Member extends Span {
  key: string;
}

const results = new WeakMap<SourceFile, SourceFile>();

export function trimmed(file: SourceFile): SourceFile {
  return file.text.length < LARGE || file.oversized ? file : cached(results, file, () => trim(file));
}

function trim(file: SourceFile): SourceFile {
  const { path, text } = file;
  const isJson = /^\s*\{/.test(text);
  const membersOf = (span?: Span): Member[] => (span ? (isJson ? jsonMembers : yamlMembers)(text, span) : []);
  const top = membersOf({ start: 0, end: text.length });
  const section = (name: string): Member[] => membersOf(top.find(({ key }) => key === name));
  const unused = new Map<string, Member>([
    ...section('paths').map((each) => [`paths/${each.key}`, each] as const),
    ...section('components').flatMap((kind) =>
      membersOf(kind).map((each) => [`components/${kind.key}/${each.key}`, each] as const),
    ),
  ]);
  const textOf = ({ start, end }: Span): string => text.slice(start, end).replaceAll('\\/', '/');
  const kept = top
    .filter(({ key }) => key !== 'paths' && key !== 'components')
    .map((each) => ({ ...each, isHeir: false }));
  const keep = (place: string, isHeir = false): void => {
    const member = unused.get(place);
    if (member && unused.delete(place)) kept.push({ ...member, isHeir });
  };
  for (const [place, member] of unused)
    if (CALLBACKS.test(textOf(member)) || NAMES_ITSELF.test(textOf(member))) keep(place);
  for (const member of kept) {
    const own = textOf(member);
    // In quotes a name may hold a space. Without them, a space or a comma ends it.
    for (const [, pointer = ''] of own.matchAll(REFERENCE))
      for (const each of [pointer, pointer.replace(/[\s,].*|\}+$/, '')])
        keep(parsePointer(percentDecoded(each)).join('/'));
    if (!member.isHeir && !own.includes('discriminator')) continue;
    // A discriminator's subtypes are named bare in its mapping, or say themselves what they extend.
    for (const word of own.split(/\bmapping\b/)[1]?.match(/[\w.-]+/g) ?? []) keep(`components/schemas/${word}`);
    for (const [place, other] of unused) {
      const theirs = place.startsWith('components/schemas/') ? textOf(other) : '';
      if (theirs.includes('allOf') && theirs.includes(`/schemas/${member.key}`)) keep(place, true);
    }
  }
  // What is dropped becomes no schema, so that a reference which was overlooked leads nowhere.
  const dropped = [...unused.values()].sort((a, b) => a.start - b.start);
  const pieces = dropped.flatMap((each, index) => [
    text.slice(dropped[index - 1]?.end ?? 0, each.start),
    ` 0${'\n'.repeat(lineAt(file, each.end) - lineAt(file, each.start))}`,
  ]);
  const rest = { path, text: pieces.join('') + text.slice(dropped.at(-1)?.end ?? 0), oversized: false };
  // An edit replaces whole lines, and in minified JSON those would lack what was dropped.
  const sharesLines = isJson && dropped.some(({ end }) => !/^,? *\n/.test(text.slice(end, end + 80)));
  return sharesLines ? heldIn(path, rest.text, (offset) => lineAt(rest, offset)) : rest;
}

/** Of a block map. Its first line gives the indentation. */
function yamlMembers(text: string, { start, end }: Span): Member[] {
  const block = text.slice(start, end);
  const indent = (start === 0 ? /^( *)(?!---|%)[^\s#]/m : /^ *(?:#.*)?\n(?:\s*#.*\n|\s*\n)*?( +)[^\s#]/).exec(
    block,
  )?.[1];
  if (indent === undefined) return [];
  const heads = Array.from(block.matchAll(new RegExp(`^${indent}(?:(["']?)([^\\s#"'?-].*?)\\1:(?=\\s)|[?:] )`, 'gm')));
  return heads.flatMap(({ 0: head, 2: key, index }, at) =>
    key === undefined
      ? []
      : { key, start: start + index + head.length, end: start + (heads[at + 1]?.index ?? block.length + 1) - 1 },
  );
}

function jsonMembers(text: string, { start, end }: Span): Member[] {
  const members: Member[] = [];
  const marks = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]/g;
  marks.lastIndex = start;
  let [depth, key, opening] = [0, '', 0];
  for (let mark = marks.exec(text); mark && mark.index < end; mark = marks.exec(text)) {
    const [token] = mark;
    if (token.length > 1) {
      if (depth === 1) key = token.slice(1, -1).replaceAll('\\/', '/');
    } else if (token === '{' || token === '[') {
      if (++depth === 2) opening = mark.index;
    } else if (--depth === 1) members.push({ key, start: opening, end: marks.lastIndex });
  }
  return members;
}
