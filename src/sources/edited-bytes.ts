import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';
import { CouldNotCheckError } from '../support/errors.js';
import { code } from '../support/words.js';

/** Over bytes read as Latin-1: a line end, a word, a run of what is not ASCII, or any other byte. */
const TOKEN = /\r\n?|\w+|[\x80-\xff]+|./gs;
const LINE_END = /^[\r\n]/;
const BOM = '\xef\xbb\xbf';

const textOf = (token: string): string => (LINE_END.test(token) ? '\n' : Buffer.from(token, 'latin1').toString());

/**
 * The bytes of a file that is to read as `text`. Reading drops a byte-order mark, the kind of each line end and what is
 * not UTF-8, so all that the edit leaves alone is taken from the `original`.
 */
export function editedBytes(path: string, original: Buffer, text: string): Buffer {
  const whole = original.toString('latin1');
  const mark = whole.startsWith(BOM) ? BOM : '';
  const lineEnds = new Set(whole.match(/\r\n?|\n/g));
  if (lineEnds.size <= 1 && !lineEnds.has('\r') && isUtf8(original))
    return Buffer.from((mark && '\uFEFF') + text.replaceAll('\n', [...lineEnds][0] ?? '\n'));
  const before: string[] = whole.slice(mark.length).match(TOKEN) ?? [];
  const after: string[] = Buffer.from(text).toString('latin1').match(TOKEN) ?? [];
  let lineEnd = before.find((token) => LINE_END.test(token)) ?? '\n';
  let [edited, at] = [mark, 0];
  for (const { added, removed, value } of diffArrays(before.map(textOf), after.map(textOf))) {
    if (added) {
      if (value.some((token) => token.includes('\uFFFD')))
        throw new CouldNotCheckError(`The edit would copy text that is not UTF-8. Save ${code(path)} as UTF-8 first.`);
      edited += Buffer.from(value.join('').replaceAll('\n', lineEnd)).toString('latin1');
      continue;
    }
    const own = before.slice(at, at + value.length);
    at += value.length;
    if (!removed) edited += own.join('');
    lineEnd = own.findLast((token) => LINE_END.test(token)) ?? lineEnd;
  }
  return Buffer.from(edited, 'latin1');
}
