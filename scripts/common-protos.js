// The Protobuf types that many schemas take from a dependency, read from their makers' packages at build time.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const GOOGLE = 'node_modules/google-gax/build/protos';
const DECIMAL = 'node_modules/@confluentinc/schemaregistry/dist/confluent/types/decimal_pb.js';
/** Confluent's Java client has it in the first place, and its other clients in the second. */
const DECIMAL_PATHS = ['confluent/type/decimal.proto', 'confluent/types/decimal.proto'];

/** By the path that an import gives: the file that holds it. */
function sources() {
  const googles = ['google/type', 'google/rpc'].flatMap((folder) =>
    readdirSync(`${GOOGLE}/${folder}`, { recursive: true })
      .filter((name) => name.endsWith('.proto'))
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  );
  return [
    ...googles.sort().map((path) => [path, `${GOOGLE}/${path}`]),
    ...DECIMAL_PATHS.map((path) => [path, DECIMAL]),
  ];
}

/** Confluent's package holds a descriptor and no `.proto`. */
function decimalText() {
  const require = createRequire(resolve(DECIMAL));
  const { ScalarType } = require('@bufbuild/protobuf');
  const { file, name, fields } = require(resolve(DECIMAL)).DecimalSchema;
  const lines = fields.map((field) => `  ${ScalarType[field.scalar].toLowerCase()} ${field.name} = ${field.number};`);
  return `syntax = "${file.proto.syntax}";\npackage ${file.proto.package};\n\nmessage ${name} {\n${lines.join('\n')}\n}\n`;
}

/** Each text is a module at its package's own path, which is how the package comes into the notices. */
function textsModule() {
  const imports = sources().map(([, file], at) => `import text${at} from ${JSON.stringify(`./${file}`)};`);
  const members = sources().map(([path], at) => `${JSON.stringify(path)}: text${at}`);
  return `${imports.join('\n')}\nexport default { ${members.join(', ')} };`;
}

/** `protos:paths` lists them, and `protos:texts` holds them. */
export const commonProtos = {
  name: 'common protos',
  setup(build) {
    build.onResolve({ filter: /^protos:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'protos' }));
    build.onLoad({ filter: /^paths$/, namespace: 'protos' }, () => ({
      contents: JSON.stringify(sources().map(([path]) => path)),
      loader: 'json',
    }));
    build.onLoad({ filter: /^texts$/, namespace: 'protos' }, () => ({
      contents: textsModule(),
      resolveDir: process.cwd(),
    }));
    build.onLoad({ filter: /(\.proto|decimal_pb\.js)$/ }, ({ path }) => ({
      contents: path.endsWith('.proto') ? readFileSync(path) : decimalText(),
      loader: 'text',
    }));
  },
};
