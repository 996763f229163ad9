import type { Included } from '../../../sources/included.js';
import type { Snapshot, SourceFile } from '../../../sources/snapshot.js';
import { cached, groupBy, lazy } from '../../../support/collections.js';
import { byNearness, folderOf, resolvePath } from '../../../support/paths.js';
import { SCALARS } from './types.js';
import { fullNamesFor, type Unit } from './unit.js';

/** `github.com/acme/shop/events/order.proto` names the repository before the path in it. */
const HOSTED = /^[^/]+\.[a-z]+\/[^/]+\/[^/]+\//;

/** Finds what an import means with no list of roots: any folder may be one, and the nearest that has the file wins. */
export function importFinder(snapshot: Snapshot): (from: string, path: string) => Promise<SourceFile | undefined> {
  const above = new Map<string, Promise<SourceFile | undefined>>();
  const byEnding = lazy(async () => {
    const endings = (await snapshot.paths(['.proto'])).flatMap((path) =>
      Array.from(path.matchAll(/\//g), ({ index }) => ({ path, ending: path.slice(index + 1) })),
    );
    return groupBy(endings, ({ ending }) => ending);
  });

  const inOrAbove = (folder: string, path: string): Promise<SourceFile | undefined> =>
    cached(above, `${folder}\0${path}`, async () => {
      const file = await snapshot.read(folder + path);
      return file ?? (folder ? inOrAbove(folderOf(folder.slice(0, -1)), path) : undefined);
    });

  const elsewhere = async (from: string, path: string): Promise<SourceFile | undefined> => {
    const others = ((await byEnding()).get(path) ?? []).filter((each) => each.path !== from);
    const [nearest] = byNearness(from, others, (each) => each.path);
    return nearest && snapshot.read(nearest.path);
  };

  return async (from, path) => {
    if (/^\.\.?\//.test(path)) {
      const relative = resolvePath(from, path);
      return relative === undefined ? undefined : snapshot.read(relative);
    }
    let file = await inOrAbove(folderOf(from), path);
    // No file imports itself, so a file of the same name is meant, under a root further up.
    if (file?.path === from) {
      const root = from.slice(0, -path.length);
      file = root ? await inOrAbove(folderOf(root.slice(0, -1)), path) : undefined;
    }
    file ??= await elsewhere(from, path);
    return file ?? (HOSTED.test(path) ? snapshot.read(path.replace(HOSTED, '')) : undefined);
  };
}

/** Under any folder of the included ones. Many packages have a `common.proto`, so a bare name must also declare what is used. */
export function searchIncluded(included: Included, from: SourceFile, path: string): SourceFile | undefined {
  const words = lazy(() => new Set(from.text.match(/\w+/g)));
  const isUsed = ({ text }: SourceFile): boolean =>
    Array.from(text.matchAll(/\b(?:message|enum)\s+(\w+)/g)).some(([, name = '']) => words().has(name));
  return included.endingIn(from.path, path, (file) => path.includes('/') || isUsed(file));
}

/** Whether a file may name a type that neither it nor these others declare. It resolves nothing, as more imports may come. */
export function namesUnknownType(unit: Unit, others: readonly Unit[]): boolean {
  const isUnknown = (name: string, scope: string): boolean =>
    !SCALARS.has(name) &&
    !fullNamesFor(name, scope).some((full) => [unit, ...others].some(({ types }) => types.has(full)));
  const { file, source, types } = unit;
  const called = file.services.flatMap(({ methods }) =>
    methods.flatMap(({ request, response }) => [request, response]),
  );
  return (
    /\bextend\s/.test(source.text) ||
    called.some(({ type }) => isUnknown(type, file.package)) ||
    [...types.values()].some(
      (type) => type.kind === 'message' && type.declaration.fields.some((field) => isUnknown(field.type, type.name)),
    )
  );
}
