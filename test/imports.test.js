import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from './support/product.js';
import { Repository } from './support/repository.js';

test('the import check refuses what goes against the flow of data, and nothing else', () => {
  const folder = new Repository();
  folder.write({
    'src/formats/backwards.ts': "import type {\n  Policy,\n} from '../policy/policy.js';",
    'src/policy/reads.ts': "import { readFileSync } from 'node:fs';",
    'src/changes/git.ts': "const git = await import('../snapshots/git/log.js');",
    'src/cli/posts.ts': "export { post } from '../github/comment.js';",
    'src/cli/fine.ts': "import { runGate } from '../gate/gate.js';\nimport fs from 'node:fs';",
  });
  const { status, stderr } = spawnSync(process.execPath, [`${ROOT}scripts/check-imports.js`], {
    cwd: folder.dir,
    encoding: 'utf8',
  });
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/^\S+/gm).sort(), [
    'src/changes/git.ts',
    'src/cli/posts.ts',
    'src/formats/backwards.ts',
    'src/policy/reads.ts',
  ]);
});
