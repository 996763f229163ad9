import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, type Document as YamlDocument } from 'yaml';
import type { SourceFile } from '../../snapshots/snapshot.js';
import { messageOf } from '../../support/errors.js';
import type { Problem } from '../format.js';
import { lineAt } from '../lines.js';
import { type Parsed, parsedOnce } from '../parsed.js';
import { type Document, type Pointer, pastLimits, tooDeep, tooLarge } from './document.js';

const MOST_ALIAS_USES = 10_000;

/** Every document of a YAML file that is not empty. Dates stay text, and `<<` merges. */
export const parseYaml = parsedOnce((file): Parsed<Document[]> => {
  const documents: Document[] = [];
  try {
    const options = { merge: true, schema: 'core', prettyErrors: false, logLevel: 'error' } as const;
    for (const parsed of parseAllDocuments(file.text, options)) {
      const [error] = parsed.errors;
      if (error?.code === 'RESOURCE_EXHAUSTION') return { problem: tooDeep(file) };
      if (error) return { problem: invalid(file, error.message, error.pos[0]) };
      const value: unknown = parsed.toJS({ maxAliasCount: MOST_ALIAS_USES });
      const problem = pastLimits(file, value);
      if (problem) return { problem };
      if (value !== null) documents.push({ file, value, spanOf: (pointer) => spanOf(parsed, pointer) });
    }
  } catch (error) {
    if (error instanceof RangeError) return { problem: tooDeep(file) };
    const cause = messageOf(error);
    return { problem: cause.startsWith('Excessive alias count') ? tooLarge(file) : invalid(file, cause, 0) };
  }
  return { value: documents };
});

function invalid(file: SourceFile, cause: string, offset: number): Problem {
  return { path: file.path, line: lineAt(file, offset), message: `Not valid YAML: ${cause.replace(/\.$/, '')}.` };
}

function spanOf(document: YamlDocument, pointer: Pointer): ReturnType<Document['spanOf']> {
  let node: unknown = document.contents;
  let keyStart: number | undefined;
  for (const key of pointer) {
    const parent = isAlias(node) ? node.resolve(document) : node;
    const pair = isMap(parent)
      ? parent.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
      : undefined;
    keyStart = isNode(pair?.key) ? pair.key.range?.[0] : undefined;
    node = isSeq(parent) ? parent.items[Number(key)] : pair?.value;
  }
  return isNode(node) && node.range ? { start: node.range[0], end: node.range[1], keyStart } : undefined;
}
