import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const scratchRoot = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'evolvent-test-')));
process.on('exit', () => fs.rmSync(scratchRoot, { recursive: true, force: true }));
// The CLI keeps linked repositories there.
process.env.XDG_CACHE_HOME = path.join(scratchRoot, 'cache');

export const scratchFolder = () => fs.mkdtempSync(path.join(scratchRoot, 'd'));
