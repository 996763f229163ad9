// An earlier state of one webhook's body, without the rest of its document.
import { valueAt } from '../documents/document.js';
import { parseDocuments } from '../documents/index.js';
import type { CompareOptions, Excerpter } from '../format.js';
import { changesAroundBodies } from './compare.js';
import { trimmed } from './trimmed.js';
import type { Webhook } from './webhooks.js';

/** For a change that lies all in one body, whose place in the document says whose body it is. */
export function excerpterFor(before: Webhook, after: Webhook, options: CompareOptions): Excerpter | undefined {
  const [{ read: old, place }, { read: next }] = [before.schema, after.schema];
  const isInPlace = place?.document.file.path === before.path && place.pointer[0] !== 'components';
  const hasOneBody = [...before.bodies.keys(), ...after.bodies.keys()].every((type, _, [first]) => type === first);
  if (!old || !next || !isInPlace || !hasOneBody || changesAroundBodies(before, after, options).length > 0)
    return undefined;
  const ofBody = next.engine.excerpter?.(old.contract, next.contract, options);
  return (
    ofBody && {
      filesOf: (contract) => contract.files(),
      async excerpt([host, ...others]) {
        const file = host && trimmed(host);
        const [document] = (file && (await parseDocuments(file)).value) ?? [];
        const { pointer } = place;
        if (!file || !document || valueAt(document.value, pointer) === undefined) return undefined;
        return ofBody.excerptEmbedded?.([file, ...others], { document, pointer });
      },
    }
  );
}
