// Work that is done once at build time, so that no run pays for it. src/build.d.ts gives the types.
import { readFileSync } from 'node:fs';
import { _, Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { parse } from 'yaml';

/** `validator:NAME` is schemas/NAME.schema.json, compiled. */
export const validators = {
  name: 'validators',
  setup(build) {
    build.onResolve({ filter: /^validator:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'validator' }));
    build.onLoad({ filter: /./, namespace: 'validator' }, ({ path }) => {
      const code = { source: true, esm: true, formats: _`formats` };
      const ajv = new Ajv({
        code,
        allErrors: true,
        verbose: true,
        allowUnionTypes: true,
        inlineRefs: false,
        formats: { date: () => true },
      });
      const validate = ajv.compile(JSON.parse(readFileSync(`schemas/${path}.schema.json`, 'utf8')));
      const formats = "import { isDay } from './src/support/days.ts'; const formats = { date: isDay };";
      return { contents: `${formats}\n${standaloneCode(ajv, validate)}`, resolveDir: process.cwd() };
    });
  },
};

export const yamlAsData = {
  name: 'yaml',
  setup(build) {
    build.onLoad({ filter: /\.yml$/ }, ({ path }) => ({
      contents: JSON.stringify(parse(readFileSync(path, 'utf8'))),
      loader: 'json',
    }));
  },
};
