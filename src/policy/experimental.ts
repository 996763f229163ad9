import type { Fact, Reach } from '../changes/fact.js';
import { code } from '../support/words.js';
import type { Cover } from './judge.js';

/** What was experimental on the base is reported and never blocks. */
export function experimentalCover(_fact: Fact, reach?: Reach): Cover | undefined {
  const before = reach?.pair.before;
  if (!before?.experimental) return undefined;
  return { sanction: { by: 'experimental', detail: `${code(before.name)} is experimental.` } };
}
