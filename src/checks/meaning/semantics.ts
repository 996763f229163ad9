import { isContinued } from '../../diff/change.js';
import type { Delta } from '../../diff/delta.js';
import { migrations } from '../../formats/migrations.js';
import type { Resource } from '../../model/resource.js';
import { unique } from '../../support/collections.js';
import { code, fromTo } from '../../support/words.js';
import type { Violation } from '../violation.js';
import { aboutResource, originOf } from '../violation.js';

const ASPECTS = ['timing', 'authority', 'meaning'] as const;
type Aspect = (typeof ASPECTS)[number];

/** An event that keeps its name and shape, and says something else. */
export function semantics({ pairs }: Delta): Violation[] {
  return pairs.filter(isContinued).flatMap((pair) =>
    ASPECTS.flatMap((aspect) => {
      const { was, is } = pair;
      const [from, to] = [stated(was, aspect), stated(is, aspect)];
      if (!from || plain(from) === plain(to)) return [];
      const record = is.records.findLast(({ semantics }) => semantics?.[aspect]) ?? is.records[0];
      const edit = to ? `changed ${fromTo(from, to)}` : `was ${code(from)}, and is no longer stated`;
      const reworded =
        'If the event now states another fact, publish a new event type. Otherwise have the wording reviewed.';
      return aboutResource(pair, aspect === 'meaning' ? 'meaning-reworded' : 'semantics-changed', {
        origin: originOf(was, is),
        facts: { aspect, from: plain(from), to: plain(to) },
        at: record?.locate('semantics', aspect) ?? { path: was.records[0]?.path ?? pair.contract.path },
        message: `The ${aspect} of ${code(pair.contract.name)} ${edit}.`,
        fix: to
          ? aspect === 'meaning'
            ? reworded
            : migrations.newEventType()
          : `Keep ${code(`semantics.${aspect}`)} in its record.`,
      });
    }),
  );
}

/** A second record cannot say otherwise unnoticed. */
function stated({ records }: Resource, aspect: Aspect): string {
  return unique(records.flatMap(({ semantics }) => semantics?.[aspect]?.trim() ?? []))
    .sort()
    .join(' / ');
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .replace(/\.$/, '');
}
