import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';

/** Writes the library's declarations, and only those that they import. */
export async function writeTypes(folder) {
  const all = mkdtempSync(join(tmpdir(), 'evolvent-types-'));
  try {
    const options = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--newLine', 'lf', '--outDir', all];
    await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', ...options]);
    const needed = new Set(['library.d.ts']);
    for (const file of needed) {
      cpSync(join(all, file), join(folder, file));
      for (const [, target] of readFileSync(join(all, file), 'utf8').matchAll(/(?:from |import\()['"]([^'"]+)['"]/g)) {
        if (!target.startsWith('.')) throw new Error(`${file} needs the types of ${target}, which users do not have.`);
        needed.add(posix.join(posix.dirname(file), target).replace(/\.js$/, '.d.ts'));
      }
    }
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}
