import type { Row, Way } from '../wording.js';
import { render } from './template.js';
import section from './ways-out.hbs';

/** The next step of each way is in sight. Its whole text is folded, with the `footnotes`. */
export function renderWays(ways: readonly Way[], footnotes: readonly Row[] = [], note?: string): string {
  return render(section, {
    shown: ways.map(({ label, brief, text }) => ({ label, text: brief ?? text })),
    folded: [...ways.filter(({ brief }) => brief), ...footnotes],
    note,
  });
}
