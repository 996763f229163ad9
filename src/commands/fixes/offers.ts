// The edits that a report shows. Each was made and judged, with the others, before it is offered.
import { type Judged, wantsEdit } from '../../policy/judging.js';
import { limits } from '../../support/limits.js';
import type { Gate, JudgedChange } from '../check.js';
import { Mender } from './mender.js';
import { causeOf } from './outcome.js';
import { editsOf } from './rewrite.js';

/** One is the rule. More are needed where drafts overlap, or one of them fails. */
const MOST_TRIALS = 6;
/** Past this, each trial would cost more than the check itself. `fix` is asked for, so it compares them all. */
const MOST_VERSIONS = 20;

export async function withEdits(gate: Gate, change: JudgedChange): Promise<Judged[]> {
  const isAgainstBaseAlone = change.versions > MOST_VERSIONS;
  const offered = change.judged
    .filter((judged) => wantsEdit(judged) && !(isAgainstBaseAlone && judged.violation.version))
    .slice(0, limits.findingsWithEdits);
  const wanted = new Set(offered.map(({ violation }) => causeOf(violation)));
  const judge: Gate['judge'] = (each, earlier) => gate.judge(each, earlier && { ...earlier, isAgainstBaseAlone });
  const mender = new Mender({ ...gate, judge }, change, MOST_TRIALS);
  await mender.mend((judged) => (wantsEdit(judged) && wanted.has(causeOf(judged.violation)) ? ['edit'] : []));
  const edits = new Map([...mender.rewrites.values()].flatMap(editsOf));
  return change.judged.map((judged) => {
    const edit = wantsEdit(judged) ? edits.get(causeOf(judged.violation)) : undefined;
    return edit && edit.text.length <= limits.editCharacters ? { ...judged, edit } : judged;
  });
}
