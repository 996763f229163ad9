import { distance } from 'fastest-levenshtein';
import { cached } from '../../support/collections.js';

export interface Shift {
  aspect: 'unit' | 'currency' | 'timing' | 'scope' | 'negation';
  from: string;
  to: string;
}

interface Dimension {
  aspect: Shift['aspect'];
  /** The spellings of each meaning, as a pattern. */
  meanings: string[];
  /** The words count only in a text that holds this too. */
  context?: RegExp;
}

const TIME_UNITS = [
  'nano(?:s|secs?|seconds?)|ns',
  'micro(?:s|secs?|seconds?)|[µμ]s|usecs?',
  'milli(?:s|secs?|seconds?)|ms|msecs?',
  'seconds?|secs?',
  'minutes?|mins',
  'hours?|hrs?|hourly',
  'days?|daily|nightly',
  'weeks?|weekly',
  'months?|monthly',
  'years?|yearly|annual(?:ly)?|annum',
];

const STAGES =
  'requested|requests?,submitted|submits?,created|creates?|creation,placed|places,received|receives,started|starts|begins,' +
  'approved|approves|approval,authori[sz](?:ed|es|ation),confirmed|confirms,captured|captures,paid|pays,settled|settles|settlement,' +
  'shipped|ships|dispatched,delivered|delivers|delivery,complete[ds]|finishe[ds]|completion,committed|commits,processed|processing,occurred|happened';

const DIMENSIONS: readonly Dimension[] = [
  { aspect: 'unit', meanings: TIME_UNITS },
  {
    aspect: 'unit',
    meanings: [
      'cents?|pence|pennies|minor (?:currency )?units?',
      '(?:dollars?|euros?|pounds?|usd|eur|gbp|chf)(?![ -](?:cents?|pence|micros))|(?:major|whole) (?:currency )?units?',
      'micros',
    ],
  },
  {
    aspect: 'currency',
    meanings: (
      'usd|dollars?|\\$,eur|euros?|€,gbp|sterling|pence|£,jpy|yen|¥,chf|francs?,cny|rmb|yuan,inr|rupees?,' +
      'cad,aud,nzd,sek,nok,dkk,pln,czk,huf,brl,mxn,zar,sgd,hkd,krw,aed,btc,(?:local|account|original|transaction) currency'
    ).split(','),
  },
  {
    aspect: 'unit',
    meanings:
      'bits,bytes?,kb|kilobytes?,kib|kibibytes?,mb|megabytes?,mib|mebibytes?,gb|gigabytes?,gib|gibibytes?,tb|terabytes?'.split(
        ',',
      ),
  },
  {
    aspect: 'unit',
    meanings:
      'mm|millimet(?:er|re)s?,cm|centimet(?:er|re)s?,met(?:er|re)s?,km|kilomet(?:er|re)s?,inch(?:es)?,feet|foot|ft,yards?,miles?,pixels?|px'.split(
        ',',
      ),
  },
  {
    aspect: 'unit',
    meanings: 'mg|milligrams?,grams?,kg|kilo(?:gram)?s?,tonnes?|tons?,lbs?|pounds?,oz|ounces?'.split(','),
  },
  { aspect: 'unit', meanings: 'ml|millilit(?:er|re)s?,lit(?:er|re)s?,gallons?'.split(',') },
  { aspect: 'unit', meanings: ['km/h|kph|kmh', 'mph', 'm/s', 'knots'] },
  { aspect: 'unit', meanings: ['wh|watt.hours?', 'kwh|kilowatt.hours?', 'mwh', 'watts?', 'kw|kilowatts?'] },
  { aspect: 'unit', meanings: ['celsius|centigrade|°c', 'fahrenheit|°f', 'kelvin'] },
  { aspect: 'unit', meanings: ['degrees', 'radians'] },
  { aspect: 'unit', meanings: ['percent(?:age)?|per cent|%', 'fraction|ratio', 'basis points?|bps', 'per mille'] },
  {
    aspect: 'timing',
    meanings: ['utc|gmt', 'local time(?: ?zone)?|local', 'cet|cest', 'est|edt', 'pst|pdt'],
    context: /time|date|utc|day/,
  },
  {
    aspect: 'timing',
    meanings: ['before|prior to|ahead of', 'after|once|when|whenever|upon|as soon as', 'during|while'],
  },
  {
    aspect: 'timing',
    meanings: ['synchronous(?:ly)?|immediately|real.?time', 'asynchronous(?:ly)?|eventually|batch(?:ed|es)?|nightly'],
  },
  { aspect: 'timing', meanings: ['(?:start|beginning) of', 'end of'] },
  { aspect: 'timing', meanings: ['at.least.once', 'at.most.once', 'exactly.once'] },
  {
    aspect: 'timing',
    meanings: STAGES.split(','),
    context: /\b(when|whenever|after|before|once|upon|time|timestamp|date|moment|emitted|fired|published|sent)\b/,
  },
  {
    aspect: 'scope',
    meanings: ['includ(?:es?|ing|ed)|inclusive|incl|gross|with', 'exclud(?:es?|ing|ed)|exclusive|excl|net|without'],
  },
];

