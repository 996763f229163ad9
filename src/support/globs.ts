// A regular expression would backtrack for years on `*a*a*a*a*a*b`. Here each part of a glob takes every place
// in the path that the parts before it can reach to every place that it can, so no place is tried twice.
import { unique } from './collections.js';

type Step = (path: string, places: readonly number[]) => number[];
type Part = Step | '{' | ',' | '}';

const TOKEN = /(?<=^|[/{,])\*\*(?:\/|(?=$|[,}]))|\*|\[[^\]/[]+\]|\\.|[^*?[\\{,}]+|./gs;

/** Globs from the repository's root. A folder's name covers what is in it, and a leading `!` makes an exception. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const anyOf = (list: readonly string[]): ((path: string) => boolean) => {
    const all = list.map((glob) => glob.replace(/^!?(\.?\/)?|\/$/g, '')).flatMap((glob) => (glob ? endsOf(glob) : []));
    return (path) => all.some((ends) => ends(path).some((end) => end === path.length || path[end] === '/'));
  };
  const included = anyOf(globs.filter((glob) => !glob.startsWith('!')));
  const excepted = anyOf(globs.filter((glob) => glob.startsWith('!')));
  return (path) => included(path) && !excepted(path);
}

/** The glob for just this file, or for a folder that is written with its closing slash. */
export function globOf(place: string): string {
  return place.replace(/^!|[*?[\\{]/g, '\\$&').replace(/\/$/, '/**');
}

/** `.txt` and `.in` for `*.{txt,in}`. A folder's glob spells none. */
export function extensionsSpeltBy(glob: string): string[] {
  const [, one, several] = /^(?!!).*\.(?:(\w+)|\{([\w,]+)\})$/.exec(glob) ?? [];
  return (one ?? several)?.split(',').map((each) => `.${each.toLowerCase()}`) ?? [];
}

/** The lengths of the beginnings of a path that the glob matches. */
export function endsOf(glob: string): (path: string) => number[] {
  const parts = partsOf(glob);
  return (path) => {
    let places = [0];
    const choices: { start: number[]; ends: number[] }[] = [];
    for (const part of parts) {
      const choice = choices.at(-1);
      if (!choice && places.length === 0) break;
      if (typeof part === 'function') places = part(path, places);
      else if (part === '{') choices.push({ start: places, ends: [] });
      else if (choice) {
        choice.ends = unique([...choice.ends, ...places]).sort((a, b) => a - b);
        places = part === ',' ? choice.start : choice.ends;
        if (part === '}') choices.pop();
      }
    }
    return places;
  };
}

/** Braces offer a choice only when they are closed and hold a comma, so `{{name}}` is a name. */
function partsOf(glob: string): Part[] {
  const tokens = glob.match(TOKEN) ?? [];
  const marks = new Set<number>();
  const open: number[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === '{') open.push([index]);
    if (token === ',') open.at(-1)?.push(index);
    const closed = token === '}' ? open.pop() : undefined;
    if (closed && closed.length > 1) for (const mark of [...closed, index]) marks.add(mark);
  }
  return tokens.map((token, index) => (marks.has(index) ? (token as Part) : stepOf(token)));
}

function stepOf(token: string): Step {
  if (token === '**/') return (path, places) => onwards(path, places, '').filter((end) => isStart(path, end, places));
  if (token.startsWith('*')) return (path, places) => onwards(path, places, token === '**' ? '' : '/');
  if (token === '?') return oneOf(() => true);
  if (token.length < 3 || !token.startsWith('[')) return literal(token.replace(/^\\(?=.)/s, ''));
  const isNegated = /^\[[!^]./.test(token);
  const ranges = token.slice(isNegated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return oneOf((each) => ranges.some((range) => range.charAt(0) <= each && each <= range.slice(-1)) !== isNegated);
}

function isStart(path: string, place: number, places: readonly number[]): boolean {
  return path[place - 1] === '/' || place === places[0];
}

function literal(text: string): Step {
  return (path, places) => places.filter((place) => path.startsWith(text, place)).map((place) => place + text.length);
}

function oneOf(fits: (character: string) => boolean): Step {
  return (path, places) =>
    places.filter((place) => (path[place] ?? '/') !== '/' && fits(path.charAt(place))).map((place) => place + 1);
}

/** These places and all after them, as far as `stop`. */
function onwards(path: string, places: readonly number[], stop: string): number[] {
  const reached: number[] = [];
  for (const start of places) {
    if (start <= (reached.at(-1) ?? -1)) continue;
    for (let place = start; place <= path.length; place++) {
      reached.push(place);
      if (path[place] === stop) break;
    }
  }
  return reached;
}
