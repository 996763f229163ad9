// Folders outside git that serve references. A folder is listed only once a reference cannot be found by its path.
import { posix } from 'node:path';
import { cached, groupBy, lazy } from '../support/collections.js';
import { limits } from '../support/limits.js';
import { byNearness, DOCUMENT_EXTENSIONS, extensionOf, resolvePath } from '../support/paths.js';
import type { Comparison } from './comparison.js';
import { mapHistory, type Supplement } from './overlays.js';
import { INCLUDED, type Snapshot, type SourceFile, sourceFile } from './snapshot.js';
import type { Entry } from './tree.js';

/** Its paths start at its own top. */
export interface Folder {
  /** The last part of its own path, by which a relative reference leads into it. */
  name: string;
  /** Where a regular file really is. Undefined where there is none, or a link leads out of the folder. */
  resolve(path: string): string | undefined;
  /** The regular files. */
  files(): readonly string[];
  /** At most so many bytes of a regular file, and its whole size. */
  read(path: string, most: number): { text: string; size: number };
}

/** Packages hold much JSON and YAML, and a schema among it says early on what it is. */
const BEGINNING = 16 * 1024;
const OF_TOOLS = /(^|\/)(package(-lock)?|[jt]sconfig[^/]*|\.[^/]*)\.(json|ya?ml)$/;
const RELATIVE = /^\.\.?\//;

type Fits = (file: SourceFile) => boolean;

/** One folder, at the paths that the rest of the gate knows its files by. */
class Mount {
  private readonly files = new Map<string, SourceFile>();
  private readonly beginnings = new Map<string, string>();
  private readonly byExtension = lazy(() => groupBy(this.folder.files(), extensionOf));

  constructor(
    readonly folder: Folder,
    readonly prefix: string,
  ) {}

  file(path: string): SourceFile | undefined {
    const real = this.folder.resolve(path);
    if (real === undefined) return undefined;
    return cached(this.files, real, () => {
      const { text, size } = this.folder.read(real, limits.parsedBytes);
      return { ...sourceFile(this.prefix + real, text), oversized: size > limits.parsedBytes };
    });
  }

  paths(extensions: readonly string[]): string[] {
    return extensions.flatMap((extension) => this.byExtension().get(extension) ?? []);
  }

  holds(path: string, word: string): boolean {
    if (OF_TOOLS.test(path)) return false;
    const most = DOCUMENT_EXTENSIONS.includes(extensionOf(path)) ? BEGINNING : limits.parsedBytes;
    return cached(this.beginnings, path, () => this.folder.read(path, most).text).includes(word);
  }
}

/** The same on both sides of a change. The first folder that has a file wins. */
export class Included {
  private readonly found = new Map<string, readonly string[]>();

  private constructor(
    private readonly mounts: readonly Mount[],
    /** Where given, the only files that it has. */
    private readonly only?: readonly string[],
  ) {}

  static of(folders: readonly Folder[]): Included {
    const mounts = folders.map((folder, at) => {
      const earlier = folders.slice(0, at).filter(({ name }) => name === folder.name).length;
      return new Mount(folder, `${INCLUDED}${folder.name}${earlier > 0 ? ` (${earlier + 1})` : ''}/`);
    });
    return new Included(mounts);
  }

  serve(snapshot: Snapshot): Snapshot {
    return { ...snapshot, included: this, read: async (path) => (await snapshot.read(path)) ?? this.read(path) };
  }

  /** Nothing tells what the folders held earlier, so every state in history gets them as they are. */
  serveAll<Sides extends Pick<Comparison, 'base' | 'history'> & Partial<Pick<Comparison, 'head'>>>(
    sides: Sides,
  ): Sides {
    const { base, head, history } = sides;
    const entries = new Map<string, Entry | undefined>();
    const supplement: Supplement = {
      entryOf: (path) =>
        cached(entries, path, () => {
          const file = this.read(path);
          return file && { isLink: false, load: async () => file };
        }),
      // What else an earlier state needs may have been in the repository then, and that comes first.
      group: (snapshot, paths) => new Included(this.mounts, paths).serve(snapshot),
      whole: (snapshot) => this.serve(snapshot),
    };
    return {
      ...sides,
      base: this.serve(base),
      head: head && this.serve(head),
      history: history && mapHistory(history, supplement),
    };
  }

