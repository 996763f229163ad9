// A format that the policy forces on a file is a promise that the file is guarded, so one that cannot be read so is refused.
import type { FormatName, Loaded, Problem } from '../formats/format.js';
import { recognisers } from '../formats/index.js';
import { LOOKALIKE_EXTENSIONS, lookalikeOf } from '../formats/lookalikes.js';
import { isRecordPath } from '../records/record.js';
import type { SourceFile } from '../sources/snapshot.js';
import { extensionOf } from '../support/paths.js';
import { code, listed } from '../support/words.js';
import type { Scope } from './scope.js';

/** By its path alone: whether `isForcedInVain` may hold. */
export function mayBeForced(scope: Scope, path: string): boolean {
  const { format, forcedExtensions } = scope(path);
  return format !== undefined && [...forcedExtensions, ...LOOKALIKE_EXTENSIONS].includes(extensionOf(path));
}

/** Of a file whose extension the forced format does not use: the policy means it all the same, unlike a README beside the schemas. */
export function isForcedInVain(scope: Scope, file: SourceFile): boolean {
  const { format, forcedExtensions } = scope(file.path);
  return format !== undefined && (forcedExtensions.includes(extensionOf(file.path)) || lookalikeOf(file) !== undefined);
}

export function takesExtension(format: FormatName, path: string): boolean {
  return recognisers[format].extensions.includes(extensionOf(path));
}

/** What the engine makes of the files, with a problem for each that is of this format only by the policy's word. */
export async function loadOrRefuse(
  scope: Scope,
  format: FormatName,
  files: readonly SourceFile[],
  load: (files: readonly SourceFile[]) => Promise<Loaded>,
): Promise<Loaded> {
  const { recognises, disowns } = recognisers[format];
  const doubtful = files.filter((file) => {
    const { format: forced, layouts } = scope(file.path);
    return forced === format && !(takesExtension(format, file.path) && (layouts.length > 0 || recognises(file)));
  });
  if (doubtful.length === 0) return load(files);
  const foreign = new Set(doubtful.filter((file) => !takesExtension(format, file.path) || disowns?.(file)));
  const loaded = await load(files.filter((file) => !foreign.has(file)));
  const answered = new Set([...loaded.contracts, ...loaded.problems].map(({ path }) => path));
  const refused = doubtful.filter(
    ({ path, text }) => !answered.has(path) && !isRecordPath(path) && HAS_CONTENT.test(text),
  );
  return { ...loaded, problems: [...loaded.problems, ...refused.map(({ path }) => refusalOf(format, path))] };
}

const HAS_CONTENT = /^[ \t]*(?!#|\/\/|---)\S/m;

function refusalOf(format: FormatName, path: string): Problem {
  const { title, extensions } = recognisers[format];
  const cause = takesExtension(format, path)
    ? `it does not read as ${title}`
    : `that is read only from ${listed(extensions.filter(Boolean).map(code), 10)} files`;
  return { path, line: 1, message: `The policy gives it ${code(`format: ${format}`)}, and ${cause}.` };
}
