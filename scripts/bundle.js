// Builds dist/: one entry for each door, with engines and codecs in chunks that load on first use.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { templates, validators, yamlAsData } from './plugins.js';
import { writeSchemas } from './schemas.js';

await writeSchemas();

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { action: 'src/action/main.ts', cli: 'src/cli/main.ts', library: 'src/library.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: !process.argv.includes('--readable'),
  legalComments: 'none',
  loader: { '.wasm': 'file' },
  metafile: true,
  plugins: [templates, validators, yamlAsData],
  logLevel: 'warning',
  // CommonJS packages require Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
if (process.env.METAFILE) writeFileSync(process.env.METAFILE, JSON.stringify(metafile));
