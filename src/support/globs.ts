import picomatch from 'picomatch';

/** Globs from the repository's root. A folder's name covers what is in it, and a leading `!` makes an exception. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const expand = (list: readonly string[]): string[] =>
    list.map((glob) => glob.replace(/^!?(\.?\/)?|\/$/g, '')).flatMap((glob) => (glob ? [glob, `${glob}/**`] : []));
  const ignore = expand(globs.filter((glob) => glob.startsWith('!')));
  return picomatch(expand(globs.filter((glob) => !glob.startsWith('!'))), { dot: true, ignore });
}