  /** By the path that it was found at. */
  private read(path: string): SourceFile | undefined {
    const mount = this.mounts.find(({ prefix }) => path.startsWith(prefix));
    return mount && this.fileIn(mount, path.slice(mount.prefix.length));
  }

  /** What a path means from the top of a folder, or through the folder's name, as in `../node_modules/acme/money.json`. */
  referredTo(reference: string): SourceFile | undefined {
    const segments = reference.split('/');
    // Past `node_modules` stands a package's name, whatever the folder that holds the package is called here.
    const inPackages = /(?:^|\/)(node_modules\/(.+))/.exec(reference)?.slice(1) ?? [];
    for (const mount of this.mounts) {
      const at = segments.indexOf(mount.folder.name);
      const paths = [
        ...(RELATIVE.test(reference) ? [] : [reference]),
        ...(at < 0 ? [] : [segments.slice(at + 1).join('/')]),
        ...inPackages,
      ];
      const file = paths.map((path) => this.fileIn(mount, path)).find(Boolean);
      if (file) return file;
    }
    return undefined;
  }

  /** The nearest file whose path ends so. */
  endingIn(from: string, tail: string, fits: Fits = () => true): SourceFile | undefined {
    if (RELATIVE.test(tail)) return undefined;
    const endsSo = (_mount: Mount, path: string): boolean => `/${path}`.endsWith(`/${tail}`);
    return this.first(from, ['ending', tail], [extensionOf(tail)], endsSo, fits);
  }

  /** The nearest file that holds the word and fits, by groups of extensions in turn. Files named like it spare the others. */
  holding(from: string, word: string, groups: readonly (readonly string[])[], fits: Fits): SourceFile | undefined {
    const plain = (name: string): string => name.toLowerCase().replace(/\..*|[_-]/g, '');
    const wanted = plain(word);
    const isNamedSo = (_mount: Mount, path: string): boolean => plain(posix.basename(path)) === wanted;
    for (const extensions of word === '' ? [] : groups) {
      const file =
        this.first(from, ['named', word], extensions, isNamedSo, fits) ??
        this.first(from, ['holding', word], extensions, (mount, path) => mount.holds(path, word), fits);
      if (file) return file;
    }
    return undefined;
  }

  private first(
    from: string,
    question: readonly string[],
    extensions: readonly string[],
    matches: (mount: Mount, path: string) => boolean,
    fits: Fits,
  ): SourceFile | undefined {
    for (const mount of this.mounts) {
      const { prefix } = mount;
      const paths = cached(this.found, [prefix, ...question, ...extensions].join('\0'), () =>
        this.pathsIn(mount, extensions).filter((path) => matches(mount, path)),
      );
      for (const path of byNearness(from, paths, (path) => prefix + path)) {
        const file = mount.file(path);
        if (file && file.path !== from && fits(file)) return file;
      }
    }
    return undefined;
  }

  private pathsIn(mount: Mount, extensions: readonly string[]): string[] {
    const isThere = (path: string): boolean => path.startsWith(mount.prefix) && extensions.includes(extensionOf(path));
    return this.only?.filter(isThere).map((path) => path.slice(mount.prefix.length)) ?? mount.paths(extensions);
  }

  private fileIn(mount: Mount, path: string): SourceFile | undefined {
    const inside = resolvePath('file', path);
    const file = inside === undefined ? undefined : mount.file(inside);
    return file && (this.only?.includes(file.path) ?? true) ? file : undefined;
  }
}
