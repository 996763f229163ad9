import { build } from 'esbuild';
import { templates } from './plugins.js';

/** Imports a TypeScript module of src/ into a build script. */
export async function importSource(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    format: 'esm',
    platform: 'node',
    plugins: [templates],
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