const NEGATION = /^(not|no|never|cannot|non|none|neither|nor|\w+n't|(?:do|does|did|is|are|was|ca|wo|has|should)nt)$/;
const HELPERS = new Set([
  'a',
  'an',
  'the',
  'do',
  'does',
  'did',
  'any',
  'longer',
  'yet',
  'be',
  'is',
  'are',
  'can',
  'always',
]);
const NEGATING_PREFIX = /^(un|in|non|dis|de)(?=\w{4})/;
/** Sentences are compared each with each, so a negation is looked for only in the beginning of a very long text. */
const MOST_SENTENCES = 200;
const MOST_CHARACTERS = 20_000;

/** How a description's meaning changed. Saying more than before, or the same in other words, is no change. */
export function shiftBetween(before: string, after: string): Shift | undefined {
  const [was, is] = [before, after].map((text) =>
    text
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/\s+/g, ' ')
      .replace(/(?:not|n't) includ\w+/g, ' excluding'),
  ) as [string, string];
  if (was === is || !was || !is) return undefined;
  for (const { aspect, meanings, context } of DIMENSIONS) {
    if (context && !(context.test(was) && context.test(is))) continue;
    const shift = exchanged(termsIn(was, meanings), termsIn(is, meanings));
    if (shift) return { aspect, ...shift };
  }
  const period = exchanged(periodsIn(was), periodsIn(is));
  return period ? { aspect: 'timing', ...period } : negationBetween(was, is);
}

const patterns = new Map<string, RegExp>();
const whole = (pattern: string): RegExp =>
  cached(patterns, pattern, () => new RegExp(`(?<![a-z_])(?:${pattern})(?![a-z_])`, 'g'));

/** By meaning, the words that say it. */
function termsIn(text: string, meanings: readonly string[]): Map<string, string> {
  return new Map(meanings.flatMap((meaning) => (text.match(whole(meaning)) ?? []).map((words) => [meaning, words])));
}

function periodsIn(text: string): Map<string, string> {
  const found = TIME_UNITS.flatMap((unit) =>
    Array.from(
      text.matchAll(whole(`(\\d{1,12})[ -]?(?:${unit})`)),
      ([words, amount]) => [`${amount} ${unit}`, words] as const,
    ),
  );
  return new Map(found);
}

function exchanged(was: Map<string, string>, is: Map<string, string>): Omit<Shift, 'aspect'> | undefined {
  const only = (terms: Map<string, string>, others: Map<string, string>): string | undefined =>
    [...terms].find(([meaning]) => !others.has(meaning))?.[1];
  const [from, to] = [only(was, is), only(is, was)];
  return from && to ? { from, to } : undefined;
}

/** A sentence that stays much the same and turns into its opposite. */
function negationBetween(before: string, after: string): Shift | undefined {
  const [was, is] = [before, after].map((text) =>
    text.slice(0, MOST_CHARACTERS).split(/[.;!?](?: |$)/, MOST_SENTENCES),
  ) as [string[], string[]];
  const fresh = is.filter((each) => !was.includes(each));
  for (const from of was.filter((each) => !is.includes(each))) {
    const to = fresh.find((each) => areOpposite(wordsIn(from), wordsIn(each)));
    if (to !== undefined) return { aspect: 'negation', from, to };
  }
  return undefined;
}

function wordsIn(sentence: string): string[] {
  return sentence.match(/[\p{L}\d']+/gu) ?? [];
}

function areOpposite(was: readonly string[], is: readonly string[]): boolean {
  const only = (words: readonly string[], others: readonly string[]): string[] => {
    const known = new Set(others.map(stem));
    return words.filter((word) => !known.has(stem(word)) && !NEGATION.test(word) && !HELPERS.has(word));
  };
  const [lost, gained] = [only(was, is), only(is, was)];
  if (lost.length + gained.length > (was.length > 9 ? 4 : 2)) return false;
  const negations = (words: readonly string[]): string[] => words.filter((word) => NEGATION.test(word));
  const prefixed = (words: string[], others: string[]): number =>
    words.filter((word) => NEGATING_PREFIX.test(word) && others.includes(word.replace(NEGATING_PREFIX, ''))).length;
  const flips = negations(was).length + negations(is).length + prefixed(lost, gained) + prefixed(gained, lost);
  if (flips % 2 === 0) return false;
  // A clause that was only added or dropped, such as "not the name", explains and reverses nothing.
  if ((lost.length === 0) !== (gained.length === 0) && ![...lost, ...gained].every(isAuxiliary)) return false;
  return !lost.some((word) => word !== 'now' && negations(is).some((negation) => isMistyped(word, negation)));
}

function isAuxiliary(word: string): boolean {
  return /^(will|was|were|has|have|had|should|must|may|could|would|been|\w+ly)$/.test(word);
}

function stem(word: string): string {
  return word.replace(/(?<=\w{3})(ing|ed|es|e|s)$/, '');
}

function isMistyped(typed: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join('');
  return distance(typed, word) === 1 || sorted(typed) === sorted(word);
}
