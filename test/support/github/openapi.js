// GitHub's own description of its API: routes come from it, and every exchange is checked against it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

// The package's index loads every edition, 400 MB in all.
const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const spec = JSON.parse(fs.readFileSync(file, 'utf8'));

const resolve = (node) =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((at, key) => at[key], spec)
    : node;
const jsonOf = (node) => resolve(node)?.content?.['application/json']?.schema;

const options = { strict: false, validateFormats: false, inlineRefs: false, code: { optimize: false } };
const ajv = new Ajv({ ...options, validateSchema: false });

/** As plain JSON Schema. Only the components that it reaches are added. */
function adapt(node) {
  if (Array.isArray(node)) return node.map(adapt);
  if (typeof node !== 'object' || node === null) return node;
  if (typeof node.$ref === 'string') {
    const name = node.$ref.split('/').at(-1);
    if (!added.has(name)) {
      added.add(name);
      ajv.addSchema(adapt(resolve(node)), name);
    }
    return { $ref: name };
  }
  const { nullable, example: _, examples: __, discriminator: ___, ...rest } = node;
  const schema = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, adapt(value)]));
  return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema;
}
const added = new Set();

const validators = new Map();
function faultsOf(what, schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(adapt(schema)));
  const validate = validators.get(schema);
  return validate(value) ? [] : [`${what}: ${ajv.errorsText(validate.errors)}`];
}

/** The operations with these ids, each with a matcher for its path. */
export function operations(ids) {
  const found = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, operation]) => ids.includes(operation.operationId))
      .map(([method, operation]) => ({
        ...operation,
        method: method.toUpperCase(),
        pattern: new RegExp(`^${path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      })),
  );
  if (found.length !== ids.length) throw new Error('GitHub has no operation with one of these ids.');
  return found;
}

export function requestFaults(operation, parameters, body) {
  const declared = (operation.parameters ?? []).map(resolve);
  const faults = Object.entries(parameters).flatMap(([name, text]) => {
    const schema = declared.find((parameter) => parameter.name === name)?.schema;
    if (!schema) return [`unknown parameter ${name}`];
    return faultsOf(name, schema, resolve(schema).type === 'integer' ? Number(text) : text);
  });
  const schema = jsonOf(operation.requestBody);
  if (!schema) return body === undefined ? faults : [...faults, 'it takes no body'];
  const forms = schema.oneOf ?? [schema];
  const unknown = Object.keys(body ?? {}).filter((key) => !forms.some(({ properties = {} }) => key in properties));
  return [...faults, ...faultsOf('body', schema, body), ...unknown.map((key) => `unknown key ${key}`)];
}

export function replyFaults(operation, status, body) {
  const reply = operation.responses[status];
  if (!reply && status < 400) return [`it never answers ${status}`];
  // Any operation can be refused, though few say so.
  const schema = reply ? jsonOf(reply) : spec.components.schemas['basic-error'];
  return schema ? faultsOf(`reply ${status}`, schema, body) : [];
}

const BLANKS = { string: '', integer: 0, number: 0, boolean: false, array: [] };

function blank(node) {
  const schema = resolve(node);
  if (schema.nullable) return null;
  if (schema.enum) return schema.enum[0];
  if (schema.type in BLANKS) return BLANKS[schema.type];
  return Object.fromEntries((schema.required ?? []).map((key) => [key, blank(schema.properties[key])]));
}

/** A component with these values, and blanks for the required ones that no test cares about. */
export const shaped = (name, values) => ({
  ...blank({ ...spec.components.schemas[name], nullable: false }),
  ...values,
});
