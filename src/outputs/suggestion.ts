import type { Finding } from '../report/report.js';
import { unique } from '../support/collections.js';
import { fenced, prose } from './markdown/escape.js';
import { printable } from './plain.js';

const MOST_FINDINGS = 5;
const MOST_CHARACTERS = 1000;

/** A review comment whose lines GitHub can commit. Undefined for text that cannot be shown just as it is. */
export function renderSuggestion(findings: readonly Finding[], text: string): string | undefined {
  if (printable(text) !== text) return undefined;
  const told = unique(findings.map(({ message, fix = '' }) => `${message} ${fix}`));
  const sentences = told.slice(0, MOST_FINDINGS).map((each) => prose(each.slice(0, MOST_CHARACTERS)));
  if (told.length > MOST_FINDINGS) sentences.push(`This edit mends ${told.length - MOST_FINDINGS} more.`);
  return `${sentences.join('\n\n')}\n\n${fenced(text, 'suggestion')}`;
}
