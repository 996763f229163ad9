import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileChange } from '../../sources/file-changes.js';
import { printable } from '../plain.js';
import type { Style } from './style.js';

/** As a unified diff. */
export function renderDiff(files: readonly FileChange[], style: Style): string {
  const patches = files.map(({ path, before, after }) => {
    const [from, to] = [
      before === undefined ? '/dev/null' : `a/${path}`,
      after === undefined ? '/dev/null' : `b/${path}`,
    ];
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(from, to, before ?? '', after ?? '', undefined, undefined, options);
  });
  return printable(patches.join(''))
    .replace(/\n$/, '')
    .replace(/^[-+].*/gm, (line) => style.paint(line.startsWith('+') ? 'green' : 'red', line));
}
