import {
  CORE_SCHEMA,
  constructFromEvents,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  seqTag,
  YAMLException,
} from 'js-yaml';
import type { SourceFile } from '../../sources/snapshot.js';
import { lazy } from '../../support/collections.js';
import { messageOf } from '../../support/errors.js';
import { limits } from '../../support/limits.js';
import { code } from '../../support/words.js';
import type { Problem } from '../format.js';
import { lineAt } from '../lines.js';
import { type Parsed, parsedOnce } from '../parsed.js';
import { type Document, isCrowded, pastLimits, tooDeep, tooLarge } from './document.js';
import { eventsOf } from './yaml-events.js';
import { spanOf, spansOf } from './yaml-spans.js';

/** A placeholder such as `{{host}}` is, to YAML, a map whose key is a map. */
const map: typeof mapTag = {
  ...mapTag,
  addPair: (holder, key, value) =>
    mapTag.addPair(holder, key instanceof Object ? `{ ${Object.keys(key).join(', ')} }` : key, value),
};

/** CloudFormation's short forms. They are read as the long ones, which JSON has too: `!Sub a` is `{ Fn::Sub: a }`. */
const INTRINSICS =
  'Ref Condition And Base64 Cidr Equals FindInMap GetAtt GetAZs If ImportValue Join Not Or Select Split Sub ToJsonString';

const intrinsics = INTRINSICS.split(' ').flatMap((name) => {
  const call = (argument: unknown): object => ({ [/^(Ref|Condition)$/.test(name) ? name : `Fn::${name}`]: argument });
  return [
    defineScalarTag(`!${name}`, { resolve: call, identify: () => false }),
    defineSequenceTag(`!${name}`, { ...seqTag, finalize: call, represent: undefined }),
    defineMappingTag(`!${name}`, {
      ...map,
      finalize: call,
      keys: Object.keys,
      get: () => undefined,
      represent: undefined,
    }),
  ];
});

/** Any other tool's tag leaves its value as written. With no value it is a slip: an unquoted `!old/**`. */
const schema = CORE_SCHEMA.withTags(
  mergeTag,
  map,
  ...intrinsics,
  defineScalarTag('', { matchByTagPrefix: true, resolve: (text) => text || NOT_RESOLVED, identify: () => false }),
  defineSequenceTag('', { ...seqTag, matchByTagPrefix: true }),
  defineMappingTag('', { ...map, matchByTagPrefix: true }),
);

/** Every document of a YAML file that is not empty. Dates stay text, and `<<` merges. Positions take a second parse. */
export const parseYaml = parsedOnce((file): Parsed<Document[]> => {
  const { text } = file;
  if (isCrowded(file, /[,:?[{]|-\s/g)) return { problem: tooLarge(file) };
  let values: unknown[];
  try {
    // CloudFormation takes the last of two equal keys, as JSON does.
    const json = text.includes('AWS::') && /^Resources:/m.test(text);
    values = constructFromEvents(eventsOf(text), {
      source: text,
      schema,
      json,
      maxTotalMergeKeys: limits.documentNodes,
    });
  } catch (error) {
    return { problem: problemOf(file, error) };
  }
  const problem = pastLimits(file, values) ?? swallowedKey(file, values);
  if (problem) return { problem };
  const roots = lazy(() => spansOf(text));
  return {
    value: values.flatMap((value, index): Document[] =>
      value === null ? [] : [{ file, value, spanOf: (pointer) => spanOf(roots()[index], pointer) }],
    ),
  };
});

function noBreakSpace(file: SourceFile, offset: number): Problem {
  const message = 'Not valid YAML: the line holds a no-break space. Type a plain one in its place.';
  return { path: file.path, line: lineAt(file, offset), message };
}

/** A no-break space beside a colon may parse: as part of the key, or by making a text of a map's only entry. */
function swallowedKey(file: SourceFile, values: readonly unknown[]): Problem | undefined {
  if (!file.text.includes('\xA0')) return undefined;
  const json = lazy(() => JSON.stringify(values));
  // In prose and in a block of text, such a line is neither a key nor the start of a value under a bare key.
  const suspects = file.text.matchAll(/^[ -]*([\w$.-]+\xA0+):(?=\s)|(?<=:\n)[ -]*([a-z$][\w$.-]*:\xA0)/gm);
  for (const { 1: key, 2: entry, index } of suspects)
    if (json().includes(key ? `"${key}":` : `"${entry}`)) return noBreakSpace(file, index);
  return undefined;
}

function problemOf(file: SourceFile, error: unknown): Problem {
  const [reason, offset = 0] =
    error instanceof YAMLException ? [error.reason, error.mark?.position] : [messageOf(error)];
  if (error instanceof RangeError || reason.startsWith('nesting exceeded')) return tooDeep(file);
  if (reason.startsWith('merge keys exceeded')) return tooLarge(file);
  const pasted = file.text.slice(0, offset + 1).search(/(?<=^|\w:|-)\u00A0/m);
  if (pasted >= 0 && lineAt(file, offset) - lineAt(file, pasted) <= 1) return noBreakSpace(file, pasted);
  const line = lineAt(file, Math.min(offset, file.text.trimEnd().length));
  return { path: file.path, line, message: `Not valid YAML: ${causeOf(file.text, reason, offset)}.` };
}

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^deficient indentation/, 'a bracket or quote above is not closed, or this line is indented too little'],
  [/^unexpected end of the \w+ within a flow/, 'a bracket is not closed'],
  [/^unexpected end of the \w+ within a \w+ quoted/, 'a quote is not closed'],
  [/^unknown escape/, 'a backslash starts no valid escape; use single quotes'],
  [/^end of the stream or a document/, 'this does not fit what stands above it; check the indentation'],
  [/multiline key|^expected ':'/, 'a key here or just above lacks its colon, or the space after it'],
  [/non-printable/, 'the line holds a control character'],
];

function causeOf(text: string, reason: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 200), offset).replace(/^[\s\S]*\n/, '');
  const after = text.slice(offset, offset + 200).replace(/\n[\s\S]*/, '');
  if (reason.startsWith('duplicated')) return `the key ${code(after.replace(/:(\s.*)?$/, ''))} is given twice`;
  if (after.startsWith('```')) return 'the line is a Markdown code fence; delete it';
  const word = wordAcross(before, after);
  if (word.startsWith('`')) return 'a value that starts with a backtick needs quotes around it';
  if (/^[*!@%]|^[[{].*[\]}][^:\]}]/.test(word)) {
    const alias = /^\*\w[\w-]*$/.test(word) ? ', or define that anchor above it' : '';
    return `a value that starts with ${code(word.charAt(0))} needs quotes. Write ${code(`"${word}"`)}${alias}`;
  }
  if (/^:(\s|$)/.test(after) && reason.startsWith('bad indentation'))
    return before.includes(': ')
      ? 'a value that holds a colon and a space needs quotes'
      : 'the line is indented too far';
  return CAUSES.find(([sign]) => sign.test(reason))?.[1] ?? reason;
}

/** The word at the place of an error, without the brackets and commas of a list that it stands in. */
function wordAcross(before: string, after: string): string {
  const start = (/\S*$/.exec(before)?.[0] ?? '').replace(/^\[(?:[^\]]*,)?(?![^\]]*\])/, '');
  return start + /^(?:\{[^\s{}]*\}|[^\s,\]])*/.exec(after)?.[0];
}
