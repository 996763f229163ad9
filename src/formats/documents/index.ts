import type { SourceFile } from '../../sources/snapshot.js';
import { extensionOf, STACK_EXTENSIONS } from '../../support/paths.js';
import type { Parsed } from '../parsed.js';
import type { Document } from './document.js';
import { parseJson } from './json.js';

/** The documents of a JSON or YAML file. With no extension, or one of CloudFormation's, its first character decides. */
export async function parseDocuments(file: SourceFile): Promise<Parsed<Document[]>> {
  const extension = extensionOf(file.path);
  const isYaml =
    extension === '.yaml' ||
    extension === '.yml' ||
    (['', ...STACK_EXTENSIONS].includes(extension) && !/^\s*[{[/]/.test(file.text));
  if (isYaml) return (await import('./yaml.js')).parseYaml(file);
  const { value, problem } = parseJson(file);
  return problem ? { problem } : { value: [value] };
}
