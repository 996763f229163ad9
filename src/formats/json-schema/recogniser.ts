import type { SourceFile } from '../../snapshots/snapshot.js';
import type { Recogniser } from '../format.js';

export const jsonSchema: Recogniser = {
  name: 'json-schema',
  extensions: ['.json', '.yaml', '.yml', ''],
  recognises,
  referredToBy: ['json-schema', 'asyncapi'],
  engine: async () => (await import('./engine.js')).engine,
};

const NEVER_A_CONTRACT = /(\.contract\.ya?ml|(^|\/)values\.schema\.json)$/i;
const NAMED_AS_SCHEMA = /[._-]schema\.(json|ya?ml)$/i;
const WORTH_A_LOOK = /\$schema|\$id|\$defs|properties|definitions|(all|any|one)Of|items/;
const META_SCHEMA = /json-schema\.org\\?\/(draft|schema)|self-desc\\?\/schema\\?\/jsonschema/;
const TYPE = /^(object|array|string|number|integer|boolean|null|\[|$)/;
const HOLDS_SCHEMAS = /\btype["']?\s*:\s*["'[\s]*(object|array|string|number|integer|boolean|null)\b|\$ref["']?\s*:/;
const OTHER_DOCUMENTS = ['openapi', 'swagger', 'asyncapi', 'apiVersion'];
const STRUCTURE = ['properties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', '$defs', 'definitions'];
const CONSTRAINTS = [...STRUCTURE, 'type', '$ref', 'enum', 'const', 'items', 'required', 'not', 'if'];
const COMPANY = /^(\$|x-|(id|title|description|examples|default|deprecated|then|else|self)$)|[a-z](Properties|Items)$/;

function recognises({ path, text }: SourceFile): boolean {
  const named = NAMED_AS_SCHEMA.test(path);
  if (NEVER_A_CONTRACT.test(path) || !(named || WORTH_A_LOOK.test(text))) return false;
  const top = /^\s*[{[/]/.test(text) ? topOfJson(text) : topOfYaml(text);
  const has = (keys: readonly string[]): boolean => keys.some((key) => top.has(key));
  if (has(OTHER_DOCUMENTS)) return false;
  const onlyKeywords = [...top.keys()].every((key) => CONSTRAINTS.includes(key) || COMPANY.test(key));
  const dialect = top.get('$schema');
  if (dialect !== undefined && META_SCHEMA.test(dialect)) return has(CONSTRAINTS) || onlyKeywords || named;
  const type = top.get('type');
  if (!TYPE.test(type ?? '')) return false;
  if (dialect !== undefined) return type === 'object' && top.has('properties') && onlyKeywords;
  if (named) return has(CONSTRAINTS);
  if (top.has('$id') && has(CONSTRAINTS) && onlyKeywords) return true;
  if (type === 'object' && top.has('properties')) return onlyKeywords || holdsSchemas(text, 'properties');
  return onlyKeywords && [...STRUCTURE, 'items'].some((key) => top.has(key) && holdsSchemas(text, key));
}

function holdsSchemas(text: string, key: string): boolean {
  return HOLDS_SCHEMAS.test(text.slice(text.indexOf(key)));
}

/** The top-level keys, each with the start of its value. */
function topOfJson(text: string): Map<string, string> {
  const top = new Map<string, string>();
  const value = /\s*:\s*"?([^"\n,]{0,200})/y;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|[{}[\]]/g)) {
    if (depth === 0 && token === '[') break;
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (depth === 1 && token.startsWith('"')) {
      value.lastIndex = index + token.length;
      const start = value.exec(text)?.[1];
      if (start !== undefined) top.set(token.slice(1, -1), start);
    }
  }
  return top;
}

function topOfYaml(text: string): Map<string, string> {
  const entries = text.matchAll(/^["']?([\w$][\w$-]*)["']? *:(?:[ \t]+["']?([^\s"',]{0,200})|$)/gm);
  return new Map(Array.from(entries, ([, key = '', value = '']) => [key, value]));
}
