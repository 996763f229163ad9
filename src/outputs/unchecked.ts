import { render } from './markdown/template.js';
import page from './unchecked.hbs';

const MOST_CAUSE_CHARACTERS = 2000;

/** Markdown that stands in place of a report. */
export function renderUnchecked(cause: string): string {
  return render(page, { cause: cause.slice(0, MOST_CAUSE_CHARACTERS) });
}
